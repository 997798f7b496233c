//! Follows one room for all who watch it on this replica: one read and one event for each change.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};

use jiff::Timestamp;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep_until},
};

use super::{Clock, Room, RoomCode, RoomError, Rooms, Subscription, after};

const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RETRY_STORE: Duration = Duration::from_secs(1);
/// A crowd is told one row at a time, with a pause in which other rooms are served.
const ROW_LENGTH: usize = 16;
const ROW_PAUSE: Duration = Duration::from_micros(100);

/// A room as it was read, shared by its watchers.
pub(crate) struct Snapshot {
    pub room: Room,
    pub read_at: Timestamp,
    /// Written by the first stream that sends it.
    pub event: OnceLock<Arc<[u8]>>,
}

impl Snapshot {
    fn shows(&self, room: &Room, now: Timestamp) -> bool {
        room.version == self.room.version && room.as_shown(now) == self.room.as_shown(self.read_at)
    }
}

pub(crate) enum Update {
    Changed(Arc<Snapshot>),
    KeepAlive,
    Expired,
}

#[derive(Clone, Default)]
struct News {
    /// Rises whenever there is something to send, if only a keep-alive.
    edition: u64,
    /// `None` once the room is gone.
    snapshot: Option<Arc<Snapshot>>,
}

/// One client's place in a feed.
pub(crate) struct Watch {
    row: watch::Receiver<News>,
    edition: u64,
    snapshot: Arc<Snapshot>,
    _presence: watch::Receiver<()>,
}

impl Watch {
    /// The room as this client last heard of it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Waits for something to tell the client. A slow one skips to the latest.
    pub async fn next(&mut self) -> Update {
        let news = self.row.wait_for(|news| news.edition > self.edition).await;
        let Ok(News { edition, snapshot: Some(snapshot) }) = news.map(|news| news.clone()) else {
            return Update::Expired;
        };
        self.edition = edition;
        if Arc::ptr_eq(&snapshot, &self.snapshot) {
            return Update::KeepAlive;
        }
        self.snapshot = Arc::clone(&snapshot);
        Update::Changed(snapshot)
    }
}

type Newcomer = oneshot::Sender<Result<Watch, RoomError>>;

/// The entrance to the feed of each watched room.
#[derive(Default)]
pub(crate) struct Feeds(Mutex<HashMap<RoomCode, mpsc::UnboundedSender<Newcomer>>>);

impl Feeds {
    /// Starts the room's feed if it has none. Stream slots bound the queue.
    pub async fn join(
        self: &Arc<Self>,
        rooms: Arc<Rooms>,
        code: RoomCode,
    ) -> Result<Watch, RoomError> {
        let start = |feed: Feed| {
            // Subscribed before the first read, so a change is either in it or wakes the feed.
            let feeds = Arc::clone(self);
            let changes = rooms.subscribe(code);
            actix_web::rt::spawn(async move {
                feed.run(&feeds, changes, rooms.clock(), || rooms.get(code)).await;
            });
        };
        let (newcomer, seated) = oneshot::channel();
        {
            let mut entrances = self.entrances();
            let entrance = entrances.entry(code).or_insert_with(|| {
                let (entrance, newcomers) = mpsc::unbounded_channel();
                start(Feed::new(code, newcomers));
                entrance
            });
            if entrance.send(newcomer).is_err() {
                entrances.remove(&code);
            }
        }
        seated.await.unwrap_or(Err(RoomError::TooManyStreams))
    }

    fn entrances(&self) -> MutexGuard<'_, HashMap<RoomCode, mpsc::UnboundedSender<Newcomer>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Feed {
    code: RoomCode,
    newcomers: mpsc::UnboundedReceiver<Newcomer>,
    /// Each watcher holds a receiver, so it closes when the last has left.
    audience: watch::Sender<()>,
    rows: Vec<watch::Sender<News>>,
    latest: News,
    /// By the latest read. Sightings alone are no news, so the snapshot may have older ones.
    next_absence: Option<Timestamp>,
}

