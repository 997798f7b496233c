use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::Value;

use crate::api::problem::Problem;

/// In a form these may be repeated, or have commas between their items.
const LISTS: [&str; 4] = ["moves", "indexes", "labels", "highlight"];
/// It is never read from a query, because addresses end up in logs.
const SECRET: &str = "token";

/// Names and values as they were sent, repeats included.
#[derive(Default)]
pub(super) struct Fields(Vec<(String, Value)>);

impl Fields {
    /// Reads a query or a form body. A field with no value counts as absent, as forms send it.
    pub fn from_form(text: &str) -> Self {
        let mut fields = Self::default();
        for (name, text) in form_urlencoded::parse(text.as_bytes()) {
            let list = name.trim_end_matches("[]");
            if text.is_empty() {
                fields.0.push((name.into(), Value::Null));
            } else if LISTS.contains(&list) {
                fields.extend_list(list, list_items(&text));
            } else {
                fields.0.push((name.into(), text.into()));
            }
        }
        fields
    }

    fn extend_list(&mut self, list: &str, items: Vec<Value>) {
        let same_name = self.0.iter_mut().filter(|(name, _)| name == list);
        match same_name.filter_map(|(_, value)| value.as_array_mut()).next() {
            Some(earlier) => earlier.extend(items),
            None => self.0.push((list.into(), items.into())),
        }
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
            if self.0[..nth].iter().any(|(earlier, _)| earlier == name) {
                return Err(refusal("Repeated", name, own));
            }
            if !own.contains(&name.as_str()) {
                return Err(match meant_by::<T>(name) {
                    Some(meant) => Problem::invalid(
                        shortened(name),
                        format!("Unknown field `{}`; write `{meant}`.", shortened(name)),
                    ),
                    None => refusal("Unknown", name, own),
                });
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

/// A JSON array, or items with commas or spaces between them.
fn list_items(text: &str) -> Vec<Value> {
    let words = text.split([',', ' ']).filter(|item| !item.is_empty());
    serde_json::from_str(text).unwrap_or_else(|_| words.map(Value::from).collect())
}

fn refusal(fault: &str, name: &str, valid: &[&str]) -> Problem {
    let name = shortened(name);
    let valid = valid.join(", ");
    Problem::invalid(
        name,
        format!("{fault} field `{name}`; send each of these at most once: {valid}."),
    )
}

fn shortened(name: &str) -> &str {
    const MOST_SHOWN_BYTES: usize = 64;
    &name[..name.floor_char_boundary(MOST_SHOWN_BYTES)]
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
