//! Rooms in one SQLite file, for one replica. One thread owns the connection.

mod checkpoints;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use tokio::sync::{mpsc, oneshot};

use super::{Entry, Insertion, StoreError};
use crate::rooms::{RoomCode, wakeups::Wakeups};
use checkpoints::Checkpoints;

const QUEUE: usize = 1024;
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

// In WAL mode, NORMAL hands each commit to the operating system before it returns, so a commit
// outlives the process. Only a crash of the whole machine can lose the latest ones.
// The writer's own checkpoint is left as a cap, of 40 MB, on a log whose writes never pause.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 10000;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY,
        record TEXT NOT NULL,
        expires_ms INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires_ms);
";

type Job = Box<dyn FnOnce(&mut Database) + Send>;

pub(in crate::rooms) struct Sqlite {
    jobs: mpsc::Sender<Job>,
    wakeups: Arc<Wakeups>,
}

impl Sqlite {
    pub fn open(path: PathBuf, wakeups: Arc<Wakeups>) -> std::io::Result<Self> {
        let (jobs, mut queue) = mpsc::channel::<Job>(QUEUE);
        let checkpoints = Checkpoints::start(path.clone())?;
        thread::Builder::new().name("sqlite".into()).spawn(move || {
            let mut database = Database { path, connection: None, checkpoints };
            while let Some(job) = queue.blocking_recv() {
                job(&mut database);
            }
        })?;
        Ok(Self { jobs, wakeups })
    }

    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        self.run(move |database| {
            let Some(connection) = database.existing()? else { return Ok(None) };
            let mut select =
                connection.prepare_cached("SELECT record FROM rooms WHERE code = ?")?;
            Ok(select.query_row([code.to_string()], |row| row.get(0)).optional()?)
        })
        .await
    }

    /// Also removes the rooms that have expired, so the file never holds more than `max_rooms`.
    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        self.run(move |database| {
            let rooms =
                database.created()?.transaction_with_behavior(TransactionBehavior::Immediate)?;
            rooms.execute("DELETE FROM rooms WHERE expires_ms <= ?", [entry.now_ms])?;
            let live: u32 = rooms.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?;
            let values = params![entry.code.to_string(), entry.record, entry.expires_ms];
            let insertion = if live >= max_rooms {
                Insertion::Full
            } else if rooms.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?)", values)? == 1 {
                Insertion::Done
            } else {
                Insertion::CodeTaken
            };
            rooms.commit()?;
            database.checkpoints.request();
            Ok(insertion)
        })
        .await
    }

    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        let wakeups = Arc::clone(&self.wakeups);
        self.run(move |database| {
            let sql = "UPDATE rooms SET record = ?, expires_ms = ? WHERE code = ? AND record = ?";
            let values = params![entry.record, entry.expires_ms, entry.code.to_string(), expected];
            let swapped = database.created()?.prepare_cached(sql)?.execute(values)? == 1;
            // Done here, so that streams hear of the change even if its caller has left.
            if swapped {
                wakeups.wake(entry.code);
                database.checkpoints.request();
            }
            Ok(swapped)
        })
        .await
    }

    pub async fn count(&self, now_ms: i64) -> Result<u32, StoreError> {
        self.run(move |database| {
            let Some(connection) = database.existing()? else { return Ok(0) };
            let sql = "SELECT count(*) FROM rooms WHERE expires_ms > ?";
            Ok(connection.query_row(sql, [now_ms], |row| row.get(0))?)
        })
        .await
    }

    pub async fn probe(&self) -> Result<(), StoreError> {
        self.run(|database| {
            if let Some(connection) = database.existing()? {
                connection.execute("DELETE FROM rooms WHERE code = ''", [])?;
            }
            Ok(())
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let job = move |database: &mut Database| {
            // Work that nobody waits for would only hold up the rest.
            if !reply.is_closed() {
                let _ = reply.send(work(database).inspect_err(|_| database.connection = None));
            }
        };
        self.jobs.send(Box::new(job)).await.map_err(|_| StoreError::NoAnswer)?;
        answer.await.map_err(|_| StoreError::NoAnswer)?
    }
}

/// Connects when first needed and again after an error, so a repaired file is picked up.
struct Database {
    path: PathBuf,
    connection: Option<Connection>,
    checkpoints: Checkpoints,
}

impl Database {
    fn created(&mut self) -> Result<&mut Connection, StoreError> {
        let connection = self.connection.take().map_or_else(|| connect(&self.path), Ok)?;
        Ok(self.connection.insert(connection))
    }

    /// `None` if no room was ever made. A missing file means that only where it could be made:
    /// a volume that failed to mount must not read as "no such room".
    fn existing(&mut self) -> Result<Option<&mut Connection>, StoreError> {
        if self.connection.is_some() || self.path.try_exists()? {
            return self.created().map(Some);
        }
        let probe = self.path.with_added_extension(format!("probe-{}", std::process::id()));
        File::create(&probe)?;
        fs::remove_file(&probe)?;
        Ok(None)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    connection.execute_batch(SCHEMA)?;
    Ok(connection)
}
