//! Explains games: what went wrong in one, and positions to practise on.

// Each of these imports only from those before it: params, facts, grade, reason, deciding_move,
// judged_move, exact, estimated, judge, review, report, explanation. Puzzles need only params.
mod deciding_move;
mod estimated;
mod exact;
mod explanation;
mod facts;
mod grade;
mod judge;
mod judged_move;
mod params;
mod puzzle;
mod reason;
mod report;
mod review;

pub use explanation::{Explanation, ExplanationQuestion};
pub use grade::Grade;
#[cfg(feature = "internals")]
pub use puzzle::spare_puzzles;
pub use puzzle::{Puzzle, PuzzleQuestion};
pub use reason::Reason;
pub use report::{Report, ReportQuestion, ReportedMove};
pub use review::{MoveReview, ReviewQuestion};
