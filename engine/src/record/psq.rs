//! The format of Piskvork and Gomocup. It names no rule.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0    the width and the height, the players' levels, and who opened
//! 10,11,250                    a move: its column and row from 1, and its milliseconds
//! pbrain-one.exe               from the first line that is no move: names, a result, a league
//! ```

use super::{Record, RecordError, Rule, fits_a_file};
use crate::game::{CellRef, Game, Variant};

const HEADER: &str = "Piskvorky";

/// The text of each game, from behind its header's first word.
pub(super) fn games(text: &str) -> Vec<&str> {
    let Some(text) = text.strip_prefix(HEADER) else { return Vec::new() };
    let mut games = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(HEADER) {
        // A player's name may hold the word too.
        if text[..at].ends_with('\n') && size(&text[at + HEADER.len()..]).is_some() {
            games.push(&text[start..at]);
            start = at + HEADER.len();
        }
    }
    games.push(&text[start..]);
    games
}

pub(super) fn read(text: &str) -> Result<Record, RecordError> {
    let damaged = |cause: &str| RecordError::Damaged(cause.to_owned());
    let (width, height) =
        size(text).ok_or_else(|| damaged("its first line has no size such as 20x20"))?;
    let lines: Vec<&str> =
        text.split(['\r', '\n']).skip(1).filter(|line| !line.trim().is_empty()).collect();
    let moves: Vec<CellRef> = lines.iter().map_while(|line| place(line)).collect();
    if let [stray, next, ..] = lines[moves.len()..]
        && stray.contains(',')
        && place(next).is_some()
    {
        return Err(damaged(&format!(
            "move {} is not written as column,row,time",
            moves.len() + 1
        )));
    }
    Ok(Record { width, height, rule: Rule::Ours(Variant::Standard), moves })
}

fn size(text: &str) -> Option<(i64, i64)> {
    let (width, height) = text.split([',', '\r', '\n']).next()?.split_once('x')?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

fn place(line: &str) -> Option<CellRef> {
    let numbers: Option<Vec<i64>> =
        line.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers?[..] {
        [col, row] | [col, row, _] => Some(CellRef::RowCol(row, col)),
        _ => None,
    }
}

impl Game {
    /// The game as a PSQ file, if it is five in a row from the empty board. The file names no rule.
    pub fn psq(&self) -> Option<String> {
        if !fits_a_file(self) {
            return None;
        }
        let rules = self.position().rules();
        let mut text =
            format!("{HEADER} {}x{}, 0:0, 0\n", rules.shape().width, rules.shape().height);
        for &cell in self.moves() {
            let (row, col) = rules.row_col(cell);
            text += &format!("{col},{row},0\n");
        }
        Some(text + "-1\n")
    }
}
