//! The rules of the game, and its ids.

mod board;
mod cell;
mod cell_set;
mod foul;
#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod game;
mod id;
mod mark;
mod position;
mod preset;
mod rules;
mod shape;
mod size;
mod swap2;
mod threats;
mod trail;
mod variant;
mod winning;

pub use board::Board;
pub use cell::{Cell, CellRef};
pub use cell_set::CellSet;
pub use foul::Foul;
pub(crate) use foul::{Line, Umpire};
pub use game::Game;
pub use id::GameIdError;
pub use mark::{Mark, ParseMarkError};
pub use position::{ImpossibleBoard, MoveError, Position, Status};
pub use preset::Preset;
pub use rules::{Rules, RulesError};
pub(crate) use shape::DIRECTIONS;
pub use shape::Shape;
pub(crate) use size::{CRAMPED_BOARD, MEDIUM_BOARD, SMALL_BOARD, TINY_BOARD};
pub use swap2::{Swap2Choice, Swap2Error, Swap2Step};
use trail::Trail;
pub use variant::{ParseVariantError, Variant, ultimate::SubBoard};
pub(crate) use variant::{ultimate, vanishing};
pub(crate) use winning::{End, Role, Winning};
