//! The pieces of an SGF game. Nothing else in the engine decides where one begins or ends.

use super::property::{Key, Property};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
    /// The text from a sign that has no place in the format.
    Stray(&'a str),
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The name that a further value would belong to.
    name: Option<(Key, &'a str)>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, name: None }
    }

    /// What has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// From the opening bracket. `None` if the text ends before the closing one.
    fn take_value(&mut self) -> Option<&'a str> {
        let mut is_escaped = false;
        for (at, byte) in self.rest.bytes().enumerate() {
            if byte == b']' && !is_escaped {
                return Some(&self.take(at + 1)[1..at]);
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        None
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let sign = start.chars().next()?;
        if sign.is_ascii_alphabetic() {
            let length = start.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let name = self.take(length);
            self.name = Some((Key::named(name), name));
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with('[') {
                return Some(Token::Stray(start));
            }
        }
        if self.rest.starts_with('[') {
            let value = self.take_value()?;
            return Some(match self.name {
                Some((key, name)) => Token::Property(Property { key, name, value }),
                None => Token::Stray(start),
            });
        }
        self.name = None;
        self.take(sign.len_utf8());
        Some(match sign {
            '(' => Token::Open,
            ')' => Token::Close,
            ';' => Token::Node,
            _ => Token::Stray(start),
        })
    }
}
