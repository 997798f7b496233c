//! The fields of one request, from JSON, a form or a query.
//!
//! Reading stops at the first name that the request does not take, so the work grows only with
//! the length of the text.

use std::fmt;

use percent_encoding::percent_decode_str;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::{Value, value::RawValue};
use tictactoe_engine::Record;

use super::{
    MAX_BODY_BYTES, RECORD,
    refusals::{malformed, misspelt, too_large, unreadable, wrong_name},
};
use crate::api::problem::{Code, Problem};

/// In a form these may be repeated, or have commas between their items.
const LISTS: [&str; 4] = ["moves", "indexes", "labels", "highlight"];
/// It is never read from a query, because addresses end up in logs.
const SECRET: &str = "token";

pub(super) struct Fields {
    /// The names that the request takes.
    names: &'static [&'static str],
    /// Each name is here at most once.
    values: Vec<(&'static str, Value)>,
    /// The length of all values but a game file. Parsed, they take many times as much.
    bytes: usize,
}

impl Fields {
    pub fn of<T: DeserializeOwned>() -> Self {
        Self::taking(serde_introspect::<T>())
    }

    fn taking(names: &'static [&'static str]) -> Self {
        Self { names, values: Vec::new(), bytes: 0 }
    }

    pub fn add_json(&mut self, text: &str) -> Result<(), Problem> {
        let Members(members) =
            serde_json::from_str(text).map_err(|error| no_object(text, error))?;
        for (name, json) in members {
            let name = self.admit(&name, json.get())?;
            if name == RECORD && !json.get().starts_with('"') {
                self.count(json.get())?;
            }
            let value = serde_json::from_str(json.get())
                .map_err(|error| malformed(format_args!("in `{name}`, {error}")))?;
            self.insert(name, value)?;
        }
        Ok(())
    }

    pub fn add_form(&mut self, form: &str) -> Result<(), Problem> {
        for pair in form.split('&') {
            let Some((name, text)) = form_urlencoded::parse(pair.as_bytes()).next() else {
                continue;
            };
            // `curl --data-urlencode` sends a file's own bytes, which need not be UTF-8.
            if name == RECORD && text.contains(char::REPLACEMENT_CHARACTER) {
                let escaped = pair.split_once('=').unwrap_or_default().1.replace('+', " ");
                let file: Vec<u8> = percent_decode_str(&escaped).collect();
                self.add_text(RECORD, &Record::decode(&file)?)?;
            } else {
                self.add_text(without_brackets(&name), &text)?;
            }
        }
        Ok(())
    }

    /// Adds what has no value here yet. Other names are ignored, but one of the request's own in
    /// another spelling is refused.
    pub fn add_query(&mut self, query: &str) -> Result<(), Problem> {
        let mut extra = Self::taking(self.names);
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            let name = without_brackets(&name);
            if name != SECRET && self.meant_by(name).is_some() && !self.has_value(name) {
                extra.add_text(name, &text)?;
            }
        }
        for (name, value) in extra.values {
            self.values.retain(|&(null, _)| null != name);
            self.values.push((name, value));
        }
        Ok(())
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        let fields = MapDeserializer::new(self.values.iter().map(|(name, value)| (*name, value)));
        serde_path_to_error::deserialize(fields).map_err(unreadable)
    }

    /// A field with no value counts as absent, as forms send it. An empty file is still a file.
    fn add_text(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let name = self.admit(name, text)?;
        if text.is_empty() && name != RECORD {
            return self.insert(name, Value::Null);
        }
        if !LISTS.contains(&name) {
            return self.insert(name, text.into());
        }
        match self.values.iter_mut().find(|(earlier, _)| *earlier == name) {
            Some((_, Value::Array(items))) => items.extend(list_items(text)),
            _ => self.insert(name, list_items(text).into())?,
        }
        Ok(())
    }

    /// The request's own copy of `name`, if it takes that and has room for the value's `text`.
    /// serde would refuse an unknown name too, but not say which is meant.
    fn admit(&mut self, name: &str, text: &str) -> Result<&'static str, Problem> {
        let Some(&own) = self.names.iter().find(|&&own| own == name) else {
            return Err(match self.meant_by(name) {
                Some(meant) => misspelt(name, meant),
                None => wrong_name("Unknown", name, self.names),
            });
        };
        if own != RECORD {
            self.count(text)?;
        }
        Ok(own)
    }

    fn count(&mut self, text: &str) -> Result<(), Problem> {
        self.bytes += text.len();
        if self.bytes > MAX_BODY_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn insert(&mut self, name: &'static str, value: Value) -> Result<(), Problem> {
        if self.values.iter().any(|&(earlier, _)| earlier == name) {
            return Err(wrong_name("Repeated", name, self.names));
        }
        self.values.push((name, value));
        Ok(())
    }

    /// A null counts as absent.
    fn has_value(&self, name: &str) -> bool {
        self.values.iter().any(|(sent, value)| *sent == name && !value.is_null())
    }

    /// The field that has the letters of `name`, as `win_length` has those of `winLength`.
    fn meant_by(&self, name: &str) -> Option<&'static str> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            let letters = name.bytes().filter(|byte| !b"_- ".contains(byte));
            letters.map(|byte| byte.to_ascii_lowercase())
        }
        self.names.iter().copied().find(|own| letters(own).eq(letters(name)))
    }
}

/// Some libraries send the items of a list as `moves[]`.
fn without_brackets(name: &str) -> &str {
    name.strip_suffix("[]").filter(|list| LISTS.contains(list)).unwrap_or(name)
}

/// A JSON array, or items with commas or spaces between them.
fn list_items(text: &str) -> Vec<Value> {
    let words = text.split([',', ' ']).filter(|item| !item.is_empty());
    serde_json::from_str(text).unwrap_or_else(|_| words.map(Value::from).collect())
}

fn no_object(text: &str, error: serde_json::Error) -> Problem {
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) if error.is_data() => {
            Problem::new(Code::InvalidRequest, "The body must be a JSON object, in { and }.")
        }
        Ok(_) => malformed(error),
        Err(syntax) => malformed(syntax),
    }
}

/// The members of a JSON object, with their values still as text. A derived map would keep only
/// the last of a repeated name, and a derived struct would accept an array.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
