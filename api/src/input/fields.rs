//! The fields of one request, from JSON, a form or a query.
//!
//! Reading stops at the first name that the request does not take, so the work grows only with
//! the length of the text.

use std::{borrow::Cow, fmt};

use percent_encoding::percent_decode_str;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::value::RawValue;

use super::{
    FileField, MAX_BODY_BYTES,
    refusals::{malformed, misspelt, too_large, unreadable, wrong_name},
    sent::Sent,
};
use crate::problem::{Code, Problem};

pub(super) struct Fields {
    /// The names that the request takes.
    names: &'static [&'static str],
    file: Option<FileField>,
    /// Each name is here at most once.
    values: Vec<(&'static str, Sent)>,
    /// The length of all values but a file. Parsed, they take many times as much.
    bytes: usize,
}

impl Fields {
    pub fn of<T: DeserializeOwned>(file: Option<FileField>) -> Self {
        Self { names: serde_introspect::<T>(), file, values: Vec::new(), bytes: 0 }
    }

    pub fn add_json(&mut self, text: &str) -> Result<(), Problem> {
        let Members(members) =
            serde_json::from_str(text).map_err(|error| no_object(text, error))?;
        for (name, json) in members {
            let name = self.own_name(&name)?;
            if self.file_named(name).is_none() || !json.get().starts_with('"') {
                self.count(json.get())?;
            }
            let value = serde_json::from_str(json.get())
                .map_err(|error| malformed(format_args!("in `{name}`, {error}")))?;
            self.insert(name, Sent::Json(value))?;
        }
        Ok(())
    }

    pub fn add_form(&mut self, form: &str) -> Result<(), Problem> {
        for pair in form.split('&') {
            self.add_pair(pair, |_| true)?;
        }
        Ok(())
    }

    /// Adds what has no value here yet, except a `secret`. Other names are ignored, but one of the
    /// request's own in another spelling is refused.
    pub fn add_query(&mut self, query: &str, secret: Option<&str>) -> Result<(), Problem> {
        if query.is_empty() {
            return Ok(());
        }
        let mut extra = Self { values: Vec::new(), bytes: 0, ..*self };
        let in_the_body: Vec<&str> = self
            .values
            .iter()
            .filter(|(_, sent)| !sent.is_absent())
            .map(|&(name, _)| name)
            .collect();
        let is_wanted = |name: &str| {
            Some(name) != secret && self.meant_by(name).is_some() && !in_the_body.contains(&name)
        };
        for pair in query.split('&') {
            extra.add_pair(pair, is_wanted)?;
        }
        for (name, value) in extra.values {
            self.values.retain(|&(absent, _)| absent != name);
            self.values.push((name, value));
        }
        Ok(())
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        let fields = MapDeserializer::new(self.values.iter().map(|(name, value)| (*name, value)));
        serde_path_to_error::deserialize(fields).map_err(|error| unreadable(error, self.names))
    }

    /// One `name=text` of a form or a query, if its name `is_wanted`.
    fn add_pair(&mut self, pair: &str, is_wanted: impl Fn(&str) -> bool) -> Result<(), Problem> {
        let Some((name, text)) = form_urlencoded::parse(pair.as_bytes()).next() else {
            return Ok(());
        };
        // Some libraries send the items of a list with brackets after its name.
        let name = name.strip_suffix("[]").unwrap_or(&name);
        if !is_wanted(name) {
            return Ok(());
        }
        let name = self.own_name(name)?;
        if let Some(file) = self.file_named(name) {
            // As JSON, an empty file is still a file.
            return self.insert(name, Sent::Json(file_text(file, pair, text)?.into()));
        }
        self.count(&text)?;
        match self.values.iter_mut().find(|(earlier, _)| *earlier == name) {
            Some((_, Sent::Form(texts))) => texts.push(text.into()),
            _ => self.insert(name, Sent::Form(vec![text.into()]))?,
        }
        Ok(())
    }

    /// serde would refuse an unknown name too, but not say which is meant.
    fn own_name(&self, name: &str) -> Result<&'static str, Problem> {
        if let Some(own) = self.names.iter().find(|&&own| own == name) {
            return Ok(own);
        }
        Err(match self.meant_by(name) {
            Some(meant) => misspelt(name, meant),
            None => wrong_name("Unknown", name, self.names),
        })
    }

    fn file_named(&self, name: &str) -> Option<FileField> {
        self.file.filter(|file| file.name == name)
    }

    fn count(&mut self, text: &str) -> Result<(), Problem> {
        self.bytes += text.len();
        if self.bytes > MAX_BODY_BYTES { Err(too_large(MAX_BODY_BYTES, self.file)) } else { Ok(()) }
    }

    fn insert(&mut self, name: &'static str, value: Sent) -> Result<(), Problem> {
        if self.values.iter().any(|&(earlier, _)| earlier == name) {
            return Err(wrong_name("Repeated", name, self.names));
        }
        self.values.push((name, value));
        Ok(())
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

/// `curl --data-urlencode` sends a file's own bytes. If they are not UTF-8, its `text` has lost some.
fn file_text(file: FileField, pair: &str, text: Cow<str>) -> Result<String, Problem> {
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(text.into());
    }
    let escaped = pair.split_once('=').unwrap_or_default().1.replace('+', " ");
    (file.decode)(&Cow::from(percent_decode_str(&escaped)))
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
