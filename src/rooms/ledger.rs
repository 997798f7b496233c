//! Runs the state machine against a store: load, decide, compare-and-swap.

use jiff::Timestamp;

use super::{
    clock::Clock,
    code::RoomCode,
    error::RoomError,
    player::Occupant,
    record,
    room::{Refusal, Room},
    store::{Entry, Insertion, Note, Store, StoreError},
};

pub(super) struct Ledger {
    pub store: Store,
    pub clock: Clock,
}

/// A live room as it was read, with the record that a write must still find.
pub(super) struct Loaded {
    pub code: RoomCode,
    pub room: Room,
    pub now: Timestamp,
    record: String,
}

impl Ledger {
    pub async fn load(&self, code: RoomCode) -> Result<Option<Loaded>, StoreError> {
        loop {
            let Some(record) = self.store.load(code).await? else { return Ok(None) };
            let loaded =
                Loaded { code, room: record::decode(&record)?, now: self.clock.now(), record };
            if loaded.room.is_closed() || loaded.room.expires_at() <= loaded.now {
                return Ok(None);
            }
            // A timeout is stored before anyone sees it. Otherwise a replica whose clock runs
            // late could still accept the move, and one version would name two rooms.
            let Some(timed_out) = loaded.room.timed_out(loaded.now) else {
                return Ok(Some(loaded));
            };
            self.replace(loaded, &timed_out, Vec::new()).await?;
        }
    }

    /// Stores a new room under a random code, unless that code is taken or a note has changed.
    pub async fn insert(
        &self,
        room: &Room,
        max_rooms: u32,
        notes: impl FnOnce(RoomCode) -> Vec<Note>,
    ) -> Result<Option<RoomCode>, RoomError> {
        let code = RoomCode::random();
        match self.store.insert(entry(code, room, room.changed_at, notes(code))?, max_rooms).await?
        {
            Insertion::Done => Ok(Some(code)),
            Insertion::Conflict => Ok(None),
            Insertion::Full => Err(RoomError::TooManyRooms),
        }
    }

    /// Whether the room and the notes were still as they were read, and are now replaced.
    ///
    /// Only one write can end a game, so each is logged once however many replicas try.
    pub async fn replace(
        &self,
        loaded: Loaded,
        next: &Room,
        mut notes: Vec<Note>,
    ) -> Result<bool, StoreError> {
        let Loaded { code, room, now, record } = loaded;
        let hour_of_expiry = |room: &Room| room.expires_at().as_second() / 3600;
        if room.games_finished() == 0 && hour_of_expiry(&room) != hour_of_expiry(next) {
            let mut tickets = self.tickets(code, next).await?;
            tickets.retain(|ticket| notes.iter().all(|note| note.name != ticket.name));
            notes.extend(tickets);
        }
        let replaced = self.store.swap(record, entry(code, next, now, notes)?).await?;
        let is_news = replaced && next.games_finished() > room.games_finished();
        if is_news && let Some(result) = next.results.last() {
            let winner = result.ending.winner().map_or("none".into(), |mark| mark.to_string());
            let number = result.number;
            let game_id = &result.game_id;
            let ended_by = result.ending.name();
            tracing::info!(room = %code, number, game_id, winner, ended_by, "game finished");
        }
        Ok(replaced)
    }

    /// The players' tickets to `room`, if it came from quick match, set to expire with it.
    async fn tickets(&self, code: RoomCode, room: &Room) -> Result<Vec<Note>, StoreError> {
        let mut tickets = Vec::new();
        let expires_ms = room.expires_at().as_millisecond();
        for player in &room.players {
            let Occupant::Person(hash) = &player.occupant else { continue };
            let name = hash.ticket();
            if let Some(text) = self.store.note(&name).await?
                && text.starts_with(&code.to_string())
            {
                tickets.push(Note { name, expected: text.clone(), text, expires_ms });
            }
        }
        Ok(tickets)
    }

    /// A swap fails only when another has succeeded, so the loop ends when the players pause.
    pub async fn change(
        &self,
        code: RoomCode,
        decide: impl Fn(&Room, Timestamp) -> Result<Room, Refusal>,
    ) -> Result<Room, RoomError> {
        loop {
            let loaded = self.load(code).await?.ok_or(RoomError::NotFound)?;
            let next = decide(&loaded.room, loaded.now)?;
            if next == loaded.room || self.replace(loaded, &next, Vec::new()).await? {
                return Ok(next);
            }
        }
    }
}

fn entry(
    code: RoomCode,
    room: &Room,
    now: Timestamp,
    notes: Vec<Note>,
) -> Result<Entry, StoreError> {
    let now_ms = now.as_millisecond();
    let expires_ms = room.expires_at().as_millisecond();
    Ok(Entry { code, record: record::encode(room)?, now_ms, expires_ms, notes })
}
