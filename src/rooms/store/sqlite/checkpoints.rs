//! Copies the write-ahead log into the main file on a thread of its own. That waits for the disk
//! twice, and every move would queue behind it if the writer did it.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use rusqlite::Connection;

use super::identity::{Change, Identity};

/// Lets one checkpoint cover many writes.
const INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Checkpoints {
    wanted: Arc<AtomicBool>,
    running: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

impl Checkpoints {
    pub fn start(connection: Connection, identity: Arc<Identity>) -> io::Result<Self> {
        let wanted = Arc::new(AtomicBool::new(false));
        let (running, stopped) = mpsc::channel();
        let due = Arc::clone(&wanted);
        let thread = thread::Builder::new().name("checkpoints".into()).spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if due.swap(false, SeqCst) && identity.change() == Change::None {
                    // A failure loses nothing: the log keeps the changes until the next one.
                    let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
                    // From here on, a file with an earlier stamp is an old copy.
                    identity.change();
                }
            }
        })?;
        Ok(Self { wanted, running, thread })
    }

    pub fn is_requested(&self) -> bool {
        self.wanted.load(SeqCst)
    }

    pub fn request(&self) {
        self.wanted.store(true, SeqCst);
    }

    /// Returns once the thread's connection is closed.
    pub fn stop(self) {
        drop(self.running);
        let _ = self.thread.join();
    }
}
