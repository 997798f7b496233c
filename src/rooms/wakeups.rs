//! Tells this replica's streams that a room may have changed.
//!
//! A wake-up carries no data and several merge into one, so a slow client builds up no backlog.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::watch;

use super::RoomCode;

/// For each watched room, its signal and how many subscriptions it has.
type Watched = HashMap<RoomCode, (watch::Sender<()>, usize)>;

#[derive(Default)]
pub(super) struct Wakeups(Mutex<Watched>);

pub(crate) struct Subscription {
    code: RoomCode,
    signal: watch::Receiver<()>,
    wakeups: Arc<Wakeups>,
}

impl Wakeups {
    pub fn subscribe(self: &Arc<Self>, code: RoomCode) -> Subscription {
        let mut watched = self.watched();
        let (signal, subscriptions) = watched.entry(code).or_default();
        *subscriptions += 1;
        Subscription { code, signal: signal.subscribe(), wakeups: Arc::clone(self) }
    }

    pub fn wake(&self, code: RoomCode) {
        if let Some((signal, _)) = self.watched().get(&code) {
            signal.send_replace(());
        }
    }

    pub fn wake_all(&self) {
        for (signal, _) in self.watched().values() {
            signal.send_replace(());
        }
    }

    fn watched(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
    pub async fn woken(&mut self) {
        // This cannot fail: the sender lives as long as any subscription to it.
        let _ = self.signal.changed().await;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut watched = self.wakeups.watched();
        match watched.get_mut(&self.code) {
            Some((_, subscriptions)) if *subscriptions > 1 => *subscriptions -= 1,
            _ => drop(watched.remove(&self.code)),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn wake_ups_merge_and_a_room_is_forgotten_with_its_last_subscription() {
        let wakeups = Arc::<Wakeups>::default();
        let code = RoomCode::random();
        let mut staying = wakeups.subscribe(code);
        drop(wakeups.subscribe(code));

        wakeups.wake(code);
        wakeups.wake(code);
        assert!(staying.woken().now_or_never().is_some());
        assert!(staying.woken().now_or_never().is_none());

        drop(staying);
        assert!(wakeups.watched().is_empty());
    }
}
