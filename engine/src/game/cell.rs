use std::fmt;

#[cfg(feature = "serde")]
use serde::{Serialize, Serializer};

/// One square of a board. It prints and serialises as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// Counts from 1, left to right and top to bottom.
    pub fn number(self) -> u16 {
        self.0 + 1
    }

    /// Counts from 0, in the same order.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.number())
    }
}

/// A cell as a player names it, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellRef {
    /// By its number, from 1.
    Number(i64),
    /// By its index, from 0.
    Index(i64),
    /// By its row and column, both from 1.
    RowCol(i64, i64),
    /// By its column's letter and its row's number, from `a1` at the top left.
    Label(char, i64),
}

impl CellRef {
    /// Reads labels in any case, as in `h8i9i7`, `h8 i9, i7` or `1. h8 i9 2. i7`, if the text holds
    /// nothing else.
    pub fn from_labels(text: &str) -> Option<Vec<Self>> {
        let is_move_number = |word: &&str| {
            word.strip_suffix('.').is_some_and(|digits| digits.parse::<u16>().is_ok())
        };
        let mut labels = Vec::new();
        for mut word in text
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !is_move_number(word))
        {
            while !word.is_empty() {
                let rest = word.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
                let (digits, rest) =
                    rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
                labels.push(Self::Label(
                    word.chars().next()?.to_ascii_lowercase(),
                    digits.parse().ok()?,
                ));
                word = rest;
            }
        }
        Some(labels)
    }
}

impl From<i64> for CellRef {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<Cell> for CellRef {
    fn from(cell: Cell) -> Self {
        Self::Number(cell.number().into())
    }
}

impl fmt::Display for CellRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "cell {number}"),
            Self::Index(index) => write!(f, "index {index}"),
            Self::RowCol(row, col) => write!(f, "row {row}, col {col}"),
            Self::Label(letter, row) => write!(f, "label {letter}{row}"),
        }
    }
}
