//! The rules of the game, and its ids.

mod board;
mod cell;
#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod game;
mod id;
mod mark;
mod position;
mod rules;

pub use board::Board;
pub use cell::{Cell, CellRef, CellSet};
pub use game::Game;
pub use id::GameIdError;
pub use mark::{Mark, ParseMarkError};
pub(crate) use position::completed_lines;
pub use position::{ImpossibleBoard, MoveError, Position, Status};
pub use rules::{Rules, RulesError};
