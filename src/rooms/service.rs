//! Runs the state machine against a store: load, decide, compare-and-swap.

use std::{sync::Arc, time::Instant};

use jiff::Timestamp;
use tokio::sync::Mutex;

use super::{
    Action, Clock, Location, Name, Refusal, Room, RoomCode, RoomError, Settings, Token, Watch,
    feed::{Feed, Feeds},
    record,
    store::{Entry, Insertion, Store, StoreError},
    wakeups::Wakeups,
};
use tictactoe_engine::Mark;

pub(crate) struct Rooms {
    store: Store,
    clock: Clock,
    wakeups: Arc<Wakeups>,
    feeds: Feeds,
    /// When the last probe of the store ended, and whether it succeeded.
    last_probe: Mutex<Option<(Instant, bool)>>,
}

impl Rooms {
    /// Does not wait for the store, so the server starts even while the store is down.
    pub fn open(location: Location, clock: Clock) -> std::io::Result<Self> {
        let wakeups = Arc::<Wakeups>::default();
        let store = Store::open(location, Arc::clone(&wakeups))?;
        Ok(Self { store, clock, wakeups, feeds: Feeds::default(), last_probe: Mutex::default() })
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    pub async fn create(
        &self,
        settings: &Settings,
        host: &Token,
        max_rooms: u32,
    ) -> Result<(RoomCode, Room), RoomError> {
        let now = self.clock.now();
        let room = Room::open(settings, host, now);
        loop {
            let code = RoomCode::random();
            match self.store.insert(entry(code, &room, now)?, max_rooms).await? {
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
        let start = |feed: Feed| {
            // Subscribed before the first read, so a change is either in it or wakes the feed.
            let (rooms, changes) = (Arc::clone(self), self.wakeups.subscribe(code));
            actix_web::rt::spawn(async move {
                feed.run(&rooms.feeds, changes, &rooms.clock, || rooms.get(code)).await;
            });
        };
        self.feeds.join(code, start).await
    }

    /// Whether the store takes a write. Those who ask while one is under way share its result.
    pub async fn is_writable(&self) -> bool {
        let (asked, mut last) = (Instant::now(), self.last_probe.lock().await);
        if let Some((_, writable)) = last.filter(|&(ended, _)| ended > asked) {
            return writable;
        }
        let probed = self.store.probe(self.clock.now()).await;
        let writable = probed.inspect_err(|error| tracing::warn!(%error, "the store is not ready"));
        last.insert((Instant::now(), writable.is_ok())).1
    }

    /// How many rooms are live, if the store can say.
    pub async fn count(&self) -> Option<u32> {
        self.store.count(self.clock.now()).await.ok()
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
