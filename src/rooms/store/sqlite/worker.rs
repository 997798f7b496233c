//! The thread that owns the connection. It commits all the changes that wait with one sync.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use tokio::sync::oneshot;

use super::{changes::Change, database::Database};
use crate::rooms::{
    store::{Insertion, StoreError},
    wakeups::Wakeups,
};

/// How often an idle store looks whether its file is still there.
const FILE_CHECK: Duration = Duration::from_millis(250);
/// Bounds how long the first change of a batch waits for the last.
const MOST_JOBS_PER_BATCH: usize = 512;

pub(super) enum Job {
    Read(Box<dyn FnOnce(&mut Database) + Send>),
    Write(Write),
    Close(oneshot::Sender<Result<(), StoreError>>),
}

pub(super) struct Write {
    pub change: Change,
    pub reply: oneshot::Sender<Result<Insertion, StoreError>>,
}

pub(super) fn run(mut database: Database, queue: &Receiver<Job>, wakeups: &Wakeups) {
    let mut closed = None;
    while closed.is_none() {
        let received = queue.recv_timeout(FILE_CHECK);
        database.let_go_if_replaced();
        let first = match received {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // Reads go first, so that none sees a change before it is on the disk.
        let mut writes = Vec::new();
        for job in std::iter::once(first).chain(queue.try_iter()).take(MOST_JOBS_PER_BATCH) {
            match job {
                Job::Read(read) => read(&mut database),
                Job::Write(write) => writes.push(write),
                Job::Close(sender) => closed = Some(sender),
            }
        }
        // Work that nobody waits for would only hold up the rest.
        writes.retain(|write| !write.reply.is_closed());
        if !writes.is_empty() {
            commit(&mut database, writes, wakeups);
        }
    }
    let outcome = database.close();
    if let Some(closed) = closed {
        let _ = closed.send(outcome);
    }
}

fn commit(database: &mut Database, writes: Vec<Write>, wakeups: &Wakeups) {
    let committed: Result<Vec<Insertion>, StoreError> = database
        .write(|connection| writes.iter().map(|write| write.change.apply(connection)).collect());
    match committed {
        Ok(results) => {
            for (write, result) in writes.into_iter().zip(results) {
                // Done here, so that streams hear of the change even if its caller has left.
                if let (Change::Swap { entry, .. }, Insertion::Done) = (&write.change, &result) {
                    wakeups.wake(entry.code);
                }
                let _ = write.reply.send(Ok(result));
            }
        }
        Err(error) => {
            database.disconnect();
            let error = Arc::new(error);
            for write in writes {
                let _ = write.reply.send(Err(StoreError::Batch(Arc::clone(&error))));
            }
        }
    }
}
