//! Plays the moves that bots owe.
//!
//! What is owed shows in the stored room, so any replica that sees the room can pay it, and the
//! room's version lets only one succeed.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tictactoe_engine::question::MoveQuestion;
use tokio::task::AbortHandle;

use super::{code::RoomCode, error::RoomError, ledger::Ledger, room::Room, wakeups::Wakeups};
use crate::pool::{Caller, Pool};

const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// After so many, the move is dropped, and the next look at the room starts afresh.
const ATTEMPTS: usize = 60;

/// For each room that this replica is searching for, the version and the task.
type Searches = HashMap<RoomCode, (u64, AbortHandle)>;

pub(super) struct Bots {
    ledger: Arc<Ledger>,
    pool: Arc<Pool>,
    wakeups: Arc<Wakeups>,
    searches: Mutex<Searches>,
}

impl Bots {
    pub fn new(ledger: Arc<Ledger>, pool: Arc<Pool>, wakeups: Arc<Wakeups>) -> Arc<Self> {
        Arc::new(Self { ledger, pool, wakeups, searches: Mutex::default() })
    }

    /// Starts on the bot's move if one is owed, in place of any search for an earlier version.
    pub fn attend(self: &Arc<Self>, code: RoomCode, room: &Room) {
        let (Some(bot), version) = (room.bot_on_turn(), room.version) else { return };
        let mut searches = self.searches();
        if searches.get(&code).is_some_and(|&(under_way, _)| under_way >= version) {
            return;
        }
        let bots = Arc::clone(self);
        let question = MoveQuestion::new(*room.game.position(), bot, None);
        let task = tokio::task::spawn_local(async move {
            tokio::select! {
                biased;
                () = bots.play(code, version, question) => {}
                () = bots.moved_on(code, version) => {}
            }
            let mut searches = bots.searches();
            if searches.get(&code).is_some_and(|&(under_way, _)| under_way == version) {
                searches.remove(&code);
            }
        });
        if let Some((_, stale)) = searches.insert(code, (version, task.abort_handle())) {
            stale.abort();
        }
    }

    /// A move that cannot be stored is kept and tried again, so an outage costs one search.
    async fn play(&self, code: RoomCode, version: u64, question: MoveQuestion) {
        let cell = match self.pool.ask(Caller::Rooms, question).await {
            Ok(cell) => cell,
            Err(error) => return tracing::error!(room = %code, %error, "the bot found no move"),
        };
        let play = |room: &Room, now| room.play_for_bot(cell.into(), version, now);
        for attempt in 0..ATTEMPTS {
            let Err(RoomError::Store(error)) = self.ledger.change(code, play).await else { return };
            if attempt == 0 {
                tracing::error!(room = %code, %error, "the bot's move cannot be stored");
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }

    /// Ends once any replica has taken the room past `version`.
    async fn moved_on(&self, code: RoomCode, version: u64) {
        let mut changes = self.wakeups.subscribe(code);
        loop {
            let loaded = self.ledger.load(code).await;
            if loaded.is_ok_and(|loaded| loaded.is_none_or(|loaded| loaded.room.version != version))
            {
                return;
            }
            changes.woken().await;
        }
    }

    fn searches(&self) -> MutexGuard<'_, Searches> {
        self.searches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
