//! Ends the games whose time has run out, though nobody reads their rooms.
//!
//! A room expires a fixed time after its turn's deadline. So the store's order of expiries tells
//! which deadlines have just passed, whichever replica set them.

use std::time::Duration;

use tictactoe_api::rooms::LIFETIME;

use super::{RoomCode, after, ledger::Ledger, record, store::StoreError};

const INTERVAL: Duration = Duration::from_millis(500);
/// A deadline can be so near that it has passed by the time it is stored.
const OVERLAP_MS: i64 = 1000;
const PAGE: u16 = 200;

/// Never ends. The first round covers every live room, for the deadlines that passed with no server.
pub(super) async fn enforce(ledger: &Ledger) {
    let mut from_ms = ledger.clock.now().as_millisecond();
    let mut has_warned = false;
    loop {
        let now = ledger.clock.now();
        let to_ms = after(now, LIFETIME).as_millisecond();
        match end_overdue_games(ledger, from_ms, to_ms).await {
            Ok(()) => {
                from_ms = to_ms - OVERLAP_MS;
                has_warned = false;
            }
            Err(error) if !has_warned => {
                tracing::warn!(%error, "cannot look for games that have ended on time");
                has_warned = true;
            }
            Err(_) => {}
        }
        ledger.clock.sleep_until(after(now, INTERVAL)).await;
    }
}

/// Looks at the rooms that expire between these times.
async fn end_overdue_games(
    ledger: &Ledger,
    mut from_ms: i64,
    to_ms: i64,
) -> Result<(), StoreError> {
    loop {
        let page = ledger.store.expiring(from_ms..=to_ms, PAGE).await?;
        for stored in &page {
            // A record that cannot be read is reported to whoever asks for its room.
            if let Some(code) = RoomCode::parse(&stored.code)
                && let Ok(room) = record::decode(&stored.record)
                && room.timed_out(ledger.clock.now()).is_some()
            {
                // Loading a room stores its timeout, and logs it.
                ledger.load(code).await?;
            }
        }
        match page.last() {
            Some(last) if page.len() == usize::from(PAGE) => {
                from_ms = last.expires_ms.max(from_ms + 1)
            }
            _ => return Ok(()),
        }
    }
}
