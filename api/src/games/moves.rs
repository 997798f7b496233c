//! The ways in which a request names a move, or a list of them.

use serde::Deserialize;
use serde_json::Value;
use tictactoe_engine::{CellRef, Game};

use crate::{
    input::{OneOrMany, whole_number},
    problem::{Code, Problem},
};

/// A number that counts along the board.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Place(pub i64);

impl TryFrom<Value> for Place {
    type Error = &'static str;

    /// Says why a way to name a cell that is common elsewhere cannot be read here.
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        whole_number(&value).map(Self).ok_or_else(|| {
            let text = value.as_str().map_or("", str::trim);
            let digits = text.trim_matches(|c: char| c.is_ascii_alphabetic());
            if value.as_array().is_some_and(|pair| pair.len() == 2) || text.contains(',') {
                "a [row, col] pair may count from 0 or from 1, so send `row` and `col`, or in `moves` (row - 1) × width + col, with both from 1 at the top left"
            } else if digits.len() + 1 == text.len() && digits.parse::<u8>().is_ok() {
                "sources differ on which part of a name like b2 is the row; if it is the number, as in our pictures, send it as `label` or in `labels`"
            } else {
                "send a whole number"
            }
        })
    }
}

/// Cells as pictures print them: one string such as `h8i9i7`, or an array of such.
#[derive(Deserialize)]
#[serde(try_from = "OneOrMany")]
pub struct Labels(Vec<CellRef>);

impl TryFrom<OneOrMany> for Labels {
    type Error = &'static str;

    fn try_from(OneOrMany(value): OneOrMany) -> Result<Self, Self::Error> {
        let texts = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        let labels: Option<Vec<_>> =
            texts.iter().map(|text| CellRef::from_labels(text.as_str()?)).collect();
        Ok(Self(
            labels
                .ok_or("a label is a column's letter and then a row's number, such as h8")?
                .concat(),
        ))
    }
}

/// The cell, which must be named in exactly one way.
pub fn named_cell(places: [Option<Place>; 4], label: Option<&Labels>) -> Result<CellRef, Problem> {
    const WAYS: &str = "`cell`, `index`, `label`, or `row` and `col`";
    match (places.map(|place| place.map(|place| place.0)), label.map(|label| &label.0[..])) {
        ([Some(cell), None, None, None], None) => Ok(CellRef::Number(cell)),
        ([None, Some(index), None, None], None) => Ok(CellRef::Index(index)),
        ([None, None, Some(row), Some(col)], None) => Ok(CellRef::RowCol(row, col)),
        ([None, None, None, None], Some(&[label])) => Ok(label),
        ([None, None, None, None], Some(_)) => {
            Err(Problem::invalid("label", "Send one `label`, such as h8."))
        }
        ([None, None, Some(_), None], None) => {
            Err(Problem::invalid("col", "Send `col` with `row`."))
        }
        ([None, None, None, Some(_)], None) => {
            Err(Problem::invalid("row", "Send `row` with `col`."))
        }
        ([None, None, None, None], None) => {
            Err(Problem::invalid("cell", format!("Name the move by {WAYS}.")))
        }
        _ => Err(Problem::new(
            Code::InvalidRequest,
            format!("Name the move in only one way: {WAYS}."),
        )),
    }
}

/// Moves to play in order, and the field that they came in.
pub struct MoveList {
    pub field: &'static str,
    pub was_sent: bool,
    cells: Vec<CellRef>,
}

impl MoveList {
    pub fn new(
        moves: Option<&[Place]>,
        indexes: Option<&[Place]>,
        labels: Option<&Labels>,
    ) -> Result<Self, Problem> {
        let all = |places: &[Place], name: fn(i64) -> CellRef| {
            places.iter().map(|place| name(place.0)).collect()
        };
        let (field, cells) = match (moves, indexes, labels) {
            (moves, None, None) => ("moves", all(moves.unwrap_or(&[]), CellRef::Number)),
            (None, Some(indexes), None) => ("indexes", all(indexes, CellRef::Index)),
            (None, None, Some(labels)) => ("labels", labels.0.clone()),
            (.., labels) => {
                let field = if labels.is_some() { "labels" } else { "indexes" };
                return Err(Problem::invalid(
                    field,
                    "Send only one of `moves`, `indexes` and `labels`.",
                ));
            }
        };
        let was_sent = moves.is_some() || indexes.is_some() || labels.is_some();
        Ok(Self { field, was_sent, cells })
    }

    pub fn play(&self, start: Game) -> Result<Game, Problem> {
        (1..).zip(&self.cells).try_fold(start, |game, (nth, &cell)| {
            game.play(cell).map_err(|error| {
                let advice = self.advice(&game, &self.cells[nth - 1..]);
                let detail =
                    format!("Entry {nth} of `{}` cannot be played: {error}.{advice}", self.field);
                Problem::new(Problem::from(error).code, detail).in_field(self.field)
            })
        })
    }

    /// For a `game` in which the first of the `later` moves cannot be played.
    fn advice(&self, game: &Game, later: &[CellRef]) -> String {
        if self.cells.contains(&CellRef::Number(0)) {
            return " To count from 0, send `indexes`.".to_owned();
        }
        if let Some(foul) = game.position().foul() {
            return format!(" The move before it is {foul}, which loses in renju.");
        }
        match game.variant_that_goes_on(later) {
            Some(variant) => format!(" To play them all, send `variant`: `{variant}`."),
            None => String::new(),
        }
    }
}
