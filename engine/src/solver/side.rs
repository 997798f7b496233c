//! A player as the search sees it: which lines it can still complete, and how soon.

use super::grid::{CellWeights, Grid, LineSet, TIERS, line_indexes, weight};
use crate::game::{Cell, CellSet};

/// One player's marks, and the lines that are open for it, kept up to date move by move.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub marks: CellSet,
    /// `tiers[n]` holds the open lines that lack `n + 1` marks.
    tiers: [LineSet; TIERS],
}

/// How close a side is to a line.
pub(super) struct Potential {
    /// The sum of the weights of its open lines.
    pub total: u32,
    by_cell: CellWeights,
}

impl Potential {
    /// The part of the total that runs through `cell`.
    pub fn at(&self, cell: Cell) -> u32 {
        self.by_cell[cell.index()].into()
    }
}

impl Side {
    /// A side with `marks`, in a position where nobody has a line yet.
    pub fn new(grid: &Grid, marks: CellSet, opposing: CellSet) -> Self {
        let mut tiers = [0; TIERS];
        tiers[usize::from(grid.rules.win_length()) - 1] = (1 << grid.rules.lines().len()) - 1;
        let empty = Self { marks: CellSet::EMPTY, tiers };
        let blocked = opposing.iter().fold(empty, |side, cell| side.blocked(grid, cell));
        marks.iter().fold(blocked, |side, cell| side.taking(grid, cell))
    }

    /// This side after it takes `cell`.
    pub fn taking(&self, grid: &Grid, cell: Cell) -> Self {
        let through = grid.through(cell);
        let tiers = std::array::from_fn(|tier| {
            let promoted = self.tiers.get(tier + 1).map_or(0, |lines| lines & through);
            self.tiers[tier] & !through | promoted
        });
        Self { marks: self.marks | cell, tiers }
    }

    /// This side after its opponent takes `cell`.
    pub fn blocked(&self, grid: &Grid, cell: Cell) -> Self {
        let through = grid.through(cell);
        Self { marks: self.marks, tiers: self.tiers.map(|lines| lines & !through) }
    }

    /// The open lines that `moves` more marks could complete.
    pub fn within(&self, moves: u8) -> LineSet {
        self.tiers.iter().take(moves.into()).fold(0, |all, lines| all | lines)
    }

    pub fn open_lines(&self) -> LineSet {
        self.within(TIERS as u8)
    }

    pub fn can_win_now(&self) -> bool {
        self.tiers[0] != 0
    }

    /// The cells that complete a line.
    pub fn wins(&self, grid: &Grid) -> CellSet {
        grid.cells(self.tiers[0]) - self.marks
    }

    /// The cells after which one more would complete a line.
    pub fn threats(&self, grid: &Grid) -> CellSet {
        grid.cells(self.tiers[1]) - self.marks
    }

    /// For each cell that makes two threats at once: that cell and the ones that would then win.
    pub fn forks(&self, grid: &Grid) -> impl Iterator<Item = CellSet> {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for line in grid.each(self.tiers[1]) {
            twice = twice | once & line;
            once = once | line;
        }
        (twice - self.marks).iter().filter_map(|cell| {
            let fork = grid.cells(self.tiers[1] & grid.through(cell)) - self.marks;
            // Overlapping lines can share their last free cell, and one mark blocks them both.
            (fork - cell).has_several().then_some(fork)
        })
    }

    pub fn can_fork(&self, grid: &Grid) -> bool {
        self.forks(grid).next().is_some()
    }

    /// The potential of the lines that `moves` more marks could complete.
    pub fn potential(&self, grid: &Grid, moves: u8) -> Potential {
        let (mut total, mut by_cell) = (0, CellWeights::default());
        for (tier, &lines) in self.tiers.iter().enumerate().take(moves.into()) {
            for line in line_indexes(lines) {
                let weights = grid.weights(line, tier);
                total += weight(tier);
                // At most 12 lines meet in a cell and none weighs over 16, so a byte holds it.
                by_cell = std::array::from_fn(|cell| by_cell[cell] + weights[cell]);
            }
        }
        Potential { total, by_cell }
    }
}
