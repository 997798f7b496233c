//! What a property's name and value stand for.

use std::fmt;

use crate::record::error::quoted;

/// No name in use is longer, even as older files spell it out.
const LONGEST_NAME: usize = 16;

/// One value under its name. A list such as `AB[aa][bb]` gives one of these for each item.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub name: &'a str,
    /// As it is written, with its escapes.
    pub value: &'a str,
}

impl Property<'_> {
    /// The name in capitals. Older files spell out `AB` as `AddBlack`, and people type `ab`.
    pub fn key(self) -> String {
        match self.name.len() {
            ..=2 => self.name.to_ascii_uppercase(),
            3..=LONGEST_NAME => self.name.chars().filter(char::is_ascii_uppercase).collect(),
            _ => String::new(),
        }
    }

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
        text.split_whitespace().collect::<Vec<_>>().join(" ")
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
