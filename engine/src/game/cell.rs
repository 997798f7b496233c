use std::{
    fmt,
    ops::{BitAnd, BitOr, Sub},
};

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

/// A set of cells. It serialises as their numbers, ascending.
///
/// Bit `i` stands for the cell of index `i`, so rows are `size` bits wide:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// 6 7 8
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(pub(crate) u32);

impl CellSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// How many cells it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// The lowest-numbered cell.
    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    /// The cells, ascending.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }

    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl<T: Into<CellSet>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<T: Into<CellSet>> BitOr<T> for CellSet {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<CellSet>> Sub<T> for CellSet {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

#[cfg(feature = "serde")]
impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
