//! A field's value as it was sent. A form has only texts, so the field's own type says whether they
//! are a list.

use serde::{
    Deserialize, Deserializer,
    de::{Error as _, IntoDeserializer, Visitor},
    forward_to_deserialize_any,
};
use serde_json::{Error, Value};

/// The error of a field that is no list, and was sent as one.
pub(super) const REPEATED: &str = "repeated";

pub(super) enum Sent {
    Json(Value),
    /// Each text that came under one name. An empty one counts as absent, as forms send it.
    Form(Vec<String>),
}

/// For a type that takes a list or a single value. From a form it gets a list.
#[derive(Deserialize)]
pub struct OneOrMany(pub Value);

impl Sent {
    pub fn is_absent(&self) -> bool {
        match self {
            Self::Json(value) => value.is_null(),
            Self::Form(texts) => texts.iter().all(String::is_empty),
        }
    }
}

/// Each text is a JSON array, or has commas or spaces between its items.
fn list(texts: &[String]) -> Value {
    let items = |text: &String| {
        let words = text.split([',', ' ']).filter(|item| !item.is_empty());
        serde_json::from_str::<Vec<Value>>(text)
            .unwrap_or_else(|_| words.map(Value::from).collect())
    };
    texts.iter().filter(|text| !text.is_empty()).flat_map(items).collect()
}

impl<'de> Deserializer<'de> for &'de Sent {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Sent::Json(value) => value.deserialize_any(visitor),
            Sent::Form(texts) => match &texts[..] {
                [text] => visitor.visit_borrowed_str(text),
                _ => Err(Error::custom(REPEATED)),
            },
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_absent() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Sent::Json(value) => value.deserialize_seq(visitor),
            Sent::Form(texts) => list(texts).deserialize_seq(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Sent::Form(texts) if name == "OneOrMany" => visitor.visit_newtype_struct(list(texts)),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for &'de Sent {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
