//! All that the coach has found out about one move.

use super::{Grade, Reason, ReportedMove, reason};
use crate::{
    game::{Cell, Mark, Position},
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
    pub outcome_before: Option<Outcome>,
    pub outcome_after: Option<Outcome>,
    pub best_move: Cell,
    /// The first move of the player's forced win, if one is known.
    pub winning_move: Option<Cell>,
    pub grade: Grade,
    /// Whether another move is proved to win sooner, or to hold out longer.
    pub is_proved_worse: bool,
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

    pub fn reported(&self) -> ReportedMove {
        let reason = reason::of(self);
        // These need no search, so they count however little budget there was.
        let is_oversight = matches!(reason, Reason::MissedWin { .. } | Reason::MissedBlock { .. });
        let least =
            if self.is_proved_worse || is_oversight { Grade::Inaccuracy } else { Grade::Best };
        ReportedMove {
            mark: self.mark,
            cell: self.cell,
            score_before: self.score_before,
            score_after: self.score_after,
            outcome_before: self.outcome_before,
            outcome_after: self.outcome_after,
            best_move: self.best_move,
            grade: self.grade.max(least),
            reason,
        }
    }
}
