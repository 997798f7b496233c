//! The set-up stones and the moves of a main line, as one list of moves. A cell is two letters, its
//! column and its row from `aa` at the top left.

use std::{cmp::Ordering, collections::BTreeSet};

use super::property::{Colour, Key, Property};
use crate::{
    game::{CellRef, Shape},
    record::RecordError,
};

/// On a board no larger than Go's, `tt` is a pass.
pub(super) const GO_SIDE: i64 = 19;

/// A row and a column, from 1.
type Point = (i64, i64);

#[derive(Default)]
pub(super) struct Stones {
    tt_is_a_pass: bool,
    black_set_up: BTreeSet<Point>,
    white_set_up: BTreeSet<Point>,
    /// How many set-up stones were named, repeats included. It bounds the work.
    named: usize,
    moves: Vec<(Colour, Point)>,
    /// How many of `moves` came as an opening.
    given_moves: usize,
    has_passed: bool,
    /// What `PL` has said since the last move.
    to_play: Option<Colour>,
}

impl Stones {
    pub fn on_a_board(longer_side: i64) -> Self {
        Self { tt_is_a_pass: longer_side <= GO_SIDE, ..Self::default() }
    }

    pub fn add(&mut self, property: Property) -> Result<(), RecordError> {
        let value = property.value.trim();
        match property.key {
            Key::Move(colour) => self.play(colour, value, property)?,
            Key::SetUp(colour) if !value.is_empty() => self.set_up(colour, property)?,
            Key::Clear if !value.is_empty() => return Err(RecordError::SetUp),
            Key::ToPlay if !value.is_empty() && !self.has_passed => {
                let no_player = || RecordError::damaged(format!("{property} names no player"));
                self.to_play = Some(Colour::named(value).ok_or_else(no_player)?);
            }
            Key::Opening => {
                let colours = [Colour::Black, Colour::White].into_iter().cycle();
                for (colour, cell) in colours.zip(value.split(',')) {
                    self.play(colour, cell.trim(), property)?;
                }
                self.given_moves = self.moves.len();
            }
            _ => {}
        }
        Ok(())
    }

    /// Some programs end a game with passes, which change nothing.
    fn play(&mut self, colour: Colour, cell: &str, source: Property) -> Result<(), RecordError> {
        if cell.is_empty() || cell == "tt" && self.tt_is_a_pass {
            self.has_passed = true;
            return Ok(());
        }
        if self.has_passed {
            return Err(RecordError::Pass(self.next_number()));
        }
        self.moves.push((colour, self.point(cell, source)?));
        self.to_play = None;
        Ok(())
    }

    /// The value is one cell, or a rectangle such as `aa:cb`.
    fn set_up(&mut self, colour: Colour, property: Property) -> Result<(), RecordError> {
        let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
        let (from_row, from_col) = self.point(from, property)?;
        let (to_row, to_col) = self.point(to, property)?;
        let stones = match colour {
            Colour::Black => &mut self.black_set_up,
            Colour::White => &mut self.white_set_up,
        };
        for row in from_row.min(to_row)..=from_row.max(to_row) {
            for col in from_col.min(to_col)..=from_col.max(to_col) {
                stones.insert((row, col));
                self.named += 1;
            }
        }
        if !self.moves.is_empty() || self.named > Shape::MAX_CELLS {
            return Err(RecordError::SetUp);
        }
        Ok(())
    }

    fn point(&self, cell: &str, source: Property) -> Result<Point, RecordError> {
        let &[col @ b'a'..=b'z', row @ b'a'..=b'z'] = cell.trim().as_bytes() else {
            let number = self.next_number();
            return Err(RecordError::damaged(format!("{source}, at move {number}, names no cell")));
        };
        Ok((i64::from(row - b'a') + 1, i64::from(col - b'a') + 1))
    }

    fn next_number(&self) -> usize {
        self.black_set_up.len() + self.white_set_up.len() + self.moves.len() + 1
    }

    /// How many stones were set up, or given as an opening.
    pub fn given(&self) -> usize {
        self.black_set_up.len() + self.white_set_up.len() + self.given_moves
    }

    pub fn opener(&self) -> Colour {
        let first_to_move = self.moves.first().map(|&(colour, _)| colour).or(self.to_play);
        match self.black_set_up.len().cmp(&self.white_set_up.len()) {
            Ordering::Greater => Colour::Black,
            Ordering::Less => Colour::White,
            Ordering::Equal => first_to_move.unwrap_or(Colour::Black),
        }
    }

    /// The set-up stones as if played in turns, and then the moves.
    pub fn in_turns(self) -> Result<Vec<CellRef>, RecordError> {
        let opener = self.opener();
        let (first, second) = match opener {
            Colour::Black => (self.black_set_up, self.white_set_up),
            Colour::White => (self.white_set_up, self.black_set_up),
        };
        if first.len() > second.len() + 1 {
            return Err(RecordError::SetUp);
        }
        let mut points = Vec::new();
        let mut replies = second.into_iter();
        for point in first {
            points.push(point);
            points.extend(replies.next());
        }
        let set_up = points.len();
        let check_turn = |colour, played: usize| {
            let turn = if played.is_multiple_of(2) { opener } else { opener.other() };
            if colour == turn {
                Ok(())
            } else if played == set_up {
                Err(RecordError::SetUp)
            } else {
                Err(RecordError::OutOfTurn(played + 1))
            }
        };
        for (colour, point) in self.moves {
            check_turn(colour, points.len())?;
            points.push(point);
        }
        if let Some(colour) = self.to_play {
            check_turn(colour, points.len())?;
        }
        Ok(points.into_iter().map(|(row, col)| CellRef::RowCol(row, col)).collect())
    }
}
