//! A room as it is stored: `{"format": 1, "room": {…}}`.
//!
//! Any change to the shape of [`Room`] needs a new format number, a migration from the old one
//! here, and a sample in `tests/data/`.

use serde::{Deserialize, Serialize};

use super::{Room, store::StoreError};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record<R> {
    format: u32,
    room: R,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

pub(super) fn encode(room: &Room) -> Result<String, StoreError> {
    Ok(serde_json::to_string(&Record { format: FORMAT, room })?)
}

/// Refuses a newer format, even one that would parse: writing it back could drop what it added.
pub(super) fn decode(record: &str) -> Result<Room, StoreError> {
    match serde_json::from_str::<Header>(record)?.format {
        FORMAT => Ok(serde_json::from_str::<Record<Room>>(record)?.room),
        other => Err(StoreError::UnknownFormat(other)),
    }
}

pub(super) mod game_as_id {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use tictactoe_engine::Game;

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&game.id())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        Game::from_id(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
