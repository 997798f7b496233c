//! How the bots tell games apart.

use crate::game::{Rules, Variant};

/// The games that the skills are tuned for, each in its own way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Genre {
    SolvedRows,
    OpenRows,
    Misere,
    Vanishing,
    Ultimate,
}

/// How the levels and the lower skills find their moves.
#[derive(Clone, Copy)]
pub(super) enum Scan {
    /// By the lines that are open. Marks must stay, and every free cell must be a legal move.
    Lines,
    /// By trying each move on the referee.
    Trial,
}

impl Genre {
    pub fn of(rules: Rules) -> Self {
        match rules.variant() {
            Variant::Standard if rules.is_solved() => Self::SolvedRows,
            Variant::Standard | Variant::ExactFive | Variant::Caro | Variant::Renju => {
                Self::OpenRows
            }
            Variant::Misere => Self::Misere,
            Variant::Vanishing => Self::Vanishing,
            Variant::Ultimate => Self::Ultimate,
        }
    }
}

impl Scan {
    pub fn of(rules: Rules) -> Self {
        match Genre::of(rules) {
            Genre::SolvedRows | Genre::OpenRows => Self::Lines,
            Genre::Misere | Genre::Vanishing | Genre::Ultimate => Self::Trial,
        }
    }
}
