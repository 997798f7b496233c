//! Keeps the last fifth of the streams and of the rooms for clients who use few.

use std::{
    collections::HashMap,
    net::IpAddr,
    num::NonZero,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::limiter::{ClientLimiter, subscriber};

/// How a capacity is divided.
#[derive(Clone, Copy)]
struct Shares {
    all: u32,
    /// What any client may use up.
    open_to_all: u32,
    /// A client who uses no more than this may draw on the rest.
    few: NonZero<u32>,
}

impl Shares {
    fn of(all: u32) -> Self {
        let reserve = all / 5;
        let few = NonZero::new((reserve / 10).min(20)).unwrap_or(NonZero::<u32>::MIN);
        Self { all, open_to_all: all - reserve, few }
    }

    fn limit(self, uses_few: bool) -> u32 {
        if uses_few { self.all } else { self.open_to_all }
    }
}

pub(crate) struct RoomShares {
    shares: Shares,
    /// Rooms last a day, so a day's creations stand for the rooms that a client holds.
    modest: ClientLimiter,
}

impl RoomShares {
    pub fn new(max_rooms: u32) -> Self {
        let shares = Shares::of(max_rooms);
        Self { shares, modest: ClientLimiter::rooms_per_day(shares.few) }
    }

    /// Counts a new room of `client`, and says how many may be live with it.
    pub fn max_rooms_for(&self, client: IpAddr) -> u32 {
        self.shares.limit(self.modest.admit(client).is_ok())
    }
}

pub(crate) struct StreamSlots {
    shares: Shares,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    total: u32,
    by_client: HashMap<IpAddr, u32>,
}

/// Counts as an open stream until it is dropped.
pub(crate) struct StreamSlot {
    client: IpAddr,
    taken: Arc<Mutex<Taken>>,
}

impl StreamSlots {
    pub fn new(max_streams: u32) -> Self {
        Self { shares: Shares::of(max_streams), taken: Arc::default() }
    }

    pub fn take(&self, client: IpAddr) -> Option<StreamSlot> {
        let client = subscriber(client);
        let mut taken = lock(&self.taken);
        let held = taken.by_client.get(&client).copied().unwrap_or(0);
        (taken.total < self.shares.limit(held < self.shares.few.get())).then(|| {
            taken.total += 1;
            taken.by_client.insert(client, held + 1);
            StreamSlot { client, taken: Arc::clone(&self.taken) }
        })
    }

    pub fn open(&self) -> u32 {
        lock(&self.taken).total
    }
}

impl Drop for StreamSlot {
    fn drop(&mut self) {
        let mut taken = lock(&self.taken);
        taken.total -= 1;
        match taken.by_client.get_mut(&self.client) {
            Some(held) if *held > 1 => *held -= 1,
            _ => drop(taken.by_client.remove(&self.client)),
        }
    }
}

fn lock(taken: &Mutex<Taken>) -> MutexGuard<'_, Taken> {
    taken.lock().unwrap_or_else(PoisonError::into_inner)
}
