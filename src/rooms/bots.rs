//! Plays the moves that bots owe, and their parts in swap2.
//!
//! What is owed shows in the stored room, so any replica that sees the room can pay it, and the
//! room's version lets only one succeed.

use std::{
    collections::HashMap,
    error::Error,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use jiff::Timestamp;
use tictactoe_engine::{
    Bot,
    question::{MoveQuestion, Swap2Question},
};
use tokio::task::AbortHandle;

use super::{
    code::RoomCode,
    error::RoomError,
    ledger::Ledger,
    room::{Refusal, Room},
    wakeups::Wakeups,
};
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
        let room = room.clone();
        let task = tokio::task::spawn_local(async move {
            tokio::select! {
                biased;
                acted = bots.act(code, &room, bot) => if let Err(error) = acted {
                    tracing::error!(room = %code, %error, "the bot found no move");
                },
                () = bots.moved_on(code, version) => {}
            }
            bots.forget(code, version);
            // A bot that takes the side on turn owes a move at once.
            if room.swap2_step().is_some()
                && let Ok(Some(loaded)) = bots.ledger.load(code).await
                && loaded.room.version > version
            {
                bots.attend(code, &loaded.room);
            }
        });
        if let Some((_, stale)) = searches.insert(code, (version, task.abort_handle())) {
            stale.abort();
        }
    }

    fn forget(&self, code: RoomCode, version: u64) {
        let mut searches = self.searches();
        if searches.get(&code).is_some_and(|&(under_way, _)| under_way == version) {
            searches.remove(&code);
        }
    }

    async fn act(&self, code: RoomCode, room: &Room, bot: Bot) -> Result<(), Box<dyn Error>> {
        let position = *room.game.position();
        let version = room.version;
        if room.swap2_step().is_some() {
            let question = Swap2Question::new(position, bot, None)?;
            let decision = self.pool.ask(Caller::Rooms, question).await?;
            self.store(code, |room, now| room.decide_for_bot(&decision, version, now)).await;
        } else {
            let cell = self.pool.ask(Caller::Rooms, MoveQuestion::new(position, bot, None)).await?;
            self.store(code, |room, now| room.play_for_bot(cell.into(), version, now)).await;
        }
        Ok(())
    }

    /// A move that cannot be stored is kept and tried again, so an outage costs one search.
    async fn store(
        &self,
        code: RoomCode,
        play: impl Fn(&Room, Timestamp) -> Result<Room, Refusal>,
    ) {
        for attempt in 0..ATTEMPTS {
            let Err(RoomError::Store(error)) = self.ledger.change(code, &play).await else {
                return;
            };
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
