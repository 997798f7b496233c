//! Online rooms: two seats, a game, and the server as referee.

mod clock;
mod code;
mod record;
mod room;
mod service;
mod settings;
mod store;
mod token;
mod wakeups;
mod watch;

pub use clock::Clock;
pub(crate) use code::RoomCode;
pub(crate) use room::{Action, Ending, LIFETIME, Player, Refusal, Room, Stage};
pub(crate) use service::{Capacity, RoomError, Rooms};
pub(crate) use settings::{Name, Settings, TurnSeconds};
pub(crate) use store::{Location, LocationError};
pub(crate) use token::Token;
pub(crate) use watch::{Update, Watch};
