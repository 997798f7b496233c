//! Finds the games of a file in one pass, and keeps only the main line of each. No tree is built,
//! so a file may be nested to any depth.

use super::{
    property::Property,
    tokens::{Token, Tokens},
};
use crate::record::RecordError;

/// The first variation at every branch: all that comes before the game's first closing bracket.
#[derive(Default)]
pub(in crate::record) struct MainLine<'a> {
    pub(super) properties: Vec<Property<'a>>,
    /// The text from the first thing that is out of place. It matters only if this game is read.
    pub(super) stray: Option<&'a str>,
}

/// Notes may stand before, between and after the games.
pub(in crate::record) fn games(mut text: &str) -> Result<Vec<MainLine<'_>>, RecordError> {
    let mut games = Vec::new();
    loop {
        let (notes, rest) = text.split_at(start_of_a_game(text).unwrap_or(text.len()));
        if notes.contains(";B[") || notes.contains(";W[") {
            return Err(RecordError::damaged("it has moves outside the brackets of a game"));
        }
        if rest.is_empty() {
            return Ok(games);
        }
        let mut tokens = Tokens::new(rest);
        games.push(main_line(&mut tokens)?);
        text = tokens.rest();
    }
}

pub(in crate::record) fn start_of_a_game(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(at, _)| at);
    brackets.find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Reads from a game's opening bracket to its closing one.
fn main_line<'a>(tokens: &mut Tokens<'a>) -> Result<MainLine<'a>, RecordError> {
    let mut line = MainLine::default();
    let mut open_brackets = 0_usize;
    let mut has_ended = false;
    let mut follows_a_variation = false;
    loop {
        let text = tokens.rest();
        let token = tokens
            .next()
            .ok_or_else(|| RecordError::damaged("it ends before its closing bracket"))?;
        match token {
            Token::Open => open_brackets += 1,
            Token::Close if open_brackets == 1 => return Ok(line),
            Token::Close => {
                open_brackets -= 1;
                has_ended = true;
            }
            // Its writer may have meant it as the main line, and the variation as an aside.
            Token::Node if follows_a_variation => line.stray = line.stray.or(Some(text)),
            Token::Property(property) if !has_ended => line.properties.push(property),
            Token::Stray(text) if !has_ended => line.stray = line.stray.or(Some(text)),
            Token::Node | Token::Property(_) | Token::Stray(_) => {}
        }
        follows_a_variation = matches!(token, Token::Close);
    }
}
