//! How far a bot may stray from the best move of a search, so that it cannot be beaten by rote.

use crate::game::{CRAMPED_BOARD, Position};

// How much worse than the best, in expected points, a move may look and still be chosen. A rote
// player needs the opening to repeat, so that varies most.
pub(super) const OPENING: f32 = 0.14;
const EARLY: f32 = 0.07;
const LATE: f32 = 0.012;
/// The opening ends with this many marks, and the early game with the next.
const OPENING_MARKS: usize = 4;
const EARLY_MARKS: usize = 10;

pub(super) fn of_a_skill(position: &Position) -> f32 {
    match position.board().taken().len() {
        ..OPENING_MARKS => OPENING,
        OPENING_MARKS..EARLY_MARKS => EARLY,
        EARLY_MARKS.. => LATE,
    }
}

/// The variety of `hard` itself, which should cost no more than it must. After the opening, a large
/// board has so many moves that are nearly as good that half is enough.
pub(super) fn of_hard(position: &Position) -> f32 {
    let is_large = position.rules().shape().area() > CRAMPED_BOARD;
    let is_opening = position.board().taken().len() < OPENING_MARKS;
    if is_large && !is_opening { of_a_skill(position) / 2.0 } else { of_a_skill(position) }
}
