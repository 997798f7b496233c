//! The geometry of a board, whatever is played on it.

use std::{fmt, ops::RangeInclusive};

use super::{Cell, CellRef, CellSet};

/// Across, down and the two diagonals, as steps down and to the right.
pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The width and the height of a board, each within [`Shape::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(crate) width: u8,
    pub(crate) height: u8,
}

impl Shape {
    /// The shortest side.
    pub const MIN_SIDE: u8 = 3;
    /// The longest side.
    pub const MAX_SIDE: u8 = 20;
    /// How long a side may be.
    pub const SIDES: RangeInclusive<u8> = Self::MIN_SIDE..=Self::MAX_SIDE;
    pub(crate) const MAX_CELLS: usize = (Self::MAX_SIDE as usize).pow(2);

    /// The shape, if both sides are within [`Self::SIDES`].
    pub fn new(width: i64, height: i64) -> Option<Self> {
        let side = |length| u8::try_from(length).ok().filter(|side| Self::SIDES.contains(side));
        Some(Self { width: side(width)?, height: side(height)? })
    }

    pub(crate) const fn square(side: u8) -> Self {
        Self { width: side, height: side }
    }

    /// Cells in a row.
    pub fn width(self) -> u8 {
        self.width
    }

    /// Cells in a column.
    pub fn height(self) -> u8 {
        self.height
    }

    pub(crate) fn area(self) -> u16 {
        u16::from(self.width) * u16::from(self.height)
    }

    pub(crate) fn longer_side(self) -> u8 {
        self.width.max(self.height)
    }

    pub(crate) fn cells(self) -> CellSet {
        CellSet::up_to(self.area())
    }

    /// The row and the column of `cell`, both from 0.
    pub(crate) fn place(self, cell: Cell) -> (u8, u8) {
        let width = u16::from(self.width);
        ((cell.0 / width) as u8, (cell.0 % width) as u8)
    }

    /// The cell in this row and column, both from 0 and on the board.
    pub(crate) fn at(self, row: u8, col: u8) -> Cell {
        Cell(u16::from(row) * u16::from(self.width) + u16::from(col))
    }

    pub(crate) fn middle(self) -> Cell {
        self.at(self.height / 2, self.width / 2)
    }

    /// The column's letter and the row's number, from `a1` at the top left.
    pub fn label(self, cell: Cell) -> String {
        let (row, col) = self.place(cell);
        format!("{}{}", char::from(b'a' + col), row + 1)
    }

    pub(crate) fn cell(self, named: CellRef) -> Option<Cell> {
        let within = |value, last: u16| (1..=last.into()).contains(&value);
        let number = match named {
            CellRef::Number(number) => number,
            CellRef::Index(index) => index.checked_add(1)?,
            CellRef::RowCol(row, col)
                if within(row, self.height.into()) && within(col, self.width.into()) =>
            {
                (row - 1) * i64::from(self.width) + col
            }
            CellRef::RowCol(..) => return None,
            CellRef::Label(letter, row) => {
                let col = i64::from(u32::from(letter.to_ascii_lowercase())) - i64::from(b'a') + 1;
                return self.cell(CellRef::RowCol(row, col));
            }
        };
        within(number, self.area()).then(|| Cell(number as u16 - 1))
    }

    /// The cells from the one after `from` to the edge.
    pub(crate) fn ray(self, from: Cell, (down, right): (i8, i8)) -> impl Iterator<Item = Cell> {
        let (mut row, mut col) = self.place(from);
        std::iter::from_fn(move || {
            row = row.wrapping_add_signed(down);
            col = col.wrapping_add_signed(right);
            (row < self.height && col < self.width).then(|| self.at(row, col))
        })
    }

    /// The cells that would lengthen a straight `line`, where the board has them.
    pub(crate) fn past_the_ends(self, line: CellSet) -> [Option<Cell>; 2] {
        let Some((first, last)) = line.first().zip(line.iter().last()) else { return [None; 2] };
        let from = self.place(first);
        let to = self.place(last);
        let down = to.0.cmp(&from.0) as i8;
        let right = to.1.cmp(&from.1) as i8;
        [self.ray(first, (-down, -right)).next(), self.ray(last, (down, right)).next()]
    }

    /// How many steps of a chess king lie between two cells.
    pub(crate) fn distance(self, a: Cell, b: Cell) -> u8 {
        let a = self.place(a);
        let b = self.place(b);
        a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
    }

    /// How many rotations and reflections map the board onto itself.
    pub(crate) fn symmetries(self) -> u8 {
        if self.width == self.height { 8 } else { 4 }
    }

    /// The three bits of `symmetry` flip the rows, flip the columns and swap the two.
    pub(crate) fn image(self, cells: CellSet, symmetry: u8) -> CellSet {
        cells.iter().map(|cell| self.moved(self.place(cell), symmetry)).collect()
    }

    /// Where each of the eight symmetries takes `cell`.
    pub(crate) fn images_of(self, cell: Cell) -> [Cell; 8] {
        let place = self.place(cell);
        std::array::from_fn(|symmetry| self.moved(place, symmetry as u8))
    }

    fn moved(self, (row, col): (u8, u8), symmetry: u8) -> Cell {
        let row = if symmetry & 1 == 0 { row } else { self.height - 1 - row };
        let col = if symmetry & 2 == 0 { col } else { self.width - 1 - col };
        if symmetry & 4 == 0 { self.at(row, col) } else { self.transposed().at(col, row) }
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

/// As in `7×6`, the width first.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
