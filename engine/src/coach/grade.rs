//! How one move is graded, and which move of a game decided it.

use super::{Reason, facts::Facts};
use crate::{
    game::{Cell, Mark, Variant},
    solver::Outcome,
};

/// A side that can expect this many points still has a fair chance.
pub(super) const FAIR_CHANCE: f64 = 0.2;
/// With fewer, it stands lost.
const LOST: f64 = 0.1;

/// One move lost the game if its player had a `clear` chance before it, and no more than a `slim` one after.
struct Margins {
    clear: f64,
    slim: f64,
}

const MARGINS: Margins = Margins { clear: 0.23, slim: 0.18 };
/// In ultimate, a deeper look moves an estimate much further.
const ULTIMATE_MARGINS: Margins = Margins { clear: 0.3, slim: 0.06 };

/// A move that was played. Scores and outcomes are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReportedMove {
    /// Who played.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// The points to expect with the best move, from 0 to 1.
    pub score_before: f64,
    /// The same after this move.
    pub score_after: f64,
    /// Given only if it is exact or proved.
    pub outcome_before: Option<Outcome>,
    /// Given only if it is exact or proved.
    pub outcome_after: Option<Outcome>,
    /// This move, if no other is known to be better. Where all lose equally soon, one that blocks.
    pub best_move: Cell,
    /// How it compares with the best move.
    pub grade: Grade,
    /// Why. [`Self::text`] says it in a sentence.
    pub reason: Reason,
}

/// How far a move lowered its player's score. In a solved game it is the review's [`Verdict`](crate::Verdict).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// No better move is known.
    Best,
    /// By less than 0.05.
    Good,
    /// By less than 0.1, or it is proved to win later or lose sooner than another.
    Inaccuracy,
    /// By less than 0.2.
    Mistake,
    /// By more, or it is proved to lose where the position was not.
    Blunder,
}

impl Grade {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub(super) fn of_fall(fall: f64) -> Self {
        match (1000.0 * fall).round() as i32 {
            ..50 => Self::Good,
            50..100 => Self::Inaccuracy,
            100..200 => Self::Mistake,
            200.. => Self::Blunder,
        }
    }
}

/// The index of the last move that the side which has lost, or stands lost, made with a fair chance.
pub(super) fn deciding_index(moves: &[Facts]) -> Option<usize> {
    let last = moves.last()?;
    let loser = match last.score_after {
        score if score < LOST => last.mark,
        score if score > 1.0 - LOST => last.mark.opponent(),
        _ => return None,
    };
    moves.iter().rposition(|played| played.mark == loser && played.score_before >= FAIR_CHANCE)
}

/// Whether the game slipped away, so that a deeper look may well blame another move.
pub(super) fn is_gradual(moves: &[Facts], deciding: usize) -> bool {
    let played = &moves[deciding];
    let Margins { clear, slim } = match played.before.rules().variant() {
        Variant::Ultimate => ULTIMATE_MARGINS,
        Variant::Standard
        | Variant::Misere
        | Variant::Vanishing
        | Variant::ExactFive
        | Variant::Caro => MARGINS,
    };
    let mut later = moves[deciding + 1..].iter().filter(|later| later.mark == played.mark);
    played.grade < Grade::Mistake
        || played.score_before < clear
        || played.score_after > slim
        || later.any(|later| later.score_before > slim)
}
