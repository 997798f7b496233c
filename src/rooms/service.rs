//! Runs the state machine against a store: load, decide, compare-and-swap.

use std::sync::Arc;

use jiff::Timestamp;
use tokio::sync::Semaphore;

use super::{
    Action, Clock, Location, Name, Refusal, Room, RoomCode, Settings, Token, Watch, record,
    store::{Entry, Insertion, Store, StoreError},
    wakeups::Wakeups,
};
use crate::game::Mark;

#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    /// Live rooms in the store.
    pub rooms: u32,
    /// Open streams on this replica.
    pub streams: u32,
}

#[derive(Debug)]
pub(crate) enum RoomError {
    NotFound,
    Refused(Refusal),
    TooManyRooms,
    TooManyStreams,
    Store(StoreError),
}

impl From<StoreError> for RoomError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

pub(crate) struct Rooms {
    store: Store,
    pub(super) clock: Clock,
    wakeups: Arc<Wakeups>,
    capacity: Capacity,
    stream_slots: Arc<Semaphore>,
}

impl Rooms {
    /// Does not wait for the store, so the server starts even while the store is down.
    pub fn open(location: Location, capacity: Capacity, clock: Clock) -> std::io::Result<Self> {
        let wakeups = Arc::<Wakeups>::default();
        let store = Store::open(location, Arc::clone(&wakeups))?;
        let stream_slots = Arc::new(Semaphore::new(capacity.streams as usize));
        Ok(Self { store, clock, wakeups, capacity, stream_slots })
    }

    pub async fn create(
        &self,
        settings: &Settings,
        host: &Token,
    ) -> Result<(RoomCode, Room), RoomError> {
        let now = self.clock.now();
        let room = Room::open(settings, host, now);
        loop {
            let code = RoomCode::random();
            match self.store.insert(entry(code, &room, now)?, self.capacity.rooms).await? {
                Insertion::Done => return Ok((code, room)),
                Insertion::Full => return Err(RoomError::TooManyRooms),
                Insertion::CodeTaken => {}
            }
        }
    }

    pub async fn get(&self, code: RoomCode) -> Result<Room, RoomError> {
        self.change(code, |room, _| Ok(room.clone())).await
    }

    /// Returns the room and the mark that `token` now holds in it.
    pub async fn join(
        &self,
        code: RoomCode,
        name: &Name,
        token: &Token,
    ) -> Result<(Room, Mark), RoomError> {
        let room = self.change(code, |room, now| room.join(name, token, now)).await?;
        let mark = room.seat(token).ok_or(RoomError::Refused(Refusal::Full))?;
        Ok((room, mark))
    }

    pub async fn act(
        &self,
        code: RoomCode,
        action: Action,
        token: Option<&Token>,
        version: Option<u64>,
    ) -> Result<Room, RoomError> {
        self.change(code, |room, now| room.act(action, token, version, now)).await
    }

    pub async fn watch(self: &Arc<Self>, code: RoomCode) -> Result<Watch, RoomError> {
        let slot = Arc::clone(&self.stream_slots).try_acquire_owned();
        let slot = slot.map_err(|_| RoomError::TooManyStreams)?;
        // In this order, a change is either in what is read or wakes the subscription.
        let subscription = self.wakeups.subscribe(code);
        let room = self.get(code).await?;
        Ok(Watch::new(Arc::clone(self), subscription, room, slot))
    }

    /// Whether the store would take a write.
    pub async fn is_writable(&self) -> bool {
        self.store
            .probe()
            .await
            .inspect_err(|error| tracing::warn!(%error, "the store is not ready"))
            .is_ok()
    }

    /// How many rooms are live, if the store can say.
    pub async fn count(&self) -> Option<u32> {
        self.store.count(self.clock.now()).await.ok()
    }

    pub fn open_streams(&self) -> usize {
        self.capacity.streams as usize - self.stream_slots.available_permits()
    }

    /// A swap fails only when another has succeeded, so the loop ends when the players pause.
    async fn change(
        &self,
        code: RoomCode,
        decide: impl Fn(&Room, Timestamp) -> Result<Room, Refusal>,
    ) -> Result<Room, RoomError> {
        loop {
            let stored = self.store.load(code).await?.ok_or(RoomError::NotFound)?;
            let room = record::decode(&stored)?;
            let now = self.clock.now();
            if room.expires_at() <= now {
                return Err(RoomError::NotFound);
            }
            // A timeout is stored before anyone sees it. Otherwise a replica whose clock runs
            // late could still accept the move, and one version would name two rooms.
            if let Some(timed_out) = room.timed_out(now) {
                self.store.swap(stored, entry(code, &timed_out, now)?).await?;
                continue;
            }
            let next = decide(&room, now).map_err(RoomError::Refused)?;
            if next == room || self.store.swap(stored, entry(code, &next, now)?).await? {
                return Ok(next);
            }
        }
    }
}

fn entry(code: RoomCode, room: &Room, now: Timestamp) -> Result<Entry, StoreError> {
    let (now_ms, expires_ms) = (now.as_millisecond(), room.expires_at().as_millisecond());
    Ok(Entry { code, record: record::encode(room)?, now_ms, expires_ms })
}
