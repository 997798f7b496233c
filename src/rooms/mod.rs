//! Online rooms: two seats, a game, and the server as referee.

mod clock;
mod code;
mod error;
mod feed;
mod record;
mod room;
mod service;
mod settings;
mod store;
mod token;
mod wakeups;

pub use clock::Clock;
pub(crate) use code::RoomCode;
pub(crate) use error::RoomError;
pub(crate) use feed::{Snapshot, Update, Watch};
pub(crate) use room::{Action, Ending, LIFETIME, Player, Refusal, Room, Stage};
pub(crate) use service::Rooms;
pub(crate) use settings::{Name, Settings, TurnSeconds};
pub(crate) use store::{Location, LocationError};
pub(crate) use token::Token;
