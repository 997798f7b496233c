//! The lines of a board, laid out for quick lookup.

use std::sync::LazyLock;

use crate::game::{Cell, CellSet, Rules};

/// Bit `i` stands for line `i` of [`Rules::lines`]. No board has more than 48.
pub(super) type LineSet = u64;

/// A byte for each cell; the compiler adds these sixteen at a time.
pub(super) type CellWeights = [u8; 32];

/// A line in tier `n` lacks `n + 1` marks.
pub(super) const TIERS: usize = 5;

/// The weight of a complete line. It halves with each mark that the line lacks.
pub(super) const COMPLETE: u32 = 1 << TIERS;

pub(super) fn weight(tier: usize) -> u32 {
    COMPLETE >> (tier + 1)
}

pub(super) fn line_indexes(mut lines: LineSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let line = (lines != 0).then(|| lines.trailing_zeros() as usize)?;
        lines &= lines - 1;
        Some(line)
    })
}

// The arrays are as long as the bit sets are wide, which spares the bounds checks.
pub(super) struct Grid {
    pub rules: Rules,
    cells_of: [CellSet; 64],
    through: [LineSet; 32],
    weights: [[CellWeights; TIERS]; 64],
}

impl Grid {
    pub fn of(rules: Rules) -> &'static Self {
        static GRIDS: LazyLock<Vec<Grid>> =
            LazyLock::new(|| Rules::ALL.iter().copied().map(Grid::new).collect());
        &GRIDS[rules.ordinal()]
    }

    fn new(rules: Rules) -> Self {
        let mut grid = Self {
            rules,
            cells_of: [CellSet::EMPTY; 64],
            through: [0; 32],
            weights: [[[0; 32]; TIERS]; 64],
        };
        for (line, &cells) in rules.lines().iter().enumerate() {
            grid.cells_of[line] = cells;
            for cell in cells.iter() {
                grid.through[cell.index()] |= 1 << line;
                for (tier, weights) in grid.weights[line].iter_mut().enumerate() {
                    weights[cell.index()] = weight(tier) as u8;
                }
            }
        }
        grid
    }

    /// The lines that run through `cell`.
    pub fn through(&self, cell: Cell) -> LineSet {
        self.through[cell.index()]
    }

    /// The cells of each of `lines`.
    pub fn each(&self, lines: LineSet) -> impl Iterator<Item = CellSet> {
        line_indexes(lines).map(|line| self.cells_of[line])
    }

    /// The cells that lie on any of `lines`.
    pub fn cells(&self, lines: LineSet) -> CellSet {
        self.each(lines).collect()
    }

    /// The weight that `line` has in `tier`, on each of its cells.
    pub fn weights(&self, line: usize, tier: usize) -> &CellWeights {
        &self.weights[line][tier]
    }
}
