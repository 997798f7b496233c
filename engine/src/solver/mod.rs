//! The exact result of every position of a solved game, and what follows: analysis and review.

mod analysis;
mod bits;
mod book;
pub(crate) mod classic;
mod exact;
mod goal;
mod misere;
mod outcome;
mod review;
#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod solver;
mod standard;
mod transposition;
mod vanishing;

pub use analysis::{Analysis, MoveAnalysis};
pub use book::generate::{generate_book, generate_book_with};
pub(crate) use exact::{ExactSolver, cost};
use goal::Goal;
pub use outcome::{Outcome, Verdict};
pub use review::MoveReview;
pub(crate) use review::review;
pub use solver::{Solver, Unsolved};
