use std::fmt;

#[cfg(feature = "serde")]
use serde::{Serialize, Serializer};

/// One square of a board. It prints and serialises as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// Counts from 1, left to right and top to bottom.
    pub fn number(self) -> u8 {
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
        serializer.serialize_u8(self.number())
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
        }
    }
}
