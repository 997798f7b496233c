//! What is known of one move, whether it is exact or estimated.

use super::moves::Move;
use crate::{
    game::{Cell, CellSet, Position},
    solver::Outcome,
};

/// Scores and outcomes are for the player who made the move.
pub(super) struct Facts {
    pub played: Move,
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
    /// Whether `score_after` is estimated from later moves, against a look as deep at the position itself
    /// that finds nothing lost.
    pub is_disputed: bool,
    /// Whether the work ran out before a full look could show that `best_move` does not lose, or the
    /// search had first advised the move that was played.
    pub is_advice_doubtful: bool,
    /// The expected play after the move.
    pub line: Vec<Cell>,
    /// The same after `best_move`, if that is better.
    pub best_line: Vec<Cell>,
}

impl Facts {
    pub fn was_lost(&self) -> bool {
        matches!(self.outcome_before, Some(Outcome::Loss { .. }))
    }

    pub fn loses(&self) -> bool {
        matches!(self.outcome_after, Some(Outcome::Loss { .. }))
    }

    pub fn wins(&self) -> bool {
        matches!(self.outcome_after, Some(Outcome::Win { .. }))
    }

    pub fn best(&self) -> Move {
        Move::new(&self.played.before, self.best_move)
    }

    /// The expected one.
    pub fn reply(&self) -> Option<Move> {
        Some(Move::new(&self.played.after, *self.line.first()?))
    }

    /// Where `line` leads.
    pub fn end_of_line(&self) -> Position {
        self.line.iter().fold(self.played.after, |position, &cell| position.after(cell))
    }

    /// As if `best_move` had been played.
    pub fn of_the_best_move(&self) -> Self {
        // A position can be proved won though its winning move is not at hand.
        let is_reached =
            |&outcome: &Outcome| outcome <= Outcome::Draw || self.winning_move.is_some();
        Self {
            played: self.best(),
            score_after: self.score_before,
            outcome_after: self.outcome_before.filter(is_reached),
            is_proved_worse: false,
            line: self.best_line.clone(),
            best_line: Vec::new(),
            ..*self
        }
    }
}