impl Feed {
    fn new(code: RoomCode, newcomers: mpsc::UnboundedReceiver<Newcomer>) -> Self {
        let audience = watch::Sender::new(());
        Self {
            code,
            newcomers,
            audience,
            rows: Vec::new(),
            latest: News::default(),
            next_absence: None,
        }
    }

    /// Runs until nobody watches. The room is read before each keep-alive as well, because a
    /// wake-up from another replica can get lost.
    async fn run<Read: Future<Output = Result<Room, RoomError>>>(
        mut self,
        feeds: &Feeds,
        mut changes: Subscription,
        clock: &Clock,
        read: impl Fn() -> Read,
    ) {
        let mut keep_alive_at = after(clock.now(), KEEP_ALIVE);
        let mut retry_at = None;
        let mut next_row_at = Instant::now();
        loop {
            let due = retry_at.or(self.deadline()).unwrap_or(Timestamp::MAX).min(keep_alive_at);
            let mut arrivals = Vec::new();
            tokio::select! {
                biased;
                _ = self.newcomers.recv_many(&mut arrivals, ROW_LENGTH) => {}
                () = changes.woken() => {}
                () = clock.sleep_until(due) => {}
                () = sleep_until(next_row_at), if self.stalest_row().is_some() => {
                    self.stalest_row().map(|row| row.send_replace(self.latest.clone()));
                    next_row_at = Instant::now() + ROW_PAUSE;
                    continue;
                }
                () = self.audience.closed() => {
                    let mut entrances = feeds.entrances();
                    if self.newcomers.is_empty() {
                        entrances.remove(&self.code);
                        return;
                    }
                    continue;
                }
            }
            let room = read().await;
            let now = clock.now();
            retry_at = matches!(room, Err(RoomError::Store(_))).then(|| after(now, RETRY_STORE));
            self.next_absence = room.as_ref().ok().and_then(|room| room.next_absence(now));
            if !self.publish_if_new(&room, now) && keep_alive_at <= now {
                self.publish(self.latest.snapshot.clone());
            }
            if keep_alive_at <= now {
                keep_alive_at = after(now, KEEP_ALIVE);
            }
            for newcomer in arrivals {
                let _ =
                    newcomer.send(room.as_ref().map_err(Clone::clone).and_then(|_| self.seat()));
            }
        }
    }

    /// When the room changes by itself.
    fn deadline(&self) -> Option<Timestamp> {
        let room = &self.latest.snapshot.as_ref()?.room;
        let end = room.turn_deadline().unwrap_or(room.expires_at());
        Some(self.next_absence.map_or(end, |absence| absence.min(end)))
    }

    fn publish_if_new(&mut self, read: &Result<Room, RoomError>, now: Timestamp) -> bool {
        match (read, &self.latest.snapshot) {
            (Ok(room), Some(known)) if known.shows(room, now) => return false,
            (Ok(room), _) => {
                let snapshot =
                    Snapshot { room: room.clone(), read_at: now, event: OnceLock::new() };
                self.publish(Some(Arc::new(snapshot)));
            }
            (Err(RoomError::NotFound), Some(_)) => self.publish(None),
            (Err(_), _) => return false,
        }
        true
    }

    /// The first row, where the players usually are, hears at once.
    fn publish(&mut self, snapshot: Option<Arc<Snapshot>>) {
        self.latest = News { edition: self.latest.edition + 1, snapshot };
        self.rows.retain(|row| !row.is_closed());
        self.rows.first().map(|row| row.send_replace(self.latest.clone()));
    }

    fn stalest_row(&self) -> Option<&watch::Sender<News>> {
        let behind = self.rows.iter().filter(|row| row.borrow().edition < self.latest.edition);
        behind.min_by_key(|row| row.borrow().edition)
    }

    fn seat(&mut self) -> Result<Watch, RoomError> {
        let snapshot = self.latest.snapshot.clone().ok_or(RoomError::NotFound)?;
        let row = match self.rows.iter().find(|row| row.receiver_count() < ROW_LENGTH) {
            Some(row) => row.subscribe(),
            None => self.rows.push_mut(watch::Sender::new(self.latest.clone())).subscribe(),
        };
        let edition = self.latest.edition;
        Ok(Watch { row, edition, snapshot, _presence: self.audience.subscribe() })
    }
}
