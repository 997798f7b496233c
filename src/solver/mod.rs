//! The exact result of every position, and what follows from it: analysis and review.

mod analysis;
mod book;
pub(crate) mod classic;
mod grid;
mod oracle;
mod outcome;
mod pairing;
mod review;
mod search;
mod side;
mod table;

pub use analysis::{Analysis, MoveAnalysis};
pub(crate) use book::generate as generate_book;
pub use oracle::Solver;
pub(crate) use oracle::{Oracle, Unsolved, look_up};
pub use outcome::{Outcome, Verdict};
pub use review::MoveReview;
pub(crate) use review::review;
