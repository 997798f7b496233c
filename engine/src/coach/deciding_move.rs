//! Which move of a game decided it.

use super::{
    facts::Facts,
    grade::{FAIR_CHANCE, Grade},
};
use crate::game::{Mark, Variant};

/// A side that can expect fewer points stands lost.
const LOST: f64 = 0.1;
const EVEN: f64 = 0.5;

/// One move lost the game if its player had a `clear` chance before it, and no more than a `slim` one after.
struct Margins {
    clear: f64,
    slim: f64,
}

const MARGINS: Margins = Margins { clear: 0.23, slim: 0.18 };
/// In ultimate, a deeper look moves an estimate much further.
const ULTIMATE_MARGINS: Margins = Margins { clear: 0.3, slim: 0.06 };

/// The move that lost the game, for the side that has lost or stands lost.
#[derive(Clone, Copy)]
pub(super) struct DecidingMove {
    pub index: usize,
    /// Whether the game slipped away, so that a deeper look may well blame another move.
    pub is_gradual: bool,
}

impl DecidingMove {
    /// A blunder that the loser never recovered from, or else its last move with a fair chance.
    pub fn of(moves: &[Facts]) -> Option<Self> {
        let loser = loser(moves.last()?)?;
        let mut own = (0..moves.len()).filter(|&index| moves[index].mark == loser);
        let had_a_fair_chance = |&index: &usize| moves[index].score_before >= FAIR_CHANCE;
        let mut blunders = own.clone().filter(|&index| is_lasting_blunder(moves, index));
        if let Some(index) = blunders.clone().rfind(had_a_fair_chance).or(blunders.next()) {
            return Some(Self { index, is_gradual: false });
        }
        let index = own.rfind(had_a_fair_chance)?;
        Some(Self { index, is_gradual: is_gradual(moves, index) })
    }
}

fn loser(last: &Facts) -> Option<Mark> {
    match last.score_after {
        score if score < LOST => Some(last.mark),
        score if score > 1.0 - LOST => Some(last.mark.opponent()),
        _ => None,
    }
}

/// To recover is to get a fair chance again, and either an even game or half of what was lost.
fn is_lasting_blunder(moves: &[Facts], index: usize) -> bool {
    let played = &moves[index];
    let recovered = played.score_before.midpoint(played.score_after).clamp(FAIR_CHANCE, EVEN);
    let mut later = moves[index + 1..].iter().skip(1).step_by(2);
    played.grade_by_score() == Grade::Blunder
        && played.score_after < recovered
        && later.all(|later| later.score_before < recovered)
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
