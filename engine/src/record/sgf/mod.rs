//! The Smart Game Format, in which five in a row is game 4.

mod main_line;
mod property;
mod stones;
mod tokens;
mod write;

use super::{Record, RecordError, Rule, error::quoted};
use crate::game::Variant;
use main_line::MainLine;
pub(super) use main_line::{games, start_of_a_game};
use property::Property;
use stones::{GO_SIDE, Stones};

const FIVE_IN_A_ROW: &str = "4";
const GO: &str = "1";
const USUAL_SIDE: i64 = 15;

pub(super) fn read(line: &MainLine) -> Result<Record, RecordError> {
    if let Some(text) = line.stray {
        return Err(RecordError::damaged(format!("\"{}\" is out of place", quoted(text))));
    }
    let mut header = Header::default();
    for &property in &line.properties {
        header.add(property)?;
    }
    let (width, height) = header.size()?;
    let mut stones = Stones::on_a_board(width.max(height));
    for &property in &line.properties {
        stones.add(property)?;
    }
    Ok(Record { width, height, rule: header.rule(), moves: stones.in_turns()? })
}

/// What holds for the whole game. It belongs in the root, but counts anywhere on the main line.
#[derive(Default)]
struct Header<'a> {
    game: Option<Property<'a>>,
    size: Option<Property<'a>>,
    rule: Option<Property<'a>>,
}

impl<'a> Header<'a> {
    fn add(&mut self, property: Property<'a>) -> Result<(), RecordError> {
        if property.has_swallowed_another() {
            return Err(RecordError::damaged(format!(
                "{property} runs on past its bracket, so CA does not name the charset that it has"
            )));
        }
        match property.key().as_str() {
            "GM" => set_once(&mut self.game, property),
            "SZ" => set_once(&mut self.size, property),
            "RU" if !property.value.trim().is_empty() => set_once(&mut self.rule, property),
            _ => Ok(()),
        }
    }

    fn size(&self) -> Result<(i64, i64), RecordError> {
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

    fn rule(&self) -> Rule {
        if let Some(game) = self.game.filter(|game| game.value.trim() != FIVE_IN_A_ROW) {
            return Rule::Other(game.to_string());
        }
        let Some(rule) = self.rule else { return Rule::Ours(Variant::Standard) };
        // The numbers are those of Gomocup's protocol, whose "standard" is exactly five.
        match rule.text().to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "0" | "freestyle" | "gomoku" => Rule::Ours(Variant::Standard),
            "1" | "standard" | "exactfive" | "exactlyfive" => Rule::Ours(Variant::ExactFive),
            "9" | "caro" => Rule::Ours(Variant::Caro),
            _ => Rule::Other(rule.to_string()),
        }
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
