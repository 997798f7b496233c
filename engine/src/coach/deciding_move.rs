//! Which move of a game decided it.

use super::{
    facts::Facts,
    grade::{EVEN, FAIR_CHANCE, Grade},
};
use crate::game::Mark;

/// A side that can expect fewer points stands lost.
const LOST: f64 = 0.1;

/// A smaller fall into a lost game is one of several, as far as an estimate can tell.
const CLEAR_FALL: f64 = 0.15;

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
        let mut own = (0..moves.len()).filter(|&index| moves[index].played.mark == loser);
        let had_a_fair_chance = |&index: &usize| moves[index].score_before >= FAIR_CHANCE;
        let mut blunders = own.clone().filter(|&index| is_lasting_blunder(moves, index));
        if let Some(index) = blunders.clone().rfind(had_a_fair_chance).or(blunders.next()) {
            return Some(Self { index, is_gradual: false });
        }
        let index = own.rfind(had_a_fair_chance)?;
        let facts = &moves[index];
        let is_clear = facts.grade_by_score() >= Grade::Mistake
            && facts.score_before - facts.score_after >= CLEAR_FALL;
        Some(Self { index, is_gradual: !is_clear })
    }
}

fn loser(last: &Facts) -> Option<Mark> {
    match last.score_after {
        score if score < LOST => Some(last.played.mark),
        score if score > 1.0 - LOST => Some(last.played.opponent()),
        _ => None,
    }
}

/// To recover is to get a fair chance again, and either an even game or half of what was lost.
fn is_lasting_blunder(moves: &[Facts], index: usize) -> bool {
    let facts = &moves[index];
    let recovered = facts.score_before.midpoint(facts.score_after).clamp(FAIR_CHANCE, EVEN);
    let mut later = moves[index + 1..].iter().skip(1).step_by(2);
    facts.grade_by_score() == Grade::Blunder
        && facts.score_after < recovered
        && later.all(|later| later.score_before < recovered)
}
