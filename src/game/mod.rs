//! The rules of the game, and the ways to write a game down.

mod board;
mod cell;
mod history;
mod id;
mod mark;
mod notation;
mod position;
mod rules;
mod svg;
mod text;

pub use board::Board;
pub use cell::{Cell, CellRef, CellSet};
pub use history::Game;
pub use id::GameIdError;
pub use mark::{Mark, ParseMarkError};
pub use notation::ParseBoardError;
pub use position::{ImpossibleBoard, MoveError, Position, Status};
pub use rules::{Rules, RulesError};
