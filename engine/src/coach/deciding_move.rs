//! Which move of a game decided it.

use super::{
    facts::Facts,
    grade::{FAIR_CHANCE, Grade},
};
use crate::game::Variant;

/// A side that can expect fewer points stands lost.
const LOST: f64 = 0.1;

/// One move lost the game if its player had a `clear` chance before it, and no more than a `slim` one after.
struct Margins {
    clear: f64,
    slim: f64,
}

const MARGINS: Margins = Margins { clear: 0.23, slim: 0.18 };
/// In ultimate, a deeper look moves an estimate much further.
const ULTIMATE_MARGINS: Margins = Margins { clear: 0.3, slim: 0.06 };

/// The last move that the side which has lost, or stands lost, made with a fair chance.
#[derive(Clone, Copy)]
pub(super) struct DecidingMove {
    pub index: usize,
    /// Whether the game slipped away, so that a deeper look may well blame another move.
    pub is_gradual: bool,
}

impl DecidingMove {
    pub fn of(moves: &[Facts]) -> Option<Self> {
        let index = last_fair_chance(moves)?;
        Some(Self { index, is_gradual: is_gradual(moves, index) })
    }
}

fn last_fair_chance(moves: &[Facts]) -> Option<usize> {
    let last = moves.last()?;
    let loser = match last.score_after {
        score if score < LOST => last.mark,
        score if score > 1.0 - LOST => last.mark.opponent(),
        _ => return None,
    };
    moves.iter().rposition(|played| played.mark == loser && played.score_before >= FAIR_CHANCE)
}

fn is_gradual(moves: &[Facts], deciding: usize) -> bool {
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
    played.grade_by_score() < Grade::Mistake
        || played.score_before < clear
        || played.score_after > slim
        || later.any(|later| later.score_before > slim)
}
