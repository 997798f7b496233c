//! Values in the forms that people send them in. An error says what is due.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

/// Takes `5`, `5.0` and `"5"`. A number beyond `i64` comes out as its nearest end, which is just
/// as far out of any range.
pub fn whole_number(value: &Value) -> Option<i64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok()?,
        _ => value.as_f64()?,
    };
    (number.fract() == 0.0).then_some(number as i64)
}

/// A [`whole_number`] within bounds.
#[derive(Clone, Copy)]
pub struct Whole<const LEAST: i64 = { i64::MIN }, const MOST: i64 = { i64::MAX }>(pub i64);

impl<'de, const LEAST: i64, const MOST: i64> Deserialize<'de> for Whole<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = whole_number(&Value::deserialize(deserializer)?);
        number.filter(|number| (LEAST..=MOST).contains(number)).map(Self).ok_or_else(|| {
            D::Error::custom(match (LEAST, MOST) {
                (i64::MIN, _) => "send a whole number".to_owned(),
                (_, i64::MAX) => format!("send a whole number from {LEAST}"),
                _ => format!("send a whole number from {LEAST} to {MOST}"),
            })
        })
    }
}

/// Text that `T` reads, in any case or with spaces around if `T` allows that.
#[derive(Clone, Copy)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// Takes `true` and `"true"`, in any case, and `1`; and their opposites.
#[derive(Clone, Copy)]
pub struct Flag(pub bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let word = value.as_str().and_then(|text| text.trim().to_lowercase().parse().ok());
        match (value.as_bool().or(word), whole_number(&value)) {
            (Some(flag), _) => Ok(Self(flag)),
            (None, Some(number @ (0 | 1))) => Ok(Self(number == 1)),
            (None, _) => Err(D::Error::custom("send true or false")),
        }
    }
}
