//! What a property's name and value stand for.

use std::fmt;

use crate::record::{error::quoted, info::on_one_line};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The oldest files count the players.
    pub fn named(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "b" | "black" | "1" => Some(Self::Black),
            "w" | "white" | "2" => Some(Self::White),
            _ => None,
        }
    }
}

/// The properties that are read.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Move(Colour),
    SetUp(Colour),
    Clear,
    ToPlay,
    /// The first stones of a game in Gomoku Quest, with commas between them.
    Opening,
    Game,
    Size,
    Rule,
    FirstMark,
    Player(Colour),
    Result,
    Date,
    Other,
}

impl Key {
    /// Older files spell out `AB` as `AddBlack`, and people type `ab`.
    pub fn named(name: &str) -> Self {
        let capitals = match name.len() {
            ..=2 => name.to_ascii_uppercase(),
            3.. => name.chars().filter(char::is_ascii_uppercase).collect(),
        };
        match capitals.as_str() {
            // Gomoku Quest has names of its own for the stones that are chosen after its opening.
            "B" | "QSLB" => Self::Move(Colour::Black),
            "W" | "QSLW" => Self::Move(Colour::White),
            "AB" => Self::SetUp(Colour::Black),
            "AW" => Self::SetUp(Colour::White),
            "AE" => Self::Clear,
            "PL" => Self::ToPlay,
            "QPR" => Self::Opening,
            "GM" => Self::Game,
            "SZ" => Self::Size,
            "RU" => Self::Rule,
            "FIRST" => Self::FirstMark,
            "PB" => Self::Player(Colour::Black),
            "PW" => Self::Player(Colour::White),
            "RE" => Self::Result,
            "DT" => Self::Date,
            _ => Self::Other,
        }
    }
}

/// One value under its name. A list such as `AB[aa][bb]` gives one of these for each item.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub key: Key,
    /// The name and the value as they are written.
    pub name: &'a str,
    pub value: &'a str,
}

impl Property<'_> {
    /// The value on one line, without its escapes.
    pub fn text(self) -> String {
        let mut text = String::new();
        let mut chars = self.value.chars();
        while let Some(char) = chars.next() {
            match char {
                '\\' => text.extend(chars.next()),
                _ => text.push(char),
            }
        }
        on_one_line(&text)
    }

    /// Read in the wrong charset, a letter can eat the closing bracket or seem to escape it. The
    /// value then runs on into the next property.
    pub fn has_swallowed_another(self) -> bool {
        let Some((before, its_value)) = self.value.rsplit_once('[') else { return false };
        let before_its_name = before.trim_end_matches(|char: char| char.is_ascii_uppercase());
        let own = before_its_name.trim_end_matches([';', '(', ')', ' ', '\t', '\r', '\n']);
        let ends_in_a_letter = own.trim_end_matches("\\]").ends_with(|char: char| !char.is_ascii());
        ends_in_a_letter && before_its_name != before && !its_value.contains(']')
    }
}

/// For a refusal.
impl fmt::Display for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", quoted(self.name), quoted(self.value))
    }
}
