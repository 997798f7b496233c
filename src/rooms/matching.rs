//! Quick match, from two kinds of note that change in one write with the room.
//!
//! The *lobby* of a kind of game names the one room that waits for it, and when its host was last
//! heard. A seeker's *ticket* names the room that its token was given, which makes a repeat safe.
//! It lasts as long as that room, so the cap on rooms bounds the tickets too. A search that
//! is cancelled leaves a ticket that says so, for a minute.

use std::{fmt::Display, hash::BuildHasher, time::Duration};

use foldhash::fast::FixedState;
use jiff::Timestamp;
use tokio::{sync::Mutex, time::timeout};

use super::{
    clock::after,
    code::RoomCode,
    error::RoomError,
    ledger::{Ledger, Loaded},
    room::{Action, Room, Stage},
    settings::{Settings, TurnSeconds},
    store::{Note, StoreError},
    token::Token,
};

/// A waiter who is silent for this long is offered to nobody.
const LAPSE: Duration = Duration::from_secs(20);
/// A search that was on its way when it was cancelled has arrived by then.
const CANCELLATION: Duration = Duration::from_secs(60);
const CANCELLED: &str = "cancelled";
const LONGEST_QUEUEING: Duration = Duration::from_secs(3);

/// Seekers of one kind all write one note. Taking turns within a replica spares them the retries;
/// the store alone makes them right.
#[derive(Default)]
pub(super) struct Matchmaker([Mutex<()>; 32]);

type Placed = Result<Option<(RoomCode, Room)>, RoomError>;

impl Matchmaker {
    /// `may_open` is asked before a room is opened, and says how many may then be live.
    pub async fn seek<E: From<RoomError>>(
        &self,
        ledger: &Ledger,
        wish: &Settings,
        token: &Token,
        may_open: impl Fn() -> Result<u32, E>,
    ) -> Result<(RoomCode, Room), E> {
        let lobby_name = lobby_name(&Room::open(wish, token, ledger.clock.now()));
        let turn =
            self.0[FixedState::default().hash_one(&lobby_name) as usize % self.0.len()].lock();
        let _turn = timeout(LONGEST_QUEUEING, turn)
            .await
            .map_err(|_| RoomError::from(StoreError::NoAnswer))?;
        let mut max_rooms = None;
        loop {
            let (ticket, lobby, own) = read(ledger, token, &lobby_name).await?;
            let placed = if let Some(own) = own {
                resume(ledger, own, token).await?
            } else if let Some(host) = lobby.waiting_room(ledger).await.map_err(RoomError::from)? {
                join(ledger, host, wish, token, [&ticket, &lobby]).await?
            } else {
                let max_rooms = *max_rooms.insert(max_rooms.map_or_else(&may_open, Ok)?);
                open(ledger, max_rooms, wish, token, [&ticket, &lobby]).await?
            };
            if let Some(placed) = placed {
                return Ok(placed);
            }
        }
    }
}

/// Ends the search of `token`, and gives the room that it thereby left, if it had one.
pub(super) async fn cancel(ledger: &Ledger, token: &Token) -> Placed {
    loop {
        let ticket = Seen::read(ledger, token.hash().ticket()).await?;
        let own = ticket.room(ledger).await?.filter(|own| own.room.seat(token).is_some());
        let now = ledger.clock.now();
        let cancelled = ticket.naming(CANCELLED, now, after(now, CANCELLATION));
        if let Some(own) = own {
            let code = own.code;
            let room = own.room.act(Action::Leave, Some(token), None, own.now)?;
            if ledger.replace(own, &room, vec![cancelled]).await? {
                return Ok(Some((code, room)));
            }
        } else if ledger.store.swap_note(cancelled, now).await? {
            return Ok(None);
        }
    }
}

/// The ticket, the lobby, and the room in which `token` waits or plays its first game.
async fn read(
    ledger: &Ledger,
    token: &Token,
    lobby: &str,
) -> Result<(Seen, Seen, Option<Loaded>), RoomError> {
    let ticket = Seen::read(ledger, token.hash().ticket()).await?;
    if ticket.is_cancelled(ledger.clock.now()) {
        return Err(RoomError::SearchCancelled);
    }
    let is_current = |room: &Room| room.games_finished() == 0 && room.seat(token).is_some();
    let own = ticket.room(ledger).await?.filter(|own| is_current(&own.room));
    Ok((ticket, Seen::read(ledger, lobby.into()).await?, own))
}

