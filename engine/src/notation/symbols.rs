//! Says what the cells of a written board hold.

use serde_json::Value;

use super::{Board, ParseBoardError};
use crate::game::{Cell, Mark};

/// What is written in one cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Letter(Mark),
    /// One way to write an empty cell, by the name that an error gives it.
    Blank(&'static str),
    /// A mark or an empty cell, depending on the rest of the board.
    Number {
        value: i64,
        in_text: bool,
    },
}

impl Symbol {
    pub(super) fn from_text(text: &str) -> Result<Self, ParseBoardError> {
        Ok(match text.trim() {
            "" if text.is_empty() => Self::Blank("an empty string"),
            "" => Self::Blank("a space"),
            "-" => Self::Blank("\"-\""),
            "." => Self::Blank("\".\""),
            "_" => Self::Blank("\"_\""),
            word => match (word.parse(), word.parse()) {
                (Ok(mark), _) => Self::Letter(mark),
                (_, Ok(value)) => Self::Number { value, in_text: true },
                _ => return Err(unknown(&Value::from(word))),
            },
        })
    }

    pub(super) fn from_json(value: &Value) -> Result<Self, ParseBoardError> {
        match (value, value.as_f64()) {
            (Value::Null, _) => Ok(Self::Blank("null")),
            (Value::String(text), _) => Self::from_text(text),
            (_, Some(number)) if number.fract() == 0.0 => {
                Ok(Self::Number { value: number as i64, in_text: false })
            }
            _ => Err(unknown(value)),
        }
    }

    fn number(self) -> Option<i64> {
        match self {
            Self::Number { value, .. } => Some(value),
            Self::Letter(_) | Self::Blank(_) => None,
        }
    }
}

fn unknown(value: &Value) -> ParseBoardError {
    const SHOWN_CHARS: usize = 24;
    ParseBoardError::UnknownSymbol(value.to_string().chars().take(SHOWN_CHARS).collect())
}

pub(super) fn interpret(cells: &[Symbol]) -> Result<Board, ParseBoardError> {
    let size = (3..=5u8)
        .find(|size| usize::from(size * size) == cells.len())
        .ok_or(ParseBoardError::CellCount(cells.len()))?;
    let numbers = Numbers::of(cells)?;
    let mut board = Board::empty(size);
    let mut blank_seen = None;
    for (index, &symbol) in (0..).zip(cells) {
        match numbers.resolve(symbol)? {
            Content::Mark(mark) => board = board.with(mark, Cell(index)),
            Content::Empty(way) => match blank_seen.replace(way) {
                Some(other) if other != way => {
                    return Err(ParseBoardError::MixedBlanks(other.into(), way.into()));
                }
                _ => {}
            },
        }
    }
    Ok(board)
}

enum Content {
    Mark(Mark),
    Empty(&'static str),
}

/// What numbers mean on one board.
#[derive(Clone, Copy)]
enum Numbers {
    /// Each labels the empty cell that it stands in.
    Labels,
    /// The board has letters, so only a zero that cannot be a mistyped O has a meaning.
    ZeroOnly,
    /// 0 is empty, 1 is X, and this one is O.
    Marks { o: i64 },
}

impl Numbers {
    fn of(cells: &[Symbol]) -> Result<Self, ParseBoardError> {
        let labels_from = |first: i64| {
            (first..).zip(cells).all(|(label, cell)| cell.number().is_none_or(|n| n == label))
        };
        let labelled = labels_from(1) || labels_from(0);
        let has = |value| cells.iter().any(|cell| cell.number() == Some(value));
        let has_letters = cells.iter().any(|cell| matches!(cell, Symbol::Letter(_)));
        let all_numbers = cells.iter().all(|cell| cell.number().is_some());
        match (has(2), has(-1)) {
            _ if labelled && (has_letters || all_numbers) => Ok(Self::Labels),
            _ if has_letters => Ok(Self::ZeroOnly),
            (true, true) => Err(ParseBoardError::MixedNumbers),
            (true, false) => Ok(Self::Marks { o: 2 }),
            (false, _) => Ok(Self::Marks { o: -1 }),
        }
    }

    fn resolve(self, symbol: Symbol) -> Result<Content, ParseBoardError> {
        let (value, in_text) = match symbol {
            Symbol::Letter(mark) => return Ok(Content::Mark(mark)),
            Symbol::Blank(way) => return Ok(Content::Empty(way)),
            Symbol::Number { value, in_text } => (value, in_text),
        };
        match (self, value) {
            (Self::Labels, _) => Ok(Content::Empty("the cell's number")),
            (Self::ZeroOnly, 0) if in_text => Err(ParseBoardError::ZeroAmongLetters),
            (_, 0) => Ok(Content::Empty("0")),
            (Self::ZeroOnly, _) => Err(ParseBoardError::StrayNumber(value)),
            (Self::Marks { .. }, 1) => Ok(Content::Mark(Mark::X)),
            (Self::Marks { o }, _) if value == o => Ok(Content::Mark(Mark::O)),
            (Self::Marks { .. }, _) => Err(ParseBoardError::MixedNumbers),
        }
    }
}
