//! All that can be done with rooms.

use std::{sync::Arc, time::Instant};

use jiff::Timestamp;
use tictactoe_engine::Mark;
use tokio::sync::Mutex;

use super::{
    Action, Clock, Location, Name, Refusal, Room, RoomCode, RoomError, Settings, Subscription,
    Token,
    bots::Bots,
    deadlines,
    ledger::Ledger,
    matching::{self, Matchmaker},
    store::{Store, StoreError},
    wakeups::Wakeups,
};
use crate::pool::Pool;

/// A room, and the mark that the caller holds in it.
pub(crate) struct Seated {
    pub code: RoomCode,
    pub room: Room,
    pub mark: Mark,
}

impl Seated {
    fn new(code: RoomCode, room: Room, token: &Token) -> Result<Self, RoomError> {
        Ok(Self { code, mark: room.seat(token).ok_or(Refusal::Full)?, room })
    }
}

pub(crate) struct Rooms {
    ledger: Arc<Ledger>,
    bots: Arc<Bots>,
    matchmaker: Matchmaker,
    wakeups: Arc<Wakeups>,
    /// When the last probe of the store ended, and whether it succeeded.
    last_probe: Mutex<Option<(Instant, bool)>>,
}

impl Rooms {
    /// Does not wait for the store, so the server starts even while the store is down.
    pub fn open(location: Location, clock: Clock, pool: Arc<Pool>) -> std::io::Result<Self> {
        let wakeups = Arc::<Wakeups>::default();
        let ledger =
            Arc::new(Ledger { store: Store::open(location, Arc::clone(&wakeups))?, clock });
        Ok(Self {
            bots: Bots::new(Arc::clone(&ledger), pool, Arc::clone(&wakeups)),
            ledger,
            matchmaker: Matchmaker::default(),
            wakeups,
            last_probe: Mutex::default(),
        })
    }

    /// Ends games at their deadlines, for as long as it is polled.
    pub async fn enforce_deadlines(&self) {
        deadlines::enforce(&self.ledger).await;
    }

    pub async fn close(&self) -> Result<(), StoreError> {
        self.ledger.store.close().await
    }

    pub async fn create(
        &self,
        settings: &Settings,
        host: &Token,
        max_rooms: u32,
    ) -> Result<Seated, RoomError> {
        let room = Room::open(settings, host, self.ledger.clock.now());
        loop {
            if let Some(code) = self.ledger.insert(&room, max_rooms, |_| Vec::new()).await? {
                self.bots.attend(code, &room);
                return Seated::new(code, room, host);
            }
        }
    }

    /// Seats `token` with a stranger who has the same `wish`, or in a room that waits for one.
    pub async fn seek<E: From<RoomError>>(
        &self,
        wish: &Settings,
        token: &Token,
        may_open: impl Fn() -> Result<u32, E>,
    ) -> Result<Seated, E> {
        let (code, room) = self.matchmaker.seek(&self.ledger, wish, token, may_open).await?;
        Ok(Seated::new(code, room, token)?)
    }

    /// Gives the room that `token` thereby left, if quick match had given it one.
    pub async fn cancel_search(
        &self,
        token: &Token,
    ) -> Result<Option<(RoomCode, Room)>, RoomError> {
        matching::cancel(&self.ledger, token).await
    }

    pub async fn get(&self, code: RoomCode) -> Result<Room, RoomError> {
        self.change(code, |room, _| Ok(room.clone())).await
    }

    /// Reads the room, and notes that the holder of `token` is there, if it has a seat.
    pub async fn visit(&self, code: RoomCode, token: &Token) -> Result<Room, RoomError> {
        self.change(code, |room, now| Ok(room.clone().seeing(token, now))).await
    }

    pub async fn join(
        &self,
        code: RoomCode,
        name: &Name,
        token: &Token,
    ) -> Result<Seated, RoomError> {
        let join = |room: &Room, now| Ok(room.join(name, token, now)?.seeing(token, now));
        Seated::new(code, self.change(code, join).await?, token)
    }

    pub async fn act(
        &self,
        code: RoomCode,
        action: Action,
        token: Option<&Token>,
        version: Option<u64>,
    ) -> Result<Room, RoomError> {
        let Some(token) = token else {
            return self.change(code, |room, now| room.act(action, None, version, now)).await;
        };
        let act =
            |room: &Room, now| Ok(room.act(action, Some(token), version, now)?.seeing(token, now));
        let acted = self.change(code, act).await;
        if matches!(acted, Err(RoomError::Refused(_))) {
            // The refusal is the answer, whatever becomes of the sighting.
            let _ = self.visit(code, token).await;
        }
        acted
    }

    pub fn now(&self) -> Timestamp {
        self.ledger.clock.now()
    }

    /// Tells whenever the room may have changed.
    pub(super) fn subscribe(&self, code: RoomCode) -> Subscription {
        self.wakeups.subscribe(code)
    }

    pub(super) fn clock(&self) -> &Clock {
        &self.ledger.clock
    }

    /// Whether the store takes a write. Those who ask while one is under way share its result.
    pub async fn is_writable(&self) -> bool {
        let asked = Instant::now();
        let mut last = self.last_probe.lock().await;
        if let Some((_, writable)) = last.filter(|&(ended, _)| ended > asked) {
            return writable;
        }
        let probed = self.ledger.store.probe(self.ledger.clock.now()).await;
        let writable = probed.inspect_err(|error| tracing::warn!(%error, "the store is not ready"));
        last.insert((Instant::now(), writable.is_ok())).1
    }

    /// How many rooms are live, if the store can say.
    pub async fn count(&self) -> Option<u32> {
        self.ledger.store.count(self.ledger.clock.now()).await.ok()
    }

    /// Whether it succeeds or is refused, a look at the room sets its bot going.
    async fn change(
        &self,
        code: RoomCode,
        decide: impl Fn(&Room, Timestamp) -> Result<Room, Refusal>,
    ) -> Result<Room, RoomError> {
        let attended =
            |room: &Room, now| decide(room, now).inspect_err(|_| self.bots.attend(code, room));
        self.ledger.change(code, attended).await.inspect(|room| self.bots.attend(code, room))
    }
}
