//! Boards as people write them.
//!
//! One text follows one convention. Every convention is tried on the whole of it, and the text is
//! read if those that fit agree.

mod convention;
mod coordinates;
mod error;
mod lines;
mod list;
mod not_boards;
mod reading;
mod readings;
mod rows;
mod symbols;

use std::str::FromStr;

use serde_json::Value;

use crate::game::{Board, Shape};
pub use error::ParseBoardError;
pub use reading::Reading;
use readings::Readings;
use rows::{Cells, Row};
use symbols::{Symbol, Written};

/// How our own picture of renju shows a forbidden cell, and how the line below it begins.
pub(crate) const FORBIDDEN: char = '!';
pub(crate) const FORBIDDEN_LEGEND: &str = "A mark on a ! is a foul for";

// Every convention is tried, so these bound the work. Boards up to 25×25 are told what is wrong.
const MAX_CHARS: usize = 6000;
const MAX_LINES: usize = 64;
const MAX_ROW: usize = 25;
const MAX_CELLS: usize = MAX_ROW * MAX_ROW;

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
    ///
    /// # Errors
    ///
    /// If the text reads as no board, or as two.
    pub fn read(text: &str, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        Ok(read_string(text, shape)?.board)
    }

    /// Reads a string, an array of cells, or an array of rows that are strings or arrays.
    ///
    /// # Errors
    ///
    /// As [`Board::read`].
    pub fn read_json(value: &Value, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        Ok(Reading::of(value, shape)?.board)
    }
}

impl Reading {
    /// Reads what [`Board::read_json`] reads.
    ///
    /// # Errors
    ///
    /// As [`Board::read`].
    pub fn of(value: &Value, shape: Option<Shape>) -> Result<Self, ParseBoardError> {
        match value {
            Value::String(text) => read_string(text, shape),
            Value::Array(items) => read_array(items, shape),
            _ => Err(ParseBoardError::NotABoard),
        }
    }
}

fn read_string(text: &str, shape: Option<Shape>) -> Result<Reading, ParseBoardError> {
    let text = symbols::plain(lines::unfenced(text.trim_start_matches('\u{feff}')));
    if text.chars().count() > MAX_CHARS {
        return Err(not_boards::refusal(&text).unwrap_or(ParseBoardError::TooLarge));
    }
    let text = match text.split_once(FORBIDDEN_LEGEND) {
        Some((picture, _)) => picture.replace(FORBIDDEN, "."),
        None => text,
    };
    let reading = match list::parse(&text) {
        Some(Value::String(line)) => read_drawing(&line, shape),
        Some(list) => Reading::of(&list, shape),
        None => read_drawing(&text, shape),
    };
    reading.map_err(|error| not_boards::refusal(&text).unwrap_or(error))
}

fn read_array(items: &[Value], shape: Option<Shape>) -> Result<Reading, ParseBoardError> {
    let is_too_long = |item: &Value| item.as_array().is_some_and(|row| row.len() > MAX_ROW);
    if items.len() > MAX_CELLS || items.iter().any(is_too_long) {
        return Err(ParseBoardError::TooLarge);
    }
    let texts: Vec<_> = items.iter().map(|item| item.as_str().map(symbols::plain)).collect();
    if texts.iter().flatten().map(|text| text.chars().count()).sum::<usize>() > MAX_CHARS {
        return Err(ParseBoardError::TooLarge);
    }
    let cells: Vec<_> = items.iter().map(Symbol::from_json).collect();
    if are_too_many_rows(&cells) {
        return Err(ParseBoardError::TooLarge);
    }
    let rows = items.iter().zip(&texts).map(|(item, text)| match item {
        Value::Array(row) => {
            Some(Row::Cells(Cells::new(row.iter().map(Symbol::from_json).collect())))
        }
        _ => text.as_deref().map(Row::of_text),
    });
    let mut readings = Readings::new(shape);
    if let Some(rows) = rows.collect::<Option<Vec<_>>>() {
        readings.try_rows(&Vec::from_iter(&rows));
    }
    readings.try_cells(&cells, || false);
    readings.verdict()
}

fn read_drawing(text: &str, shape: Option<Shape>) -> Result<Reading, ParseBoardError> {
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(MAX_CELLS + 1).collect();
    let mut readings = Readings::new(shape);
    try_drawing(&mut readings, &lines);
    // Coordinates come last, because a board of numbers can look as if it had some.
    if !readings.has_a_board()
        && let Some(rows) = coordinates::without_coordinates(&lines)
    {
        readings = Readings::new(shape);
        try_drawing(&mut readings, &rows);
    }
    if !readings.has_a_board() {
        let cells: Vec<_> = lines.iter().map(|line| Symbol::from_text(line)).collect();
        if are_too_many_rows(&cells) {
            return Err(ParseBoardError::TooLarge);
        }
    }
    readings.verdict()
}

/// More pieces than a drawing has lines are fine only as single cells.
fn are_too_many_rows(pieces: &[Written]) -> bool {
    let cells = pieces.iter().filter(|piece| piece.is_ok()).count();
    pieces.len() > MAX_LINES && 2 * cells <= pieces.len()
}

fn try_drawing(readings: &mut Readings, lines: &[&str]) {
    let rows: Vec<_> = lines.iter().copied().map(Row::of_text).collect();
    let whole = Vec::from_iter(0..lines.len());
    let others = lines::of_markdown(lines).into_iter().chain(lines::only_barred(lines));
    for drawing in [whole].into_iter().chain(others) {
        match drawing[..] {
            [line] => readings.try_line(lines[line]),
            _ => readings.try_pieces(&Vec::from_iter(drawing.iter().map(|&line| &rows[line]))),
        }
    }
}
