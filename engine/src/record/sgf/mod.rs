//! The Smart Game Format, in which five in a row is game 4.

mod charset;
mod header;
mod main_line;
mod property;
mod stones;
mod tokens;
mod write;

use super::{Record, RecordError, error::quoted};
pub(super) use charset::charset;
use header::Header;
use main_line::MainLine;
pub(super) use main_line::{games, start_of_a_game};
use property::Colour;
use stones::Stones;

pub(super) fn read(line: &MainLine) -> Result<Record, RecordError> {
    if let Some(text) = line.stray {
        return Err(RecordError::damaged(format!("\"{}\" is out of place", quoted(text))));
    }
    let mut header = Header::default();
    for &property in &line.properties {
        if property.has_swallowed_another() {
            return Err(RecordError::damaged(format!(
                "{property} runs on past its bracket, so CA does not name the charset that it has"
            )));
        }
        header.add(property)?;
    }
    let (width, height) = header.size()?;
    let mut stones = Stones::on_a_board(width.max(height));
    for &property in &line.properties {
        stones.add(property)?;
    }
    let first = header.first()?;
    let black = if stones.opener() == Colour::Black { first } else { first.opponent() };
    let info = header.info(black);
    let opening_moves = stones.given();
    Ok(Record {
        width,
        height,
        rule: header.rule(),
        first,
        info,
        opening_moves,
        moves: stones.in_turns()?,
    })
}
