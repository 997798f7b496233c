//! What never changes about the cells of a board: their lines, neighbours and distances.

use crate::game::{Cell, CellSet, DIRECTIONS, Shape};

/// An array by cell has so many places, which spares it the bounds checks. See [`slot`].
pub(crate) const SLOTS: usize = Shape::MAX_CELLS.next_power_of_two();
/// Where a line's first cell lies in its word, so that every span around a cell fits.
const MARGIN: u8 = Shape::MAX_SIDE + 1;
/// With rows this far apart, the difference of two points tells both their rows and their columns.
const STRIDE: usize = 2 * Shape::MAX_SIDE as usize;
/// An *offset* is that difference, modulo this.
pub(crate) const OFFSETS: usize = (STRIDE * STRIDE).next_power_of_two();

#[derive(Clone, Copy, Default)]
pub(crate) struct CellGeometry {
    pub place: (u8, u8),
    /// The row times [`STRIDE`], plus the column.
    pub point: u16,
    /// For each direction: which line it lies on, and at which bit.
    pub lines: [(u8, u8); 4],
}

impl CellGeometry {
    pub fn new(shape: Shape, cell: Cell) -> Self {
        let (row, col) = shape.place(cell);
        let lines = [
            (row, col),
            (32 + col, row),
            (64 + Shape::MAX_SIDE + col - row, row),
            (128 + row + col, row),
        ];
        Self {
            place: (row, col),
            point: u16::from(row) * STRIDE as u16 + u16::from(col),
            lines: lines.map(|(line, at)| (line, MARGIN + at)),
        }
    }
}

pub(crate) fn slot(cell: Cell) -> usize {
    cell.index() % SLOTS
}

/// How many rows and how many columns lie between two cells with this `offset`.
pub(crate) fn distances(offset: usize) -> (usize, usize) {
    let half = STRIDE / 2;
    let from_corner = (offset + half * STRIDE + half) % OFFSETS;
    ((from_corner / STRIDE).abs_diff(half), (from_corner % STRIDE).abs_diff(half))
}

/// Up to three steps along a line, or a knight's move.
pub(crate) fn around(shape: Shape, cell: Cell) -> CellSet {
    let arms = DIRECTIONS.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]);
    let leaps = [1, -1].into_iter().flat_map(|sign| [(sign, 2), (sign, -2), (2, sign), (-2, sign)]);
    let mut cells = CellSet::EMPTY;
    arms.flat_map(|step| shape.ray(cell, step).take(3)).for_each(|near| cells.toggle(near));
    leaps.flat_map(|step| shape.ray(cell, step).take(1)).for_each(|near| cells.toggle(near));
    cells
}
