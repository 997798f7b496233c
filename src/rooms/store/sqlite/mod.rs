//! Rooms in one SQLite file, for one replica.

mod changes;
mod database;
mod files;
mod worker;

use std::{
    io,
    ops::RangeInclusive,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread,
};

use rusqlite::{OptionalExtension, Row, params};
use tokio::sync::oneshot;

use super::{Entry, Expiring, Insertion, Note, StoreError};
use crate::rooms::{RoomCode, wakeups::Wakeups};
use changes::{Change, PROBE_BYTES};
use database::Database;
use worker::{Job, Write};

const QUEUE: usize = 16 * 1024;

pub(in crate::rooms) struct Sqlite {
    jobs: SyncSender<Job>,
}

impl Sqlite {
    pub fn open(path: Option<PathBuf>, wakeups: Arc<Wakeups>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        let work = move || worker::run(Database::at(path), &queue, &wakeups);
        thread::Builder::new().name("sqlite".into()).spawn(work)?;
        Ok(Self { jobs })
    }

    pub async fn close(&self) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        self.jobs.try_send(Job::Close(reply)).map_err(|_| StoreError::NoAnswer)?;
        answer.await.map_err(|_| StoreError::NoAnswer)?
    }

    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        self.read(move |database| {
            let Some(connection) = database.existing()? else { return Ok(None) };
            let mut select =
                connection.prepare_cached("SELECT record FROM rooms WHERE code = ?")?;
            Ok(select.query_row([code.to_string()], |row| row.get(0)).optional()?)
        })
        .await
    }

    pub async fn note(&self, name: &str) -> Result<Option<String>, StoreError> {
        let name = name.to_owned();
        self.read(move |database| {
            let Some(connection) = database.existing()? else { return Ok(None) };
            Ok(changes::read_note(connection, &name)?)
        })
        .await
    }

    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        self.write(Change::Insert { entry, max_rooms }).await
    }

    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        let written = self.write(Change::Swap { expected, entry }).await?;
        Ok(matches!(written, Insertion::Done))
    }

    pub async fn swap_note(&self, note: Note, now_ms: i64) -> Result<bool, StoreError> {
        let written = self.write(Change::SwapNote { note, now_ms }).await?;
        Ok(matches!(written, Insertion::Done))
    }

    pub async fn count(&self, now_ms: i64) -> Result<u32, StoreError> {
        self.read(move |database| {
            let Some(connection) = database.existing()? else { return Ok(0) };
            let sql = "SELECT count(*) FROM rooms WHERE expires_ms > ?";
            Ok(connection.query_row(sql, [now_ms], |row| row.get(0))?)
        })
        .await
    }

    pub async fn expiring(
        &self,
        within_ms: RangeInclusive<i64>,
        most: u16,
    ) -> Result<Vec<Expiring>, StoreError> {
        self.read(move |database| {
            if !database.exists() {
                return Ok(Vec::new());
            }
            let Some(connection) = database.existing()? else { return Ok(Vec::new()) };
            let sql = "SELECT code, expires_ms, record FROM rooms
                WHERE expires_ms BETWEEN ? AND ? ORDER BY expires_ms LIMIT ?";
            let room = |row: &Row| {
                Ok(Expiring { code: row.get(0)?, expires_ms: row.get(1)?, record: row.get(2)? })
            };
            let mut select = connection.prepare_cached(sql)?;
            let rooms =
                select.query_map(params![within_ms.start(), within_ms.end(), most], room)?;
            Ok(rooms.collect::<Result<_, _>>()?)
        })
        .await
    }

    pub async fn probe(&self, now_ms: i64) -> Result<(), StoreError> {
        let has_file = self.read(|database| match database.existing()? {
            Some(_) => Ok(true),
            None => database.try_folder(PROBE_BYTES).map(|()| false),
        });
        if has_file.await? {
            self.write(Change::AddProbe { now_ms }).await?;
            self.write(Change::RemoveProbe).await?;
        }
        Ok(())
    }

    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let job = move |database: &mut Database| {
            // Work that nobody waits for would only hold up the rest.
            if !reply.is_closed() {
                let _ = reply.send(read(database).inspect_err(|_| database.disconnect()));
            }
        };
        self.jobs.try_send(Job::Read(Box::new(job))).map_err(|_| StoreError::NoAnswer)?;
        answer.await.map_err(|_| StoreError::NoAnswer)?
    }

    async fn write(&self, change: Change) -> Result<Insertion, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.jobs
            .try_send(Job::Write(Write { change, reply }))
            .map_err(|_| StoreError::NoAnswer)?;
        answer.await.map_err(|_| StoreError::NoAnswer)?
    }
}
