//! The values of a room that have limits. Only the server has rooms, and their requests and answers.

use std::{ops::RangeInclusive, str::FromStr, time::Duration};

use tictactoe_engine::Mark;

/// How long a room outlives its last change, or its turn deadline if it has one.
pub const LIFETIME: Duration = Duration::from_hours(24);

/// A player's name: any text that is short enough. It may be blank.
#[derive(Clone, Default)]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 40;

    pub fn unless_blank(self) -> Option<String> {
        Some(self.0).filter(|name| !name.is_empty())
    }

    pub fn or_default_for(&self, mark: Mark) -> String {
        if self.0.is_empty() { format!("Player {mark}") } else { self.0.clone() }
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = Some(text.trim()).filter(|name| name.chars().count() <= Self::MAX_CHARS);
        name.map(|name| Self(name.to_owned()))
            .ok_or(format!("a name has at most {} characters", Self::MAX_CHARS))
    }
}

/// How long a player has for each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnSeconds(u32);

impl TurnSeconds {
    pub const RANGE: RangeInclusive<u32> = 5..=86_400;
    /// Strangers get a clock, so that nobody waits for ever on one who has gone.
    pub const FOR_STRANGERS: Self = Self(30);

    pub fn new(seconds: i64) -> Option<Self> {
        u32::try_from(seconds).ok().filter(|seconds| Self::RANGE.contains(seconds)).map(Self)
    }

    pub fn get(self) -> u32 {
        self.0
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into())
    }
}

/// How long each player has for a whole game, and what each of their moves adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    seconds: u32,
    increment: u32,
}

impl GameClock {
    pub const RANGE: RangeInclusive<u32> = 10..=86_400;
    pub const MAX_INCREMENT: u32 = 600;

    pub fn new(seconds: u32, increment: u32) -> Option<Self> {
        (Self::RANGE.contains(&seconds) && increment <= Self::MAX_INCREMENT)
            .then_some(Self { seconds, increment })
    }

    pub fn allowance(self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment.into())
    }
}

/// How much longer the turns of a room's first game are, until the host has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraceSeconds(u32);

impl GraceSeconds {
    pub const MAX: u32 = 600;

    pub fn new(seconds: i64) -> Option<Self> {
        u32::try_from(seconds).ok().filter(|&seconds| seconds <= Self::MAX).map(Self)
    }

    pub fn get(self) -> u32 {
        self.0
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into())
    }
}
