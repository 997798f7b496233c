//! Whether requests are coming in, so that searches should give way.
//!
//! On a shared core, a cheap request would wait out a search's whole time slice. But a search that
//! always yields hands its time to every other busy program, and starves.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::Instant,
};

/// Searches give way for so long after a request.
const BUSY_MILLIS: u64 = 5;

pub(crate) struct Traffic {
    began: Instant,
    busy_until_millis: AtomicU64,
}

impl Traffic {
    pub fn new() -> Self {
        Self { began: Instant::now(), busy_until_millis: AtomicU64::new(0) }
    }

    pub fn note_request(&self, now: Instant) {
        let until = self.millis(now) + BUSY_MILLIS;
        // Most requests only read, so that workers on other cores keep their copy.
        if self.busy_until_millis.load(Relaxed) < until {
            self.busy_until_millis.store(until, Relaxed);
        }
    }

    /// Yields the core, if a request came in lately.
    pub(super) fn give_way(&self, now: Instant) {
        if self.millis(now) < self.busy_until_millis.load(Relaxed) {
            thread::yield_now();
        }
    }

    fn millis(&self, now: Instant) -> u64 {
        now.saturating_duration_since(self.began).as_millis() as u64
    }
}
