//! The rules of tic-tac-toe, an exact solver and bots. It is synchronous and does no I/O.
//!
//! ```
//! use tictactoe_engine::{Game, Level, Mark, Outcome, Rules, Solver};
//!
//! // X takes a corner. O answers on an edge, which loses.
//! let mut game = Game::new(Rules::CLASSIC, Mark::X).play(1)?.play(2)?;
//!
//! let mut solver = Solver::new();
//! assert_eq!(solver.analyse(game.position()).outcome(), Some(Outcome::Win { plies: 5 }));
//!
//! while let Some(cell) = Level::Hard.choose(game.position(), None, &mut solver) {
//!     game = game.play(cell)?;
//! }
//! assert_eq!(game.position().winner(), Some(Mark::X));
//!
//! // The id is the whole game.
//! assert_eq!(Game::from_id(&game.id())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// Each of these imports only from those before it: game, notation, record, picture, nodes, solver, search,
// engine, entrance, analysis, bot, coach, question, shortcuts, internals.
mod analysis;
mod bot;
mod coach;
mod engine;
mod entrance;
mod game;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod nodes;
mod notation;
mod picture;
pub mod question;
mod record;
#[cfg_attr(feature = "internals", allow(missing_docs, reason = "the trainer's items are no API"))]
mod search;
mod shortcuts;
mod solver;

pub use bot::{Bot, Evaluation, Level, ParseLevelError, ParseSkillError, Skill, Swap2Decision};
pub use coach::{Explanation, Grade, MoveReview, Puzzle, Reason, Report, ReportedMove, Step};
pub use engine::Solver;
pub use game::{
    Board, Cell, CellRef, CellSet, Foul, Game, GameIdError, ImpossibleBoard, Mark, MoveError,
    ParseMarkError, ParseVariantError, Position, Preset, Rules, RulesError, Shape, Status,
    SubBoard, Swap2Choice, Swap2Error, Swap2Step, Variant,
};
pub use notation::{ParseBoardError, Reading};
pub use picture::Annotations;
pub use record::{Comment, EndedBy, GameInfo, Notes, ParseEndedByError, Record, RecordError};
pub use search::Candidate;
pub use shortcuts::Thinker;
pub use solver::{Analysis, MoveAnalysis, Outcome, Verdict, generate_book};
