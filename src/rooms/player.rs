use jiff::{SignedDuration, Timestamp};
use tictactoe_engine::{Bot, Mark};

use super::{
    settings::Name,
    token::{Token, TokenHash},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub mark: Mark,
    pub name: String,
    pub wins: u32,
    pub has_left: bool,
    pub occupant: Occupant,
    /// On the game clock before this turn, less the increments. See [`super::Room::time_left`].
    pub time_used: SignedDuration,
    /// When its token was last seen. Only a quick match keeps that.
    pub seen_at: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Occupant {
    Person(TokenHash),
    Bot(Bot),
}

impl Player {
    pub(super) fn person(
        mark: Mark,
        name: &Name,
        token: &Token,
        seen_at: Option<Timestamp>,
    ) -> Self {
        let occupant = Occupant::Person(token.hash());
        Self {
            mark,
            name: name.or_default_for(mark),
            wins: 0,
            has_left: false,
            occupant,
            time_used: SignedDuration::ZERO,
            seen_at,
        }
    }

    pub(super) fn bot(mark: Mark, bot: Bot) -> Self {
        let name = match bot {
            Bot::Level(level) => format!("Bot ({level})"),
            Bot::Skill(skill) => format!("Bot (skill {skill})"),
        };
        Self {
            mark,
            name,
            wins: 0,
            has_left: false,
            occupant: Occupant::Bot(bot),
            time_used: SignedDuration::ZERO,
            seen_at: None,
        }
    }
}

impl Occupant {
    pub fn bot(&self) -> Option<Bot> {
        match *self {
            Self::Person(_) => None,
            Self::Bot(bot) => Some(bot),
        }
    }
}
