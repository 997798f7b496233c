//! Follows one room for one client.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use tokio::sync::OwnedSemaphorePermit;

use super::{Room, RoomError, Rooms, clock::after, wakeups::Subscription};

const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RETRY_STORE: Duration = Duration::from_secs(1);

pub(crate) enum Update {
    Changed,
    KeepAlive,
    Expired,
}

pub(crate) struct Watch {
    rooms: Arc<Rooms>,
    subscription: Subscription,
    room: Room,
    keep_alive_at: Timestamp,
    /// Set while the store is failing.
    retry_at: Option<Timestamp>,
    _slot: OwnedSemaphorePermit,
}

impl Watch {
    pub(super) fn new(
        rooms: Arc<Rooms>,
        subscription: Subscription,
        room: Room,
        slot: OwnedSemaphorePermit,
    ) -> Self {
        let keep_alive_at = after(rooms.clock.now(), KEEP_ALIVE);
        Self { rooms, subscription, room, keep_alive_at, retry_at: None, _slot: slot }
    }

    /// The room as it was last read.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Waits for something to tell the client. The room is read again before each keep-alive as
    /// well, because a wake-up from another replica can get lost.
    pub async fn next(&mut self) -> Update {
        loop {
            let due = self.retry_at.or(self.room.turn_deadline()).unwrap_or(self.room.expires_at());
            tokio::select! {
                () = self.subscription.woken() => {}
                () = self.rooms.clock.sleep_until(due.min(self.keep_alive_at)) => {}
            }
            let read = self.rooms.get(self.subscription.code).await;
            let now = self.rooms.clock.now();
            self.retry_at = read.is_err().then(|| after(now, RETRY_STORE));
            match read {
                Ok(room) if room != self.room => {
                    self.room = room;
                    return Update::Changed;
                }
                Err(RoomError::NotFound) => return Update::Expired,
                Ok(_) | Err(_) => {}
            }
            if self.keep_alive_at <= now {
                self.keep_alive_at = after(now, KEEP_ALIVE);
                return Update::KeepAlive;
            }
        }
    }
}
