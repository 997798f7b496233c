//! Explains games: what went wrong in one, and positions to practise on.

mod estimates;
mod grade;
mod puzzle;
mod report;
mod review;
mod win_search;

pub use grade::{Grade, ReportedMove};
pub use puzzle::{Puzzle, PuzzleQuestion};
pub use report::{Report, ReportQuestion};
pub use review::{MoveReview, ReviewQuestion};
