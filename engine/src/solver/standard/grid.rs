//! The lines of a board, laid out for quick lookup. Bit `i` of an `L` is line `i` of its rules.

use crate::{
    game::Rules,
    solver::bits::{Bits, Cells},
};

/// A byte for each cell; the compiler adds these sixteen at a time.
pub(super) type CellWeights = [u8; 48];

/// A line in tier `n` lacks `n + 1` marks.
pub(super) const TIERS: usize = 6;

/// The weight of a complete line. It halves with each mark that the line lacks.
pub(super) const COMPLETE: u32 = 1 << TIERS;

pub(super) fn weight(tier: usize) -> u32 {
    COMPLETE >> (tier + 1)
}

// The arrays are as long as the bit sets are wide, which spares the bounds checks.
pub(super) struct Grid<L> {
    pub rules: Rules,
    pub all_cells: Cells,
    pub all_lines: L,
    cells_of: [Cells; 128],
    through: [L; 64],
    weights: [[CellWeights; TIERS]; 128],
}

impl<L: Bits> Grid<L> {
    pub fn new(rules: Rules) -> Box<Self> {
        let mut grid = Box::new(Self {
            rules,
            all_cells: rules.cells().narrow(),
            all_lines: L::NONE,
            cells_of: [0; _],
            through: [L::NONE; _],
            weights: [[[0; _]; _]; _],
        });
        for (line, cells) in rules.lines().iter().map(|line| line.narrow()).enumerate() {
            grid.cells_of[line] = cells;
            grid.all_lines = grid.all_lines | L::only(line);
            for cell in cells.indexes() {
                grid.through[cell] = grid.through[cell] | L::only(line);
                for (tier, weights) in grid.weights[line].iter_mut().enumerate() {
                    weights[cell] = weight(tier) as u8;
                }
            }
        }
        grid
    }

    /// The lines that run through `cell`.
    pub fn through(&self, cell: usize) -> L {
        self.through[cell % 64]
    }

    /// The cells of each of `lines`.
    pub fn each(&self, lines: L) -> impl Iterator<Item = Cells> {
        lines.indexes().map(|line| self.cells_of[line])
    }

    /// The cells that lie on any of `lines`.
    pub fn cells(&self, lines: L) -> Cells {
        self.each(lines).fold(0, |all, cells| all | cells)
    }

    /// The weight that `line` has in `tier`, on each of its cells.
    pub fn weights(&self, line: usize, tier: usize) -> &CellWeights {
        &self.weights[line][tier]
    }
}
