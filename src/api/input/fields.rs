use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use super::Field;
use crate::api::{Code, Problem};

const SHOWN_NAME_CHARS: usize = 64;

/// A request that is read from a JSON object or a query string.
pub(in crate::api) trait FromFields: Sized {
    fn from_fields(fields: Fields) -> Result<Self, Problem>;
}

/// Names and values as they were sent, repeats included.
#[derive(Default)]
pub(in crate::api) struct Fields(pub(super) Vec<(String, Value)>);

impl Fields {
    /// Hands out the fields that a route takes, and refuses any other and any repeat.
    pub fn exactly<const N: usize>(self, names: [&'static str; N]) -> Result<[Field; N], Problem> {
        let mut values = [const { None }; N];
        for (name, value) in self.0 {
            let fault = match names.iter().position(|&valid| valid == name) {
                Some(place) if values[place].replace(value).is_none() => continue,
                Some(_) => "Repeated",
                None => "Unknown",
            };
            let name: String = name.chars().take(SHOWN_NAME_CHARS).collect();
            let detail = format!(
                "{fault} field `{name}`; send each of these at most once: {}.",
                names.join(", ")
            );
            return Err(Problem::new(Code::InvalidRequest, detail).in_field(name));
        }
        Ok(std::array::from_fn(|place| Field::new(names[place], values[place].take())))
    }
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
