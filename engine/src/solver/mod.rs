//! The exact result of every position of a solved game.

mod analysis;
mod bits;
mod book;
pub(crate) mod classic;
mod exact;
mod goal;
mod kind;
mod misere;
mod outcome;
mod standard;
mod transposition;
mod vanishing;

pub use analysis::{Analysis, MoveAnalysis};
pub use book::generate::generate_book;
pub(crate) use exact::{ExactSolver, is_looked_up};
pub(crate) use kind::SolverKind;
pub use outcome::{Outcome, Verdict};
pub(crate) use transposition::TranspositionTable;