/// Keeps a waiter's place. One who has lapsed closes the room, and is then a new seeker.
async fn resume(ledger: &Ledger, own: Loaded, token: &Token) -> Placed {
    let code = own.code;
    let now = own.now;
    let room = own.room.clone().seeing(token, now);
    if room.stage != Stage::Waiting {
        let is_kept = room == own.room || ledger.replace(own, &room, Vec::new()).await?;
        return Ok(is_kept.then_some((code, room)));
    }
    let lobby = Seen::read(ledger, lobby_name(&room)).await?;
    if lobby.code() == Some(code) && lobby.is_fresh(now) {
        let is_kept =
            ledger.replace(own, &room, vec![lobby.naming(code, now, after(now, LAPSE))]).await?;
        return Ok(is_kept.then_some((code, room)));
    }
    ledger.replace(own, &room.act(Action::Leave, Some(token), None, now)?, Vec::new()).await?;
    Ok(None)
}

async fn join(
    ledger: &Ledger,
    host: Loaded,
    wish: &Settings,
    token: &Token,
    [ticket, lobby]: [&Seen; 2],
) -> Placed {
    let code = host.code;
    let now = host.now;
    let room = host.room.join(&wish.host_name, token, now)?;
    let notes = seating(code, &room, now, [ticket, lobby]);
    Ok(ledger.replace(host, &room, notes).await?.then_some((code, room)))
}

async fn open(
    ledger: &Ledger,
    max_rooms: u32,
    wish: &Settings,
    token: &Token,
    [ticket, lobby]: [&Seen; 2],
) -> Placed {
    let now = ledger.clock.now();
    let room = Room::open(wish, token, now);
    let notes = |code| seating(code, &room, now, [ticket, lobby]);
    Ok(ledger.insert(&room, max_rooms, notes).await?.map(|code| (code, room)))
}

fn seating(code: RoomCode, room: &Room, now: Timestamp, [ticket, lobby]: [&Seen; 2]) -> Vec<Note> {
    vec![ticket.naming(code, now, room.expires_at()), lobby.naming(code, now, after(now, LAPSE))]
}

/// All that seekers must agree on.
fn lobby_name(room: &Room) -> String {
    let rules = room.game.position().rules();
    let shape = rules.shape();
    let seconds = room.turn_seconds.map_or(0, TurnSeconds::get);
    let opening = if room.swap2.is_some() { ":swap2" } else { "" };
    let game_clock = room.game_clock.map_or_else(String::new, |clock| {
        format!(":{}+{}", clock.allowance().as_secs(), clock.increment().as_secs())
    });
    format!(
        "lobby:{}:{}x{}:{}:{seconds}{game_clock}{opening}",
        rules.variant(),
        shape.width(),
        shape.height(),
        rules.win_length()
    )
}

/// A note as it was read. Both kinds hold `CODE MILLISECONDS`: a room, and when that was written.
/// A ticket may have [`CANCELLED`] in place of the code.
struct Seen {
    name: String,
    text: String,
}

impl Seen {
    async fn read(ledger: &Ledger, name: String) -> Result<Self, StoreError> {
        Ok(Self { text: ledger.store.note(&name).await?.unwrap_or_default(), name })
    }

    fn code(&self) -> Option<RoomCode> {
        RoomCode::parse(self.text.split_once(' ')?.0)
    }

    fn is_fresh(&self, now: Timestamp) -> bool {
        self.is_younger_than(LAPSE, now)
    }

    fn is_cancelled(&self, now: Timestamp) -> bool {
        self.text.starts_with(CANCELLED) && self.is_younger_than(CANCELLATION, now)
    }

    fn is_younger_than(&self, age: Duration, now: Timestamp) -> bool {
        let written =
            || Timestamp::from_millisecond(self.text.split_once(' ')?.1.parse().ok()?).ok();
        written().is_some_and(|written| now < after(written, age))
    }

    async fn room(&self, ledger: &Ledger) -> Result<Option<Loaded>, StoreError> {
        let Some(code) = self.code() else { return Ok(None) };
        ledger.load(code).await
    }

    async fn waiting_room(&self, ledger: &Ledger) -> Result<Option<Loaded>, StoreError> {
        let host = self.room(ledger).await?;
        Ok(host.filter(|host| host.room.stage == Stage::Waiting && self.is_fresh(host.now)))
    }

    fn naming(&self, code: impl Display, now: Timestamp, until: Timestamp) -> Note {
        Note {
            name: self.name.clone(),
            expected: self.text.clone(),
            text: format!("{code} {}", now.as_millisecond()),
            expires_ms: until.as_millisecond(),
        }
    }
}
