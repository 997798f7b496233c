//! The exact result of every position, and what follows from it: analysis and review.

mod analysis;
mod book;
pub(crate) mod classic;
mod grid;
mod outcome;
mod pairing;
mod review;
mod search;
mod side;
#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod solver;
mod table;

pub use analysis::{Analysis, MoveAnalysis};
pub use book::generate as generate_book;
pub use outcome::{Outcome, Verdict};
pub use review::MoveReview;
pub(crate) use review::review;
pub(crate) use solver::{Oracle, is_known};
pub use solver::{Solver, Unsolved};
