//! Boards as people write them.
//!
//! One text follows one convention. Every convention is tried on the whole of it, and the text is
//! read if those that fit agree.

mod convention;
mod error;
mod lines;
mod list;
mod readings;
mod symbols;

use std::str::FromStr;

use serde_json::Value;

use crate::game::{Board, Shape};
pub use error::ParseBoardError;
use readings::{Readings, Row};
use symbols::Symbol;

/// Reads a square board. See [`Board::read`].
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text, None)
    }
}

impl Board {
    /// Reads cells in a line or in rows, a printed list, a table or a drawing. The board is square
    /// unless its `shape` is given.
    pub fn read(text: &str, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        let text = symbols::plain(lines::unfenced(text.trim_start_matches('\u{feff}')));
        match list::parse(&text) {
            Some(Value::String(line)) => Self::read_text(&line, shape),
            Some(list) => Self::read_json(&list, shape),
            None => Self::read_text(&text, shape),
        }
    }

    /// Reads a square board. See [`Board::read_json`].
    pub fn from_json(value: &Value) -> Result<Self, ParseBoardError> {
        Self::read_json(value, None)
    }

    /// Reads a string, an array of cells, or an array of rows that are strings or arrays.
    pub fn read_json(value: &Value, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        let items = match value {
            Value::String(text) => return Self::read(text, shape),
            Value::Array(items) => items,
            _ => return Err(ParseBoardError::NotABoard),
        };
        let cells = |items: &[Value]| items.iter().map(Symbol::from_json).collect::<Vec<_>>();
        let row = |item: &Value| match item {
            Value::Array(row) => Some(Row::Cells(cells(row))),
            _ => item.as_str().map(|text| Row::Text(symbols::plain(text))),
        };
        let mut readings = Readings::new(shape);
        readings.try_cells(&cells(items));
        if let Some(rows) = items.iter().map(row).collect::<Option<Vec<_>>>() {
            readings.try_rows(&rows);
        }
        readings.verdict()
    }

    fn read_text(text: &str, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        let mut readings = Readings::new(shape);
        let lines: Vec<&str> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
        let mut drawings = lines::without_headings(&lines);
        drawings.extend(lines::only_barred(&lines));
        for drawing in [lines].into_iter().chain(drawings) {
            match drawing[..] {
                [line] => readings.try_line(line),
                _ => readings.try_pieces(&drawing),
            }
        }
        readings.verdict()
    }
}
