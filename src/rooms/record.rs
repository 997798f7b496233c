//! A room as it is stored: `{"format": 4, "room": {…}}`. These types are the format, so a change
//! to them needs a sample in `tests/data/`.
//!
//! Each format only added fields to the one before, so the same types read them all.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize, de::Error};
use tictactoe_engine::{Bot, Game, Mark, Skill, Swap2Step};

use super::{
    player::{Occupant, Player},
    result::{Ending, GameResult},
    room::{Moment, Offer, OfferKind, Offers, Room, Stage, Swap2},
    settings::{GameClock, GraceSeconds, TurnSeconds},
    store::StoreError,
    token::TokenHash,
};

const FORMAT: u32 = 4;

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    room: StoredRoom,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    version: u64,
    changed_at: Timestamp,
    turn_seconds: Option<u32>,
    players: Vec<StoredPlayer>,
    draws: u32,
    game: String,
    stage: StoredStage,
    #[serde(default, skip_serializing_if = "is_default")]
    grace_seconds: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    results: Vec<StoredResult>,
    #[serde(skip_serializing_if = "is_default")]
    game_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    increment_seconds: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    opening: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    offers: Option<StoredOffers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swap2: Option<StoredSwap2>,
}

#[derive(Serialize, Deserialize)]
struct StoredSwap2 {
    placer: Mark,
    step: StoredStep,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStep {
    PlaceThree,
    ChooseAfterThree,
    PlaceTwo,
    ChooseAfterFive,
    Chosen,
}

#[derive(Serialize, Deserialize)]
struct StoredOffers {
    turn_version: u64,
    turn_began_at: Timestamp,
    standing: Option<StoredOffer>,
    declined: Vec<Mark>,
}

/// With who made it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredOffer {
    Draw(Mark),
    Takeback(Mark),
}

/// Just one of the last three says who has the seat.
#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    mark: Mark,
    name: String,
    wins: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    left: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    used_ms: i64,
    #[serde(skip_serializing_if = "is_default")]
    seen_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "is_default")]
    token_hash: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    level: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    skill: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ending", rename_all = "snake_case")]
