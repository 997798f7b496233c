//! Rooms in one SQLite file, for one replica. One thread owns the connection.

mod checkpoints;
mod database;
mod identity;

use std::{
    io,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, params};
use tokio::sync::oneshot;

use super::{Entry, Insertion, Note, StoreError};
use crate::rooms::{RoomCode, wakeups::Wakeups};
use database::Database;

const QUEUE: usize = 16 * 1024;
/// How often an idle store looks whether its file is still there.
const FILE_CHECK: Duration = Duration::from_millis(250);
/// More than a room takes, so that a disk with no space for one fails the probe too.
const PROBE_BYTES: usize = 16 * 1024;

const NOTE: &str = "SELECT text FROM notes WHERE name = ?";

enum Job {
    Run(Box<dyn FnOnce(&mut Database) + Send>),
    /// Dropping the sender tells that the file is closed.
    Close(oneshot::Sender<()>),
}

pub(in crate::rooms) struct Sqlite {
    jobs: SyncSender<Job>,
    wakeups: Arc<Wakeups>,
}

impl Sqlite {
    pub fn open(path: Option<PathBuf>, wakeups: Arc<Wakeups>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        thread::Builder::new()
            .name("sqlite".into())
            .spawn(move || work(Database::at(path), &queue))?;
        Ok(Self { jobs, wakeups })
    }

    pub async fn close(&self) {
        let (closed, wait) = oneshot::channel();
        let _ = self.jobs.try_send(Job::Close(closed));
        let _ = wait.await;
    }

    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        self.read("SELECT record FROM rooms WHERE code = ?", code.to_string()).await
    }

    pub async fn note(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.read(NOTE, name.into()).await
    }

    /// Also removes what has expired, so the file never holds more than `max_rooms`.
    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        self.run(move |database| {
            database.write(|rooms| {
                if !notes_hold(rooms, &entry.notes)? {
                    return Ok(Insertion::Conflict);
                }
                rooms
                    .prepare_cached("DELETE FROM rooms WHERE expires_ms <= ?")?
                    .execute([entry.now_ms])?;
                rooms
                    .prepare_cached("DELETE FROM notes WHERE expires_ms <= ?")?
                    .execute([entry.now_ms])?;
                let live: u32 =
                    rooms.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?;
                let values = params![entry.code.to_string(), entry.record, entry.expires_ms];
                if live >= max_rooms {
                    Ok(Insertion::Full)
                } else if rooms.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?)", values)?
                    == 1
                {
                    write_notes(rooms, &entry.notes).and(Ok(Insertion::Done))
                } else {
                    Ok(Insertion::Conflict)
                }
            })
        })
        .await
    }

    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        let wakeups = Arc::clone(&self.wakeups);
        self.run(move |database| {
            let sql = "UPDATE rooms SET record = ?, expires_ms = ? WHERE code = ? AND record = ?";
            let values = params![entry.record, entry.expires_ms, entry.code.to_string(), expected];
            let swapped = database.write(|rooms| {
                let swapped = notes_hold(rooms, &entry.notes)?
                    && rooms.prepare_cached(sql)?.execute(values)? == 1;
                if swapped { write_notes(rooms, &entry.notes).and(Ok(true)) } else { Ok(false) }
            })?;
            // Done here, so that streams hear of the change even if its caller has left.
            if swapped {
                wakeups.wake(entry.code);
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

    pub async fn probe(&self, now_ms: i64) -> Result<(), StoreError> {
        self.run(move |database| {
            if database.existing()?.is_none() {
                return database.try_folder(PROBE_BYTES);
            }
            let sql = "INSERT OR REPLACE INTO rooms VALUES ('', hex(randomblob(?)), ?)";
            database.write(|rooms| rooms.execute(sql, [PROBE_BYTES as i64 / 2, now_ms]))?;
            database.write(|rooms| rooms.execute("DELETE FROM rooms WHERE code = ''", []))?;
            Ok(())
        })
        .await
    }

    async fn read(&self, sql: &'static str, key: String) -> Result<Option<String>, StoreError> {
        self.run(move |database| {
            let Some(connection) = database.existing()? else { return Ok(None) };
            Ok(select(connection, sql, &key)?)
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
                let _ = reply.send(work(database).inspect_err(|_| database.disconnect()));
            }
        };
        self.jobs.try_send(Job::Run(Box::new(job))).map_err(|_| StoreError::NoAnswer)?;
        answer.await.map_err(|_| StoreError::NoAnswer)?
    }
}

fn select(connection: &Connection, sql: &str, key: &str) -> rusqlite::Result<Option<String>> {
    connection.prepare_cached(sql)?.query_row([key], |row| row.get(0)).optional()
}

fn notes_hold(connection: &Connection, notes: &[Note]) -> rusqlite::Result<bool> {
    let holds = |note: &Note| {
        Ok(select(connection, NOTE, &note.name)?.unwrap_or_default() == note.expected)
    };
    notes.iter().try_fold(true, |all, note| holds(note).map(|holds| all && holds))
}

fn write_notes(connection: &Connection, notes: &[Note]) -> rusqlite::Result<()> {
    notes.iter().try_for_each(|note| {
        let mut write =
            connection.prepare_cached("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)")?;
        write.execute(params![note.name, note.text, note.expires_ms]).map(drop)
    })
}

fn work(mut database: Database, queue: &Receiver<Job>) {
    let _closed = loop {
        match queue.recv_timeout(FILE_CHECK) {
            Ok(Job::Run(job)) => job(&mut database),
            Ok(Job::Close(closed)) => break Some(closed),
            Err(RecvTimeoutError::Timeout) => _ = database.check_file(),
            Err(RecvTimeoutError::Disconnected) => break None,
        }
    };
    database.disconnect();
}
