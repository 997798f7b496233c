//! What a side would make on a cell in each direction, and where the other could spoil that.

use super::{PatternBoard, geometry::slot, pattern::Pattern};
use crate::game::{Cell, CellSet};

impl PatternBoard {
    /// Whether the side on turn, by taking `cell`, comes within a move of a four or better.
    pub fn prepares_a_four(&self, cell: Cell) -> bool {
        self.makes_at_least(cell, Pattern::BlockedThree)
    }

    /// Whether the side on turn makes such a pattern on `cell`, in any direction.
    pub fn makes_at_least(&self, cell: Cell, least: Pattern) -> bool {
        (0..4).any(|direction| self.pattern(self.mover, cell, direction) >= least as u16)
    }

    /// The free cells in reach of `cell`, in each direction in which `side` makes at least `least` there.
    pub fn cells_along(&self, side: usize, cell: Cell, least: Pattern) -> CellSet {
        let directions =
            (0..4).filter(|&direction| self.pattern(side, cell, direction) >= least as u16);
        directions
            .flat_map(|direction| self.free_neighbours(cell, direction))
            .map(|(near, _)| near)
            .collect()
    }

    pub(super) fn pattern(&self, side: usize, cell: Cell, direction: usize) -> u16 {
        (self.cell_patterns[slot(cell)].patterns >> (16 * side + 4 * direction) & 15) as u16
    }

    /// For each direction in which `side` makes at least `least` on `cell`, the other cells on
    /// which an opposing mark would make that less.
    pub fn spoilers(
        &self,
        side: usize,
        cell: Cell,
        least: Pattern,
    ) -> impl Iterator<Item = CellSet> {
        (0..4).filter_map(move |direction| {
            let (line, own_bit) = self.geometry[slot(cell)].lines[direction];
            let pattern = |added: u64| {
                let mut marks = self.lines[usize::from(line)];
                marks[!side & 1] |= added;
                self.reader.read(marks, own_bit) >> (4 * side) & 15
            };
            let spoilers = self
                .free_neighbours(cell, direction)
                .filter(|&(_, bit)| pattern(1 << bit) < pattern(0));
            (pattern(0) >= least as u8).then(|| spoilers.map(|(cell, _)| cell).collect())
        })
    }

    /// The cells that could stop the fork of `side` on `cell`; perhaps a few more.
    pub fn fork_cells(&self, side: usize, cell: Cell) -> CellSet {
        if self.has_far_defences {
            return self.spoilers(side, cell, Pattern::Four).collect::<CellSet>() | cell;
        }
        let makes_four = |cell: Cell, direction: usize| {
            self.pattern(side, cell, direction) >= Pattern::Four as u16
        };
        let along = |direction| {
            let neighbours = self.free_neighbours(cell, direction).map(|(neighbour, _)| neighbour);
            neighbours.filter(move |&neighbour| makes_four(neighbour, direction))
        };
        (0..4).filter(|&direction| makes_four(cell, direction)).flat_map(along).collect::<CellSet>()
            | cell
    }
}