enum StoredEnding {
    Line { winner: Mark },
    Foul { winner: Mark },
    FullBoard,
    Agreement,
    Resignation { winner: Mark },
    Timeout { winner: Mark },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStage {
    Waiting,
    Playing {
        rematch_versions: Range<u64>,
    },
    Finished {
        #[serde(with = "StoredEnding")]
        ending: Ending,
        since_version: u64,
        wants_rematch: Option<Mark>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    number: u32,
    game: String,
    #[serde(with = "StoredEnding")]
    ending: Ending,
    finished_at: Timestamp,
    /// By default the room's, which only swap2 changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<usize>,
}

pub(super) fn encode(room: &Room) -> Result<String, StoreError> {
    Ok(serde_json::to_string(&Record { format: FORMAT, room: store(room) })?)
}

/// Refuses a newer format, even one that would parse: writing it back could drop what it added.
pub(super) fn decode(record: &str) -> Result<Room, StoreError> {
    match serde_json::from_str::<Header>(record)?.format {
        1..=FORMAT => {
            let room = restore(serde_json::from_str::<Record>(record)?.room);
            Ok(room.ok_or_else(|| serde_json::Error::custom("it holds an impossible value"))?)
        }
        other => Err(StoreError::UnknownFormat(other)),
    }
}

fn store(room: &Room) -> StoredRoom {
    let player = |player: &Player| {
        let (token_hash, level, skill) = match &player.occupant {
            Occupant::Person(hash) => (Some(hash.0.clone()), None, None),
            Occupant::Bot(Bot::Level(level)) => (None, Some(level.to_string()), None),
            Occupant::Bot(Bot::Skill(skill)) => (None, None, Some(skill.get())),
        };
        let Player { mark, wins, has_left: left, seen_at, .. } = *player;
        let used_ms = player.time_used.as_millis() as i64;
        StoredPlayer {
            mark,
            name: player.name.clone(),
            wins,
            left,
            used_ms,
            seen_at,
            token_hash,
            level,
            skill,
        }
    };
    let result = |GameResult { number, game_id: game, opening, ending, finished_at }| {
        StoredResult { opening: room.swap2.map(|_| opening), number, game, ending, finished_at }
    };
    StoredRoom {
        version: room.version,
        changed_at: room.changed_at,
        turn_seconds: room.turn_seconds.map(TurnSeconds::get),
        players: room.players.iter().map(player).collect(),
        draws: room.draws,
        game: room.game.id(),
        stage: match room.stage.clone() {
            Stage::Waiting => StoredStage::Waiting,
            Stage::Playing { rematch_versions } => StoredStage::Playing { rematch_versions },
            Stage::Finished { ending, since_version, wants_rematch } => {
                StoredStage::Finished { ending, since_version, wants_rematch }
            }
        },
        grace_seconds: room.grace.get(),
        results: room.results.iter().cloned().map(result).collect(),
        game_seconds: room.game_clock.map(|clock| clock.allowance().as_secs() as u32),
        increment_seconds: room.game_clock.map_or(0, |clock| clock.increment().as_secs() as u32),
        opening: room.opening,
        offers: room.offers.clone().map(|Offers { turn_began, standing, declined }| StoredOffers {
            turn_version: turn_began.version,
            turn_began_at: turn_began.at,
            standing: standing.map(|Offer { kind, by }| match kind {
                OfferKind::Draw => StoredOffer::Draw(by),
                OfferKind::Takeback => StoredOffer::Takeback(by),
            }),
            declined,
        }),
        swap2: room.swap2.map(|Swap2 { placer, step }| StoredSwap2 {
            placer,
            step: match step {
                Some(Swap2Step::PlaceThree) => StoredStep::PlaceThree,
                Some(Swap2Step::ChooseAfterThree) => StoredStep::ChooseAfterThree,
                Some(Swap2Step::PlaceTwo) => StoredStep::PlaceTwo,
                Some(Swap2Step::ChooseAfterFive) => StoredStep::ChooseAfterFive,
                None => StoredStep::Chosen,
            },
        }),
    }
}

fn restore(stored: StoredRoom) -> Option<Room> {
    let player = |player: StoredPlayer| {
        let StoredPlayer { mark, name, wins, left, used_ms, seen_at, .. } = player;
        let occupant = match (player.token_hash, player.level, player.skill) {
            (Some(hash), None, None) => Occupant::Person(TokenHash(hash)),
            (None, Some(level), None) => Occupant::Bot(Bot::Level(level.parse().ok()?)),
            (None, None, Some(skill)) => Occupant::Bot(Bot::Skill(Skill::new(skill.into())?)),
            _ => return None,
        };
        let time_used = SignedDuration::from_millis(used_ms);
        Some(Player { mark, name, wins, has_left: left, occupant, time_used, seen_at })
    };
    let result =
        |StoredResult { number, game: game_id, ending, finished_at, opening }| GameResult {
            opening: opening.unwrap_or(stored.opening),
            number,
            game_id,
            ending,
            finished_at,
        };
    let mut room = Room {
        version: stored.version,
        changed_at: stored.changed_at,
        turn_seconds: stored
            .turn_seconds
            .map_or(Some(None), |seconds| TurnSeconds::new(seconds.into()).map(Some))?,
        grace: GraceSeconds::new(stored.grace_seconds.into())?,
        players: stored.players.into_iter().map(player).collect::<Option<_>>()?,
        draws: stored.draws,
        game: Game::from_id(&stored.game).ok()?,
        stage: match stored.stage {
            StoredStage::Waiting => Stage::Waiting,
            StoredStage::Playing { rematch_versions } => Stage::Playing { rematch_versions },
            StoredStage::Finished { ending, since_version, wants_rematch } => {
                Stage::Finished { ending, since_version, wants_rematch }
            }
        },
        results: stored.results.into_iter().map(result).collect(),
        game_clock: match stored.game_seconds {
            Some(seconds) => Some(GameClock::new(seconds, stored.increment_seconds)?),
            None => None,
        },
        opening: stored.opening,
        offers: stored.offers.map(|offers| Offers {
            turn_began: Moment { version: offers.turn_version, at: offers.turn_began_at },
            standing: offers.standing.map(|offer| match offer {
                StoredOffer::Draw(by) => Offer { kind: OfferKind::Draw, by },
                StoredOffer::Takeback(by) => Offer { kind: OfferKind::Takeback, by },
            }),
            declined: offers.declined,
        }),
        swap2: stored.swap2.map(|StoredSwap2 { placer, step }| Swap2 {
            placer,
            step: match step {
                StoredStep::PlaceThree => Some(Swap2Step::PlaceThree),
                StoredStep::ChooseAfterThree => Some(Swap2Step::ChooseAfterThree),
                StoredStep::PlaceTwo => Some(Swap2Step::PlaceTwo),
                StoredStep::ChooseAfterFive => Some(Swap2Step::ChooseAfterFive),
                StoredStep::Chosen => None,
            },
        }),
    };
    room.note_result();
    Some(room)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
