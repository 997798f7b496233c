//! What a server says of itself.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    games::fields::RECORD,
    input::{MAX_BODY_BYTES, MAX_QUERY_BYTES},
    rooms::{GameClock, GraceSeconds, LIFETIME, Name, TurnSeconds},
};
use tictactoe_engine::{Level, Mark, Preset, Puzzle, Rules, Shape, Skill};

/// What an operator sets, as far as clients are told of it.
pub struct Terms {
    pub max_effort: u8,
    pub requests_per_minute: Option<u32>,
    pub room_creations_per_hour: u32,
    pub has_rooms: bool,
}

impl Terms {
    pub const DEFAULT: Self = Self {
        max_effort: 10,
        requests_per_minute: None,
        room_creations_per_hour: 3000,
        has_rooms: true,
    };
}

/// What this server offers, so that a UI need not hard-code it.
#[derive(Serialize, ToSchema)]
#[schema(as = Options)]
pub struct OptionsView {
    /// The square boards up to 5×5, smallest first. `limits` and `presets` tell of the others.
    boards: Vec<BoardOption>,
    /// The games that people know by name. More may be added.
    presets: Vec<PresetView>,
    levels: Vec<LevelOption>,
    defaults: Defaults,
    limits: Limits,
    /// Whether online rooms are switched on.
    rooms: bool,
}

/// One size of board.
#[derive(Serialize, ToSchema)]
struct BoardOption {
    /// Cells along one side.
    size: u8,
    /// Every `win_length` that it can be played with, ascending.
    #[schema(value_type = Vec<u32>)]
    win_lengths: Vec<u8>,
    /// The one that applies if none is named.
    default_win_length: u8,
}

/// A game to offer in a menu. Its `variant`, `width`, `height` and `win_length` start it.
#[derive(Serialize, ToSchema)]
#[schema(as = Preset)]
struct PresetView {
    /// For programs.
    name: &'static str,
    /// For people.
    title: &'static str,
    /// The rules in one line, fit to show to a player.
    description: &'static str,
    variant: &'static str,
    width: u8,
    height: u8,
    win_length: u8,
    /// As in Game.
    solved: bool,
    /// Its puzzles have a `win_in` from 1 to this.
    max_win_in: u8,
}

/// One level of the bot.
#[derive(Serialize, ToSchema)]
struct LevelOption {
    name: Level,
    /// One line, fit to show to a player.
    description: &'static str,
}

/// What applies where a request says nothing.
#[derive(Serialize, ToSchema)]
struct Defaults {
    size: u8,
    win_length: u8,
    first: Mark,
    level: Level,
}

/// Limits may rise in later releases.
#[derive(Serialize, ToSchema)]
struct Limits {
    /// The most cells along one side of a board.
    max_side: u8,
    max_skill: u8,
    /// For an evaluation.
    max_effort: u8,
    max_grace_seconds: u32,
    max_body_bytes: usize,
    /// The same for a body that has a `record`.
    max_record_bytes: usize,
    max_query_bytes: usize,
    #[schema(format = Int64)]
    max_seed: u32,
    /// In Unicode code points.
    max_name_chars: usize,
    min_turn_seconds: u32,
    max_turn_seconds: u32,
    min_game_seconds: u32,
    max_game_seconds: u32,
    max_increment_seconds: u32,
    /// How long a room outlives its last change.
    room_lifetime_seconds: u64,
    /// For each client; null if unlimited.
    #[schema(required)]
    requests_per_minute: Option<u32>,
    /// For each client.
    room_creations_per_hour: u32,
}

impl OptionsView {
    pub fn new(terms: &Terms) -> Self {
        let board = |same_size: &[Rules]| {
            let default = Rules::new(same_size.first()?.size().into(), None).ok()?;
            let win_lengths = same_size.iter().map(|rules| rules.win_length()).collect();
            Some(BoardOption {
                size: default.size(),
                win_lengths,
                default_win_length: default.win_length(),
            })
        };
        let preset = |&Preset { name, title, description, rules, .. }| PresetView {
            name,
            title,
            description,
            variant: rules.variant().name(),
            width: rules.shape().width(),
            height: rules.shape().height(),
            win_length: rules.win_length(),
            solved: rules.is_solved(),
            max_win_in: *Puzzle::lengths(rules).end(),
        };
        let level = |&name: &Level| LevelOption { name, description: name.description() };
        let (min_turn_seconds, max_turn_seconds) = TurnSeconds::RANGE.into_inner();
        Self {
            boards: Rules::ALL.chunk_by(|a, b| a.size() == b.size()).filter_map(board).collect(),
            presets: Preset::ALL.iter().map(preset).collect(),
            levels: Level::ALL.iter().map(level).collect(),
            defaults: Defaults {
                size: Rules::CLASSIC.size(),
                win_length: Rules::CLASSIC.win_length(),
                first: Mark::default(),
                level: Level::default(),
            },
            limits: Limits {
                max_side: *Shape::SIDES.end(),
                max_skill: Skill::MAX.get(),
                max_effort: terms.max_effort,
                max_grace_seconds: GraceSeconds::MAX,
                max_body_bytes: MAX_BODY_BYTES,
                max_record_bytes: RECORD.max_body_bytes,
                max_query_bytes: MAX_QUERY_BYTES,
                max_seed: u32::MAX,
                max_name_chars: Name::MAX_CHARS,
                min_turn_seconds,
                max_turn_seconds,
                min_game_seconds: *GameClock::RANGE.start(),
                max_game_seconds: *GameClock::RANGE.end(),
                max_increment_seconds: GameClock::MAX_INCREMENT,
                room_lifetime_seconds: LIFETIME.as_secs(),
                requests_per_minute: terms.requests_per_minute,
                room_creations_per_hour: terms.room_creations_per_hour,
            },
            rooms: terms.has_rooms,
        }
    }
}

/// The process is alive.
#[derive(Serialize, ToSchema)]
#[schema(as = Health)]
pub struct HealthView {
    /// Always `ok`.
    status: &'static str,
    /// The release.
    version: &'static str,
}

impl HealthView {
    pub const ALIVE: Self = Self { status: "ok", version: env!("CARGO_PKG_VERSION") };
}

/// The server takes requests.
#[derive(Serialize, ToSchema)]
#[schema(as = Readiness)]
pub struct ReadyView {
    /// `ok`, or `degraded` while the store is unavailable.
    status: &'static str,
    store: StoreHealth,
}

impl ReadyView {
    pub fn new(store: StoreHealth) -> Self {
        let status = if store == StoreHealth::Unavailable { "degraded" } else { "ok" };
        Self { status, store }
    }
}

/// Whether the room store takes writes.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StoreHealth {
    Ok,
    Unavailable,
    Off,
}
