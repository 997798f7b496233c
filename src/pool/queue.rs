//! Whose search runs next. Callers take turns, however many searches each has asked for.

use std::net::IpAddr;

/// Whom a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caller {
    Client(IpAddr),
    /// The bots of all rooms. They are never refused.
    Rooms,
}

/// A job's place in the order. The lowest runs first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    /// How much work its caller will have had once it is done, on a count that all callers share.
    due: u64,
    /// How many jobs of its caller were before it.
    ahead: usize,
    arrival: u64,
}

struct Entry<Job> {
    turn: Turn,
    caller: Caller,
    /// `None` while it runs.
    job: Option<Job>,
}

pub(super) struct Queue<Job> {
    entries: Vec<Entry<Job>>,
    /// For clients' jobs, running ones included.
    places: usize,
    /// The highest `due` that has been started.
    served: u64,
    arrivals: u64,
}

impl<Job> Queue<Job> {
    pub fn new(places: usize) -> Self {
        Self { entries: Vec::new(), places, served: 0, arrivals: 0 }
    }

    /// In a full queue, the client's job that would run last is dropped. `None` if that is this one.
    pub fn add(&mut self, caller: Caller, effort: u8, job: Job) -> Option<Turn> {
        let own = || self.entries.iter().filter(|entry| entry.caller == caller);
        let start = own().map(|entry| entry.turn.due).fold(self.served, u64::max);
        let turn =
            Turn { due: start + u64::from(effort), ahead: own().count(), arrival: self.arrivals };
        self.arrivals += 1;
        self.entries.push(Entry { turn, caller, job: Some(job) });

        let clients = || self.entries.iter().filter(|entry| entry.caller != Caller::Rooms);
        if clients().count() <= self.places {
            return Some(turn);
        }
        let waiting = clients().filter(|entry| entry.job.is_some());
        let dropped = waiting.map(|entry| entry.turn).max();
        self.entries.retain(|entry| Some(entry.turn) != dropped);
        (dropped != Some(turn)).then_some(turn)
    }

    /// The next job, which keeps its place until [`Self::finish`].
    pub fn start(&mut self) -> Option<(Turn, Job)> {
        let waiting = self.entries.iter_mut().filter(|entry| entry.job.is_some());
        let next = waiting.min_by_key(|entry| entry.turn)?;
        self.served = self.served.max(next.turn.due);
        Some((next.turn, next.job.take()?))
    }

    pub fn finish(&mut self, turn: Turn) {
        self.entries.retain(|entry| entry.turn != turn);
    }

    /// Drops a job unless it has started.
    pub fn withdraw(&mut self, turn: Turn) {
        self.entries.retain(|entry| entry.turn != turn || entry.job.is_none());
    }
}
