//! The connection, from opening the file to closing it properly.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use rusqlite::{Connection, TransactionBehavior, config::DbConfig};

use super::{
    checkpoints::Checkpoints,
    identity::{Change, Identity},
};
use crate::rooms::store::StoreError;

const LOCK_PATIENCE: Duration = Duration::from_secs(1);
/// A file that was replaced may still be half copied.
const SETTLING: Duration = Duration::from_secs(1);

// FULL syncs the log before a commit returns, and macOS needs `fullfsync` to mean that.
// The writer's own checkpoint is left as a cap, of 40 MB, on a log whose writes never pause.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 10000;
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
    replaced_at: Option<Instant>,
}

struct Open {
    connection: Connection,
    file: Option<(Arc<Identity>, Checkpoints)>,
}

impl Database {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, open: None, replaced_at: None }
    }

    /// `None` if no room was ever made. A missing file means that only where it could be made:
    /// a volume that failed to mount must not read as "no such room".
    pub fn existing(&mut self) -> Result<Option<&Connection>, StoreError> {
        self.check_file()?;
        if self.open.is_none() && !self.path.as_ref().map_or(Ok(true), |path| path.try_exists())? {
            return self.try_folder(0).map(|()| None);
        }
        Ok(Some(&self.created()?.connection))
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
        self.check_file()?;
        let Open { connection, file } = self.created()?;
        let checkpoints = file.as_ref().map(|(_, checkpoints)| checkpoints);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if checkpoints.is_some_and(|checkpoints| !checkpoints.is_requested()) {
            advance_stamp(&transaction)?;
        }
        let result = change(&transaction)?;
        transaction.commit()?;
        checkpoints.inspect(|checkpoints| checkpoints.request());
        self.check_file().and(Ok(result))
    }

    /// Writes a scratch file of this size where the database would be.
    pub fn try_folder(&self, bytes: usize) -> Result<(), StoreError> {
        let Some(path) = &self.path else { return Ok(()) };
        let scratch = path.with_added_extension(format!("probe-{}", std::process::id()));
        let written = fs::write(&scratch, vec![1; bytes]);
        Ok(written.and(fs::remove_file(&scratch))?)
    }

    /// Lets go of a file that is no longer at its path, and fails until the new one has settled.
    pub fn check_file(&mut self) -> Result<(), StoreError> {
        let file = self.open.as_ref().and_then(|open| open.file.as_ref());
        if file.is_some_and(|(identity, _)| identity.change() != Change::None) {
            tracing::error!("the SQLite file or its log was removed or replaced; opening it again");
            self.disconnect();
            self.replaced_at = Some(Instant::now());
        }
        let being_written = || {
            let age = fs::metadata(self.path.as_ref()?).ok()?.modified().ok()?.elapsed().ok()?;
            Some(age < SETTLING)
        };
        if self
            .replaced_at
            .is_some_and(|at| at.elapsed() < SETTLING || being_written() == Some(true))
        {
            return Err(StoreError::Replaced);
        }
        self.replaced_at = None;
        Ok(())
    }

    /// The last connection to close moves the log into the main file, and removes it.
    pub fn disconnect(&mut self) {
        // Closing a database in memory would empty it.
        let Some(Open { connection, file: Some((identity, checkpoints)) }) =
            self.open.take_if(|open| open.file.is_some())
        else {
            return;
        };
        checkpoints.stop();
        if identity.change() == Change::Database {
            let _ = connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
            identity.set_log_aside();
        } else {
            // Closing would skip this if another program has the file open.
            let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        }
        drop(connection);
    }

    fn created(&mut self) -> Result<&mut Open, StoreError> {
        let open = self.open.take().map_or_else(|| Open::new(self.path.as_deref()), Ok)?;
        Ok(self.open.insert(open))
    }
}

impl Open {
    fn new(path: Option<&Path>) -> Result<Self, StoreError> {
        let connection = path.map_or_else(Connection::open_in_memory, Connection::open)?;
        connection.busy_timeout(LOCK_PATIENCE)?;
        connection.execute_batch(SCHEMA)?;
        let Some(path) = path else { return Ok(Self { connection, file: None }) };

        let identity = Arc::new(Identity::of(path)?);
        let second = Connection::open(path)?;
        second.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let checkpoints = Checkpoints::start(second, Arc::clone(&identity))?;
        Ok(Self { connection, file: Some((identity, checkpoints)) })
    }
}

/// Makes the next checkpoint leave a header that [`Identity`] can tell from every earlier one.
fn advance_stamp(connection: &Connection) -> rusqlite::Result<()> {
    let read = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if read("application_id")? == 0 {
        connection.pragma_update(None, "application_id", rand::random::<i32>() | 1)?;
    }
    connection.pragma_update(None, "user_version", read("user_version")?.saturating_add(1))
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
