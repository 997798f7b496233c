//! Plays the moves that bots owe.
//!
//! What is owed shows in the stored room, so any replica that sees the room can pay it, and the
//! room's version lets only one succeed.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, PoisonError},
};

use tictactoe_engine::question::Choose;

use super::{code::RoomCode, ledger::Ledger, room::Room};
use crate::pool::Pool;

pub(super) struct Bots {
    ledger: Arc<Ledger>,
    pool: Arc<Pool>,
    /// The rooms and versions that this replica is thinking about.
    thinking: Mutex<HashSet<(RoomCode, u64)>>,
}

impl Bots {
    pub fn new(ledger: Arc<Ledger>, pool: Arc<Pool>) -> Arc<Self> {
        Arc::new(Self { ledger, pool, thinking: Mutex::default() })
    }

    /// Starts on the bot's move if one is owed. Should it fail, the next look at the room tries again.
    pub fn attend(self: &Arc<Self>, code: RoomCode, room: &Room) {
        let (Some(bot), version) = (room.bot_on_turn(), room.version) else { return };
        if !self.thinking.lock().unwrap_or_else(PoisonError::into_inner).insert((code, version)) {
            return;
        }
        let (bots, question) = (Arc::clone(self), Choose::new(*room.game.position(), bot, None));
        actix_web::rt::spawn(async move {
            if let Ok(Some(cell)) = bots.pool.ask_patiently(question).await {
                let play = |room: &Room, now| room.play_for_bot(cell.into(), version, now);
                let _ = bots.ledger.change(code, play).await;
            }
            bots.thinking.lock().unwrap_or_else(PoisonError::into_inner).remove(&(code, version));
        });
    }
}
