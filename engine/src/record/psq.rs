//! The format of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0    the width and the height, the players' levels, and 1 if the second opened
//! 10,11,250                    a move: its column and row from 1, and its milliseconds
//! pbrain-one.exe               perhaps the two players
//! pbrain-two.exe               in our own files in quotes, if a name could be read as anything else
//! -1                           a number that closes the game
//! first=O                      in our own files, if O opened
//! 1,Standard1                  in Gomocup's: 1 if the opener won, 2 if the other did, and the league
//! ```

use super::{
    GameInfo, Record, RecordError, Rule, error::quoted, info::on_one_line, names_renju, rule_name,
};
use crate::game::{CellRef, Game, Mark, Variant};

const HEADER: &str = "Piskvorky";
const HEADER_PARTS: usize = 3;
/// The header tells which player opened, but not with which mark.
const O_OPENED: &str = "first=O";

pub(super) struct Lines<'a> {
    header: &'a str,
    /// Trimmed, and none is empty.
    rest: Vec<&'a str>,
}

pub(super) fn begins(file: &[u8]) -> bool {
    file.starts_with(HEADER.as_bytes())
}

/// Notes may stand above the first game.
pub(super) fn games(text: &str) -> Vec<Lines<'_>> {
    let mut games: Vec<Lines> = Vec::new();
    for line in text.split(['\r', '\n']) {
        let line = line.trim_start_matches('\u{feff}').trim();
        // A player's name may begin with the word too.
        if line.starts_with(HEADER) && (games.is_empty() || size(line).is_some()) {
            games.push(Lines { header: line, rest: Vec::new() });
        } else if let Some(game) = games.last_mut()
            && !line.is_empty()
        {
            game.rest.push(line);
        }
    }
    games
}

pub(super) fn read(lines: &Lines) -> Result<Record, RecordError> {
    let (width, height) = size(lines.header)
        .ok_or_else(|| RecordError::damaged("its first line has no size such as 20x20"))?;
    if lines.header.split(',').count() > HEADER_PARTS {
        return Err(RecordError::damaged(
            "its first line runs on, as if its line breaks were lost",
        ));
    }
    let moves: Vec<CellRef> = lines.rest.iter().map_while(|line| place(line)).collect();
    let tail = &lines.rest[moves.len()..];
    let names: Vec<&str> = tail.iter().copied().take_while(|line| !is_closing(line)).collect();
    if names.iter().any(|line| looks_like_a_move(line)) {
        let number = moves.len() + 1;
        return Err(RecordError::damaged(format!(
            "move {number} is not written as column,row,time"
        )));
    }
    let first = if tail.contains(&O_OPENED) { Mark::O } else { Mark::X };
    let mut info = GameInfo::default();
    if let [one, two] = names[..] {
        let second_opened = lines.header.split(',').nth(2).map(str::trim) == Some("1");
        let (opener, other) = if second_opened { (two, one) } else { (one, two) };
        info.set_name(first, unquoted(opener));
        info.set_name(first.opponent(), unquoted(other));
    }
    let mut rule = Rule::Ours(Variant::Standard);
    if let Some((winner, name)) = tail.iter().find_map(|line| league(line)) {
        rule = rule_of_league(name);
        info.winner = match winner {
            1 => Some(first),
            2 => Some(first.opponent()),
            _ => None,
        };
    }
    Ok(Record { width, height, rule, first, info, opening_moves: 0, moves })
}

/// The format has no escapes, so a name that could pass for a move or a keyword goes in quotes.
fn written_name(name: &str) -> String {
    let name = on_one_line(name);
    let is_plain =
        name.starts_with(char::is_alphabetic) && !name.starts_with(HEADER) && name != O_OPENED;
    if is_plain { name } else { format!("\"{name}\"") }
}

fn unquoted(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}

fn size(header: &str) -> Option<(i64, i64)> {
    let sides = header.strip_prefix(HEADER)?.split(',').next()?;
    let (width, height) = sides.split_once('x')?;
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

/// Whether the line comes after the moves and the names.
fn is_closing(line: &str) -> bool {
    line.parse::<i64>().is_ok() || league(line).is_some()
}

/// If only a damaged one, which would otherwise cut the game short.
fn looks_like_a_move(line: &str) -> bool {
    let after_a_number = line.trim_start_matches(|char: char| char.is_ascii_digit());
    let begins_with_a_number = after_a_number.len() < line.len();
    begins_with_a_number && after_a_number.starts_with([',', ';', ' ', '\t'])
}

/// The winner's number, and the league's name.
fn league(line: &str) -> Option<(i8, &str)> {
    let (winner, name) = line.split_once(',')?;
    let is_a_name = name.trim().starts_with(char::is_alphabetic) && !name.contains(',');
    Some((winner.trim().parse().ok()?, name)).filter(|_| is_a_name)
}

fn rule_of_league(name: &str) -> Rule {
    let lower_case = name.to_lowercase();
    let word = lower_case.trim().split(|char: char| !char.is_alphabetic()).next();
    match word.unwrap_or_default() {
        "freestyle" | "fastgame" => Rule::Ours(Variant::Standard),
        "standard" => Rule::Ours(Variant::ExactFive),
        "caro" => Rule::Ours(Variant::Caro),
        _ if names_renju(name) => Rule::Ours(Variant::Renju),
        _ => Rule::Other(format!("league \"{}\"", quoted(name))),
    }
}

impl Game {
    /// The game as a PSQ file, if it is five in a row from the empty board. A rule other than
    /// freestyle is named as Gomocup names its league.
    pub fn psq(&self) -> Option<String> {
        self.annotated_psq(&GameInfo::default())
    }

    /// The same with the names of `info`, which is all of it that the format holds.
    pub fn annotated_psq(&self, info: &GameInfo) -> Option<String> {
        let rule = rule_name(self)?;
        let rules = self.position().rules();
        let first = self.position().first();
        let mut text =
            format!("{HEADER} {}x{}, 0:0, 0\n", rules.shape().width, rules.shape().height);
        for &cell in self.moves() {
            let (row, col) = rules.row_col(cell);
            text += &format!("{col},{row},0\n");
        }
        let names = [first, first.opponent()].map(|mark| info.name_of(mark));
        if names != [None, None] {
            for name in names {
                text += &format!("{}\n", written_name(name.unwrap_or_default()));
            }
        }
        text += "-1\n";
        if first == Mark::O {
            text += &format!("{O_OPENED}\n");
        }
        if rules.variant() != Variant::Standard {
            let winner = match self.position().winner() {
                Some(winner) if winner == first => 1,
                Some(_) => 2,
                None => 0,
            };
            text += &format!("{winner},{rule}\n");
        }
        Some(text)
    }
}
