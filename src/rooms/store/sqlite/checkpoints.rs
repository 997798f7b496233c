//! Copies the write-ahead log into the main file on a thread of its own. That waits for the disk
//! twice, and every move would queue behind it if the writer did it.

use std::{io, path::PathBuf, sync::mpsc, thread, time::Duration};

use rusqlite::{Connection, OpenFlags};

/// Lets one checkpoint cover many writes.
const DELAY: Duration = Duration::from_millis(500);

pub(super) struct Checkpoints(mpsc::SyncSender<()>);

impl Checkpoints {
    pub fn start(path: PathBuf) -> io::Result<Self> {
        let (requests, pending) = mpsc::sync_channel(1);
        thread::Builder::new().name("checkpoints".into()).spawn(move || {
            for () in pending {
                thread::sleep(DELAY);
                // A failure loses nothing: the log keeps the changes until the next checkpoint.
                let _ = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)
                    .and_then(|file| file.execute_batch("PRAGMA wal_checkpoint(PASSIVE)"));
            }
        })?;
        Ok(Self(requests))
    }

    pub fn request(&self) {
        // If the channel is full, a checkpoint is still to come.
        let _ = self.0.try_send(());
    }
}
