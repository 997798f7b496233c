//! Explains games: what went wrong in one, and positions to practise on.

// Each of these imports only from those before it: params, moves, facts, grade, reason, plan, words,
// step, deciding_move, judged_move, exact, estimated, judge, review, report, explanation. Puzzles
// need only params.
mod comments;
mod deciding_move;
mod estimated;
mod exact;
mod explanation;
mod facts;
mod grade;
mod judge;
mod judged_move;
mod moves;
mod params;
mod plan;
mod puzzle;
mod reason;
mod report;
mod review;
mod step;
mod words;

pub use explanation::{Explanation, ExplanationQuestion};
pub use grade::Grade;
#[cfg(feature = "internals")]
pub use puzzle::spare_puzzles;
pub use puzzle::{Puzzle, PuzzleQuestion};
pub use reason::Reason;
pub use report::{PartialReportQuestion, Report, ReportQuestion, ReportedMove};
pub use review::{MoveReview, ReviewQuestion};
pub use step::Step;
