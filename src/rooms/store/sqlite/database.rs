//! The connection, from opening the file to closing it properly.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, Row, TransactionBehavior};

use super::files::{Files, has_a_log};
use crate::rooms::store::StoreError;

const LOCK_PATIENCE: Duration = Duration::from_secs(1);

// FULL syncs the log before a commit returns, and macOS needs `fullfsync` to mean that.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY,
        record TEXT NOT NULL,
        expires_ms INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires_ms);
    CREATE TABLE IF NOT EXISTS notes (
        name TEXT PRIMARY KEY,
        text TEXT NOT NULL,
        expires_ms INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS notes_by_expiry ON notes (expires_ms);
";

/// Connects when first needed and again after an error, so a repaired file is picked up.
pub(super) struct Database {
    /// `None` keeps the rooms in memory.
    path: Option<PathBuf>,
    open: Option<Open>,
}

struct Open {
    connection: Connection,
    /// `None` in memory.
    files: Option<Files>,
}

impl Database {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, open: None }
    }

    /// `None` if no room was ever made. A missing file means that only where it could be made:
    /// a volume that failed to mount must not read as "no such room".
    pub fn existing(&mut self) -> Result<Option<&Connection>, StoreError> {
        if !self.exists() {
            self.try_folder(0)?;
            return Ok(None);
        }
        Ok(Some(&self.connect()?.connection))
    }

    /// Whether a room was ever made.
    pub fn exists(&self) -> bool {
        self.open.is_some() || self.path.as_ref().is_none_or(|path| path.exists())
    }

    /// Runs `change` as one transaction. It succeeds only if that reached the file at the path.
    pub fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let connection = &mut self.connect()?.connection;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        if self.let_go_if_replaced() { Err(StoreError::Replaced) } else { Ok(result) }
    }

    /// Writes a scratch file of this size where the database would be.
    pub fn try_folder(&self, bytes: usize) -> Result<(), StoreError> {
        let Some(path) = &self.path else { return Ok(()) };
        let scratch = path.with_added_extension(format!("probe-{}", std::process::id()));
        let written = fs::write(&scratch, vec![1; bytes]);
        Ok(written.and(fs::remove_file(&scratch))?)
    }

    /// Disconnects from files that are no longer at their paths, and says whether it did.
    pub fn let_go_if_replaced(&mut self) -> bool {
        let files = self.open.as_ref().and_then(|open| open.files.as_ref());
        if files.is_none_or(Files::are_in_place) {
            return false;
        }
        tracing::error!("the SQLite file or its log was removed or replaced; opening it again");
        self.disconnect();
        true
    }

    /// Moves the log into the main file. A database in memory stays open, or it would be emptied.
    pub fn disconnect(&mut self) {
        if let Some(Open { connection, files: Some(files) }) =
            self.open.take_if(|open| open.files.is_some())
        {
            // Closing would skip this if another program has the file open.
            let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
            files.set_an_orphaned_log_aside();
        }
    }

    /// Disconnects for good. It fails unless the main file then holds every change.
    pub fn close(mut self) -> Result<(), StoreError> {
        // A failed write has disconnected, and may have left its log behind.
        if !self.path.as_deref().is_some_and(has_a_log) {
            return Ok(());
        }
        let is_incomplete = |row: &Row| {
            let frames: i64 = row.get("log")?;
            let moved: i64 = row.get("checkpointed")?;
            // Both are -1 if it could not begin.
            Ok(frames < 0 || moved < frames)
        };
        let connection = &self.connect()?.connection;
        if connection.query_row("PRAGMA wal_checkpoint(FULL)", [], is_incomplete)? {
            return Err(StoreError::InUse);
        }
        Ok(())
    }

    fn connect(&mut self) -> Result<&mut Open, StoreError> {
        let open = match self.open.take() {
            Some(open) => open,
            None => Open::new(self.path.as_deref())?,
        };
        Ok(self.open.insert(open))
    }
}

impl Open {
    fn new(path: Option<&Path>) -> Result<Self, StoreError> {
        let connection = path.map_or_else(Connection::open_in_memory, Connection::open)?;
        connection.busy_timeout(LOCK_PATIENCE)?;
        connection.execute_batch(SCHEMA)?;
        Ok(Self { connection, files: path.map(Files::of).transpose()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_synced_before_it_returns() {
        const FULL: u8 = 2;
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::at(Some(folder.path().join("rooms.db")));
        let read = |rooms: &Connection| {
            rooms.pragma_query_value(None, "synchronous", |row| row.get::<_, u8>(0))
        };
        assert!(database.write(read).unwrap() >= FULL);
    }
}
