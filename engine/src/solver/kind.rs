//! Which games are solved, and by what.

use crate::game::{Rules, Variant};

/// The standard game is solved on sides up to this.
const LONGEST_SOLVED_SIDE: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SolverKind {
    /// It prunes by threats, which is sound only where a mark never hurts its owner.
    Standard,
    Misere,
    Vanishing,
}

impl SolverKind {
    /// `None` if the game is not solved.
    pub fn of(rules: Rules) -> Option<Self> {
        match rules.variant() {
            Variant::Standard if rules.shape().longer_side() <= LONGEST_SOLVED_SIDE => {
                Some(Self::Standard)
            }
            Variant::Misere => Some(Self::Misere),
            Variant::Vanishing => Some(Self::Vanishing),
            Variant::Standard
            | Variant::Ultimate
            | Variant::ExactFive
            | Variant::Caro
            | Variant::Renju => None,
        }
    }
}

impl Rules {
    /// Whether every position has an exact analysis, so that `hard` plays perfectly.
    pub fn is_solved(self) -> bool {
        SolverKind::of(self).is_some()
    }
}
