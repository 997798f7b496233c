use serde_json::Value;

use crate::api::{Code, Problem};
use tictactoe_engine::{Board, Level, Mark};

/// One field of a request. Each reader gives `None` if it is absent or null.
pub(in crate::api) struct Field {
    name: &'static str,
    value: Option<Value>,
}

type Read<T> = Result<Option<T>, Problem>;

impl Field {
    pub(super) fn new(name: &'static str, value: Option<Value>) -> Self {
        Self { name, value: value.filter(|value| !value.is_null()) }
    }

    /// Takes `5`, `5.0` and `"5"`.
    pub fn integer(&self) -> Read<i64> {
        self.integer_as("a whole number", Some)
    }

    pub fn integer_as<T>(&self, expected: &str, convert: impl FnOnce(i64) -> Option<T>) -> Read<T> {
        self.read(expected, |value| convert(whole_number(value)?))
    }

    pub fn text_as<T>(&self, expected: &str, convert: impl FnOnce(&str) -> Option<T>) -> Read<T> {
        self.read(expected, |value| convert(value.as_str()?))
    }

    pub fn cells(&self) -> Read<Vec<i64>> {
        self.read("an array of cell numbers, such as [5, 1]", |value| {
            value.as_array()?.iter().map(whole_number).collect()
        })
    }

    pub fn seed(&self) -> Read<u32> {
        self.integer_as("a whole number from 0 to 4294967295", |seed| seed.try_into().ok())
    }

    pub fn mark(&self) -> Read<Mark> {
        self.text_as("the letter X or the letter O", |text| text.parse().ok())
    }

    pub fn level(&self) -> Read<Level> {
        self.text_as("a level; the levels are easy, medium, classic and hard", |text| {
            text.parse().ok()
        })
    }

    pub fn board(&self) -> Read<Board> {
        let expected = "a string such as \"XO--X---O\", an array of cells or an array of rows";
        let written =
            self.read(expected, |value| (value.is_string() || value.is_array()).then_some(value))?;
        Ok(written.map(Board::from_json).transpose()?)
    }

    fn read<'a, T>(
        &'a self,
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Read<T> {
        let refusal = || {
            let detail = format!("`{}` must be {expected}.", self.name);
            Problem::new(Code::InvalidRequest, detail).in_field(self.name)
        };
        self.value.as_ref().map(|value| convert(value).ok_or_else(refusal)).transpose()
    }
}

/// A number beyond `i64` comes out as its nearest end, which is just as far out of any range.
fn whole_number(value: &Value) -> Option<i64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok()?,
        _ => value.as_f64()?,
    };
    (number.fract() == 0.0).then_some(number as i64)
}
