//! What answers a question: the exact solver where the game is solved, and a search elsewhere.

pub(crate) mod perfect;
mod rng;
mod solver;
mod win_search;

use crate::{nodes::NodeCounter, search::SearchKind, solver::ExactSolver};
pub(crate) use rng::MoveRng;
pub use solver::Solver;
pub(crate) use win_search::WinSearch;

/// A [`Solver`] at work on one game.
pub(crate) enum Engine<'a> {
    Exact(ExactSolver<'a>),
    Search(SearchKind, NodeCounter<'a>),
}

impl<'a> Engine<'a> {
    pub fn counter(&mut self) -> &mut NodeCounter<'a> {
        match self {
            Self::Exact(exact) => &mut exact.counter,
            Self::Search(_, counter) => counter,
        }
    }
}
