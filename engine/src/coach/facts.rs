//! What is known of one move, whether it is exact or estimated.

use crate::{
    game::{Cell, CellSet, Mark, Position},
    solver::Outcome,
};

/// Scores and outcomes are for the player who made the move.
pub(super) struct Facts {
    pub before: Position,
    pub after: Position,
    pub mark: Mark,
    pub cell: Cell,
    pub score_before: f64,
    pub score_after: f64,
    /// Given only if it is exact or proved.
    pub outcome_before: Option<Outcome>,
    pub outcome_after: Option<Outcome>,
    /// The one to advise.
    pub best_move: Cell,
    /// All that are known to be as good.
    pub best_moves: CellSet,
    /// The first move of the player's forced win, if one is known.
    pub winning_move: Option<Cell>,
    /// Whether another move is proved to win sooner, or to hold out longer.
    pub is_proved_worse: bool,
    /// Whether `score_after` comes from a shorter look than `score_before`.
    pub had_a_shorter_look: bool,
    /// The expected play after the move.
    pub line: Vec<Cell>,
}

impl Facts {
    pub fn opponent(&self) -> Mark {
        self.mark.opponent()
    }

    pub fn was_lost(&self) -> bool {
        matches!(self.outcome_before, Some(Outcome::Loss { .. }))
    }

    pub fn loses(&self) -> bool {
        matches!(self.outcome_after, Some(Outcome::Loss { .. }))
    }

    pub fn wins(&self) -> bool {
        matches!(self.outcome_after, Some(Outcome::Win { .. }))
    }

    /// Where `line` leads.
    pub fn end_of_line(&self) -> Position {
        self.line.iter().fold(self.after, |position, &cell| position.after(cell))
    }
}
