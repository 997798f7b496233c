//! Online rooms: two seats, a game, and the server as referee.

mod bots;
mod clock;
mod code;
mod deadlines;
mod error;
mod feed;
mod ledger;
mod matching;
mod player;
mod record;
mod result;
mod room;
mod service;
mod settings;
mod store;
mod token;
mod wakeups;

pub use clock::Clock;
use clock::after;
pub(crate) use code::RoomCode;
pub(crate) use error::RoomError;
pub(crate) use feed::{Feeds, Snapshot, Update, Watch};
pub(crate) use player::Player;
pub(crate) use result::{Ending, GameResult};
pub(crate) use room::{Action, Offer, OfferKind, Refusal, Room, Stage};
pub(crate) use service::{Rooms, Seated};
pub(crate) use settings::{GameClock, GraceSeconds, Name, Settings, TurnSeconds};
pub(crate) use store::{Location, LocationError};
pub(crate) use token::Token;
use wakeups::Subscription;
