//! Finds the games in an SGF file and bounds their depth, before the parser sees any.
//!
//! The parser's trees are dropped by recursion, so a deep one would overflow the stack. It also
//! refuses the notes that people leave after a game.

use super::RecordError;

/// The most nodes and brackets along one line of play. A full board with a branch at every move has 800.
pub(super) const MAX_DEPTH: usize = 1000;

/// The text of each game, from its opening bracket to its closing one.
pub(super) fn games(mut text: &str) -> Result<Vec<&str>, RecordError> {
    let mut games = Vec::new();
    while let Some((_, rest)) = text.split_once('(') {
        let start = text.len() - rest.len() - 1;
        if !rest.trim_start().starts_with(';') {
            text = rest;
            continue;
        }
        let (game, later) = text[start..].split_at(length_of_the_game(&text[start..])?);
        games.push(game);
        text = later;
    }
    Ok(games)
}

fn length_of_the_game(text: &str) -> Result<usize, RecordError> {
    let mut depth = 0;
    // The depth at which each open bracket began.
    let mut branches = Vec::new();
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'[' => skip_value(&mut bytes),
            b';' => depth += 1,
            b'(' => {
                branches.push(depth);
                depth += 1;
            }
            b')' => {
                depth = branches.pop().unwrap_or(0);
                if branches.is_empty() {
                    return Ok(at + 1);
                }
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(RecordError::TooDeep);
        }
    }
    Err(RecordError::Damaged("it ends before its closing bracket".to_owned()))
}

fn skip_value(bytes: &mut impl Iterator<Item = (usize, u8)>) {
    while let Some((_, byte)) = bytes.next() {
        match byte {
            b']' => return,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
}
