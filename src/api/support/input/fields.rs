use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::Value;

use crate::api::problem::Problem;

/// In a form these may be repeated, or have commas between their items.
const LISTS: [&str; 3] = ["moves", "indexes", "labels"];
/// It is never read from a query, because addresses end up in logs.
const SECRET: &str = "token";

/// Names and values as they were sent, repeats included.
#[derive(Default)]
pub(super) struct Fields(Vec<(String, Value)>);

impl Fields {
    /// Reads a query or a form body. A field with no value counts as absent, as forms send it.
    pub fn from_form(text: &str) -> Self {
        let mut fields = Vec::new();
        let mut lists = LISTS.map(|name| (name, None));
        for (name, text) in form_urlencoded::parse(text.as_bytes()) {
            match lists.iter_mut().find(|(list, _)| *list == name.trim_end_matches("[]")) {
                Some((_, items)) if !text.is_empty() => {
                    let split = |_| {
                        text.split([',', ' '])
                            .filter(|item| !item.is_empty())
                            .map(Value::from)
                            .collect()
                    };
                    let more: Vec<Value> = serde_json::from_str(&text).unwrap_or_else(split);
                    items.get_or_insert_with(Vec::new).extend(more);
                }
                _ => fields.push((name.into(), Some(text).filter(|text| !text.is_empty()).into())),
            }
        }
        let sent = lists.into_iter().filter_map(|(name, items)| Some((name, items?)));
        fields.extend(sent.map(|(name, items)| (name.into(), items.into())));
        Self(fields)
    }

    /// Adds what `T` takes from a query, unless it has a value here already. Other names are ignored, but
    /// one of `T`'s own in another spelling is kept, to be refused.
    pub fn or_from_query<T: DeserializeOwned>(mut self, query: &str) -> Self {
        let is_meant = |name: &str| name != SECRET && meant_by::<T>(name).is_some();
        let mut extra = Self::from_form(query).0;
        extra.retain(|(name, _)| is_meant(name) && !self.has_value(name));
        self.0.retain(|(sent, _)| extra.iter().all(|(name, _)| name != sent));
        self.0.extend(extra);
        self
    }

    /// A null counts as absent.
    fn has_value(&self, name: &str) -> bool {
        self.0.iter().any(|(sent, value)| sent == name && !value.is_null())
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        // serde would refuse these too, but names neither a repeated field nor the valid ones.
        let own = serde_introspect::<T>();
        for (nth, (name, _)) in self.0.iter().enumerate() {
            let is_repeat = self.0[..nth].iter().any(|(earlier, _)| earlier == name);
            if is_repeat || !own.contains(&name.as_str()) {
                let fault = if is_repeat { "Repeated" } else { "Unknown" };
                let name = &name[..name.floor_char_boundary(64)];
                let detail = match meant_by::<T>(name).filter(|_| !is_repeat) {
                    Some(meant) => format!("Unknown field `{name}`; write `{meant}`."),
                    None => format!(
                        "{fault} field `{name}`; send each of these at most once: {}.",
                        own.join(", ")
                    ),
                };
                return Err(Problem::invalid(name, detail));
            }
        }
        let fields =
            MapDeserializer::new(self.0.iter().map(|(name, value)| (name.as_str(), value)));
        serde_path_to_error::deserialize(fields).map_err(|error| {
            let path = error.path().to_string();
            let field = path.split_once('[').map_or(&*path, |(field, _)| field);
            Problem::invalid(field, format!("`{path}` cannot be read: {}.", error.inner()))
        })
    }
}

/// The field of `T` that has the letters of `name`, as `win_length` has those of `winLength`.
fn meant_by<T: DeserializeOwned>(name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    serde_introspect::<T>().iter().copied().find(|own| letters(own).eq(letters(name)))
}

// A derived map would keep only the last of a repeated field, and a derived struct would accept
// an array.
impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
