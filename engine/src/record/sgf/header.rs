//! What holds for a whole game. It belongs in the root, but counts anywhere on the main line.

use super::{
    property::{Colour, Key, Property},
    stones::GO_SIDE,
};
use crate::{
    game::{Mark, Variant},
    record::{EndedBy, GameInfo, RecordError, Rule, names_renju},
};

const FIVE_IN_A_ROW: &str = "4";
const GO: &str = "1";
const USUAL_SIDE: i64 = 15;

#[derive(Default)]
pub(super) struct Header<'a> {
    game: Option<Property<'a>>,
    size: Option<Property<'a>>,
    rule: Option<Property<'a>>,
    first: Option<Property<'a>>,
    black_name: Option<Property<'a>>,
    white_name: Option<Property<'a>>,
    result: Option<Property<'a>>,
    date: Option<Property<'a>>,
}

impl<'a> Header<'a> {
    pub fn add(&mut self, property: Property<'a>) -> Result<(), RecordError> {
        match property.key {
            Key::Game => set_once(&mut self.game, property)?,
            Key::Size => set_once(&mut self.size, property)?,
            Key::Rule if !property.value.trim().is_empty() => set_once(&mut self.rule, property)?,
            Key::FirstMark => set_once(&mut self.first, property)?,
            Key::Player(Colour::Black) => self.black_name = Some(property),
            Key::Player(Colour::White) => self.white_name = Some(property),
            Key::Result => self.result = Some(property),
            Key::Date => self.date = Some(property),
            _ => {}
        }
        Ok(())
    }

    /// The width and the height.
    pub fn size(&self) -> Result<(i64, i64), RecordError> {
        let Some(size) = self.size else {
            let is_go = self.game.is_some_and(|game| game.value.trim() == GO);
            let side = if is_go { GO_SIDE } else { USUAL_SIDE };
            return Ok((side, side));
        };
        let (width, height) = size.value.split_once(':').unwrap_or((size.value, size.value));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok((width, height)),
            _ => Err(RecordError::damaged(format!("{size} is no size of a board"))),
        }
    }

    pub fn rule(&self) -> Rule {
        if let Some(game) = self.game.filter(|game| game.value.trim() != FIVE_IN_A_ROW) {
            return Rule::Other(game.to_string());
        }
        let Some(rule) = self.rule else { return Rule::Ours(Variant::Standard) };
        // The numbers are those of Gomocup's protocol, whose "standard" is exactly five.
        match rule.text().to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "0" | "freestyle" | "gomoku" => Rule::Ours(Variant::Standard),
            "1" | "standard" | "exactfive" | "exactlyfive" => Rule::Ours(Variant::ExactFive),
            "9" | "caro" => Rule::Ours(Variant::Caro),
            name if name == "4" || names_renju(&rule.text()) => Rule::Ours(Variant::Renju),
            _ => Rule::Other(rule.to_string()),
        }
    }

    /// The opener's mark. SGF knows only colours, so the property is our own.
    pub fn first(&self) -> Result<Mark, RecordError> {
        let Some(first) = self.first else { return Ok(Mark::X) };
        first.value.parse().map_err(|_| RecordError::damaged(format!("{first} names no mark")))
    }

    /// For a game in which Black has the mark `black`.
    pub fn info(&self, black: Mark) -> GameInfo {
        let text = |property: Option<Property>| property.map(Property::text).unwrap_or_default();
        let mut info = GameInfo::default();
        info.set_name(black, &text(self.black_name));
        info.set_name(black.opponent(), &text(self.white_name));
        info.date = Some(text(self.date)).filter(|date| !date.is_empty());

        let result = text(self.result).to_lowercase();
        let (winner, cause) = result.split_once('+').unwrap_or_default();
        info.winner = Colour::named(winner).map(|colour| match colour {
            Colour::Black => black,
            Colour::White => black.opponent(),
        });
        info.ended_by = match (info.winner, cause.trim()) {
            (Some(_), "r" | "resign" | "resignation") => Some(EndedBy::Resignation),
            (Some(_), "t" | "time" | "timeout") => Some(EndedBy::Timeout),
            (Some(_), "f" | "forfeit") => Some(EndedBy::Forfeit),
            (None, _) if result == "0" || result == "draw" => Some(EndedBy::Agreement),
            _ => None,
        };
        info
    }
}

fn set_once<'a>(slot: &mut Option<Property<'a>>, new: Property<'a>) -> Result<(), RecordError> {
    match slot.replace(new) {
        Some(old) if old.value.trim() != new.value.trim() => {
            Err(RecordError::damaged(format!("it has both {old} and {new}")))
        }
        _ => Ok(()),
    }
}
