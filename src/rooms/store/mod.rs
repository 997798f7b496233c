//! Where rooms are kept. A store loads, compares-and-swaps, expires and notifies; it never looks
//! inside a record.

mod location;
mod redis;
mod sqlite;

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use jiff::Timestamp;

use self::{redis::Redis, sqlite::Sqlite};
use super::{RoomCode, wakeups::Wakeups};
pub(crate) use location::{Location, LocationError};

/// How long one operation may take before the store counts as down.
const PATIENCE: Duration = Duration::from_secs(2);
const CLOSING_PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("SQLite: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("SQLite: the database's folder cannot be written: {0}")]
    Folder(#[from] std::io::Error),
    #[error("SQLite: the file was removed or replaced during a write")]
    Replaced,
    #[error("SQLite: another program is using the file")]
    InUse,
    /// Changes that are committed together fail together.
    #[error(transparent)]
    Batch(Arc<StoreError>),
    #[error("Redis: {0}")]
    Redis(#[from] ::redis::RedisError),
    #[error(
        "Redis: this is one node of a cluster; use a single server, or a cluster that has one endpoint for all keys"
    )]
    Sharded,
    #[error("the connection broke during a write, which may have landed")]
    Unconfirmed,
    #[error("the store did not answer in time")]
    NoAnswer,
    #[error("the room's record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the room's record has format {0}, which this release cannot read")]
    UnknownFormat(u32),
}

/// A record to write. Times are Unix milliseconds by the replica's clock.
pub(super) struct Entry {
    pub code: RoomCode,
    pub record: String,
    pub now_ms: i64,
    pub expires_ms: i64,
    /// They are written with it, and nothing is written unless each is as expected.
    pub notes: Vec<Note>,
}

/// A short text that is kept under a name. One that is missing counts as empty.
pub(super) struct Note {
    pub name: String,
    pub expected: String,
    pub text: String,
    pub expires_ms: i64,
}

/// A stored room, found by when it expires.
pub(super) struct Expiring {
    pub code: String,
    pub expires_ms: i64,
    pub record: String,
}

pub(super) enum Insertion {
    Done,
    /// The code is taken, or a note has changed.
    Conflict,
    Full,
}

pub(super) enum Store {
    Sqlite(Sqlite),
    Redis(Box<Redis>),
}

/// Gives up after [`PATIENCE`].
async fn in_time<T>(
    operation: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    tokio::time::timeout(PATIENCE, operation).await.unwrap_or(Err(StoreError::NoAnswer))
}

impl Store {
    /// Every later swap, by this replica or another, is reported to `wakeups`.
    pub fn open(location: Location, wakeups: Arc<Wakeups>) -> std::io::Result<Self> {
        Ok(match location {
            Location::Sqlite(path) => Self::Sqlite(Sqlite::open(path, wakeups)?),
            Location::Redis(client) => Self::Redis(Box::new(Redis::open(*client, wakeups))),
        })
    }

    /// The record may have expired without being removed yet.
    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.load(code)).await,
            Self::Redis(store) => in_time(store.load(code)).await,
        }
    }

    /// It too may have expired.
    pub async fn note(&self, name: &str) -> Result<Option<String>, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.note(name)).await,
            Self::Redis(store) => in_time(store.note(name)).await,
        }
    }

    /// Adds a room, unless `max_rooms` are live.
    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.insert(entry, max_rooms)).await,
            Self::Redis(store) => in_time(store.insert(entry, max_rooms)).await,
        }
    }

    /// Writes `entry` if the stored record is still `expected`, and says whether it did.
    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.swap(expected, entry)).await,
            Self::Redis(store) => in_time(store.swap(expected, entry)).await,
        }
    }

    /// Writes a note by itself if it is as expected, and says whether it did.
    pub async fn swap_note(&self, note: Note, now: Timestamp) -> Result<bool, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.swap_note(note, now.as_millisecond())).await,
            Self::Redis(store) => in_time(store.swap_note(note, now.as_millisecond())).await,
        }
    }

    pub async fn count(&self, now: Timestamp) -> Result<u32, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.count(now.as_millisecond())).await,
            Self::Redis(store) => in_time(store.count(now.as_millisecond())).await,
        }
    }

    /// The first `most` rooms that expire in this span, the earliest first.
    pub async fn expiring(
        &self,
        within_ms: RangeInclusive<i64>,
        most: u16,
    ) -> Result<Vec<Expiring>, StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.expiring(within_ms, most)).await,
            Self::Redis(store) => in_time(store.expiring(within_ms, most)).await,
        }
    }

    /// Writes as a new room would, and leaves no room behind.
    pub async fn probe(&self, now: Timestamp) -> Result<(), StoreError> {
        match self {
            Self::Sqlite(store) => in_time(store.probe(now.as_millisecond())).await,
            Self::Redis(store) => in_time(store.probe(now.as_millisecond())).await,
        }
    }

    /// Leaves the store's file complete, or fails. Later operations fail.
    pub async fn close(&self) -> Result<(), StoreError> {
        let Self::Sqlite(store) = self else { return Ok(()) };
        let closed = tokio::time::timeout(CLOSING_PATIENCE, store.close()).await;
        closed.unwrap_or(Err(StoreError::NoAnswer))
    }
}
