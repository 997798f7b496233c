use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Shape};

const WORDS: usize = Shape::MAX_CELLS.div_ceil(64);

/// A set of cells. It serialises as their numbers, ascending.
///
/// Bit `i` stands for the cell of index `i`, so rows are as many bits wide as the board:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// 6 7 8
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(pub(crate) [u64; WORDS]);

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// The cells whose index is below `count`.
    pub(crate) fn up_to(count: u16) -> Self {
        // Every request on a small board comes here, and a look-up is quicker than the shifts.
        static FIRST_CELLS: [CellSet; Shape::MAX_CELLS + 1] = {
            let mut sets = [CellSet::EMPTY; _];
            let mut index = 0;
            while index < Shape::MAX_CELLS {
                sets[index + 1] = sets[index];
                sets[index + 1].0[index / 64] |= 1 << (index % 64);
                index += 1;
            }
            sets
        };
        FIRST_CELLS[usize::from(count)]
    }

    pub(crate) fn from_narrow(bits: u64) -> Self {
        Self::from_wide(bits.into())
    }

    pub(crate) fn from_wide(bits: u128) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = bits as u64;
        set.0[1] = (bits >> 64) as u64;
        set
    }

    /// The first 64 cells, which are all that a solved board has.
    pub(crate) fn narrow(self) -> u64 {
        self.0[0]
    }

    /// How many cells it holds.
    pub fn len(self) -> usize {
        match self.0 {
            [narrow, rest @ ..] if rest.iter().fold(0, |any, word| any | word) == 0 => {
                narrow.count_ones() as usize
            }
            words => words.iter().map(|word| word.count_ones() as usize).sum(),
        }
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 == 1
    }

    /// The lowest-numbered cell.
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells, ascending.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = Cell(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(cell)
        })
    }

    pub(crate) fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.0 % 64);
    }

    /// With no branch, for a condition that is hard to predict.
    pub(crate) fn toggle_if(&mut self, cell: Cell, condition: bool) {
        self.0[cell.index() / 64] ^= u64::from(condition) << (cell.0 % 64);
    }

    /// The cell, if there is exactly one.
    pub(crate) fn only(self) -> Option<Cell> {
        if self.has_several() { None } else { self.first() }
    }

    pub(crate) fn has_several(self) -> bool {
        self.iter().nth(1).is_some()
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The cells that pass `test`.
    pub(crate) fn those(self, mut test: impl FnMut(Cell) -> bool) -> Self {
        self.iter().filter(|&cell| test(cell)).collect()
    }

    /// These cells, unless there are none.
    pub(crate) fn or(self, otherwise: Self) -> Self {
        if self.is_empty() { otherwise } else { self }
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| words(self.0[word], other.0[word])))
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell.index() / 64) << (cell.0 % 64)))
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
        self.combine(other.into(), |ours, theirs| ours | theirs)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }
}

impl<T: Into<CellSet>> Sub<T> for CellSet {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.combine(other.into(), |ours, theirs| ours & !theirs)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for CellSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
