//! Explains games: what went wrong in one, and positions to practise on.

mod attention;
mod exact;
mod explanation;
mod grade;
mod judgement;
mod puzzle;
mod reason;
mod report;
mod review;
mod story;
mod study;

pub use explanation::{Explanation, ExplanationQuestion};
pub use grade::{Grade, ReportedMove};
#[cfg(feature = "internals")]
pub use puzzle::spare_puzzles;
pub use puzzle::{Puzzle, PuzzleQuestion};
pub use reason::Reason;
pub use report::{Report, ReportQuestion};
pub use review::{MoveReview, ReviewQuestion};
