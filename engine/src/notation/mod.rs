//! Boards as people write them: `layout` finds the cells, and `symbols` says what they hold.

mod layout;
mod symbols;

use std::str::FromStr;

use serde_json::Value;

use crate::game::Board;
use symbols::Symbol;

/// Why a board cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// It is neither a string nor an array.
    #[error("a board is a string such as \"XO--X---O\", an array of cells or an array of rows")]
    NotABoard,
    /// It has this many cells, which make no board.
    #[error("found {0} cells, but a board has 9, 16 or 25")]
    CellCount(usize),
    /// It has this many rows, which make no board.
    #[error("found {0} rows, but a board has 3, 4 or 5")]
    RowCount(usize),
    /// A row is not as long as there are rows.
    #[error("row {row} has {cells} cells, but each of {rows} rows needs {rows}")]
    RowLength {
        /// The row at fault, from 1.
        row: usize,
        /// How many cells it has.
        cells: usize,
        /// How many rows there are.
        rows: usize,
    },
    /// A cell holds something that is neither a mark nor a way to write an empty cell.
    #[error("{0} is no mark; write X, O, or - for an empty cell")]
    UnknownSymbol(String),
    /// Empty cells are written in these two ways, so one of them may be meant as something else.
    #[error("both {0} and {1} would stand for an empty cell; write all empty cells the same way")]
    MixedBlanks(String, String),
    /// Spaces may be empty cells or separators, and neither reading gives a board.
    #[error("spaces could be empty cells or separators here; write every cell, with - if empty")]
    AmbiguousSpaces,
    /// The digit zero stands among letters.
    #[error("the digit 0 could be the letter O or an empty cell; write O, or - if empty")]
    ZeroAmongLetters,
    /// A number among letters is not the number of its cell.
    #[error("{0} is not its cell's number; beside X and O, a number only labels an empty cell")]
    StrayNumber(i64),
    /// A board of numbers does not keep to one convention.
    #[error("a board of numbers has 1 for X, either 2 or -1 for O, and 0 for an empty cell")]
    MixedNumbers,
}

/// Reads cells in a row or in rows, with or without separators, or the board's own picture.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim_start_matches('\u{feff}');
        // A query string can carry an array only as text.
        if let Ok(array @ Value::Array(_)) = serde_json::from_str(text) {
            return Self::from_json(&array);
        }
        layout::read_text(text)
    }
}

impl Board {
    /// Reads a string, an array of cells, or an array of rows that are strings or arrays.
    pub fn from_json(value: &Value) -> Result<Self, ParseBoardError> {
        let items = match value {
            Value::String(text) => return text.parse(),
            Value::Array(items) => items,
            _ => return Err(ParseBoardError::NotABoard),
        };
        let cells = |items: &[Value]| items.iter().map(Symbol::from_json).collect();
        let is_row = |item: &Value| item.is_array() || item.is_string();
        if !layout::is_size(items.len()) && items.iter().any(Value::is_array) {
            return Err(ParseBoardError::RowCount(items.len()));
        }
        if !layout::is_size(items.len()) || !items.iter().all(is_row) {
            let flat: Vec<Symbol> = cells(items)?;
            return symbols::interpret(&flat);
        }
        layout::read_rows(items.iter().map(|row| match row {
            Value::Array(row) => cells(row),
            _ => layout::split_row(row.as_str().unwrap_or_default(), items.len()),
        }))
    }
}
