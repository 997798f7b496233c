//! Explains games: what went wrong in one, and positions to practise on.

mod estimated;
mod exact;
mod explanation;
mod facts;
mod grade;
mod puzzle;
mod reason;
mod report;
mod review;

pub use explanation::{Explanation, ExplanationQuestion};
pub use grade::{Grade, ReportedMove};
#[cfg(feature = "internals")]
pub use puzzle::spare_puzzles;
pub use puzzle::{Puzzle, PuzzleQuestion};
pub use reason::Reason;
pub use report::{Report, ReportQuestion};
pub use review::{MoveReview, ReviewQuestion};
