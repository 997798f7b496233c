//! A player as the search sees it: which lines it can still complete, and how soon.

use super::grid::{CellWeights, Grid, TIERS, weight};
use crate::solver::bits::{Bits, Cells};

/// One player's marks, and the lines that are open for it, kept up to date move by move.
#[derive(Clone, Copy)]
pub(super) struct Side<L> {
    pub marks: Cells,
    /// `tiers[n]` holds the open lines that lack `n + 1` marks.
    tiers: [L; TIERS],
}

/// How close a side is to a line.
pub(super) struct Potential {
    /// The sum of the weights of its open lines.
    pub total: u32,
    by_cell: CellWeights,
}

impl Potential {
    /// The part of the total that runs through `cell`.
    pub fn at(&self, cell: usize) -> u32 {
        self.by_cell[cell].into()
    }
}

impl<L: Bits> Side<L> {
    /// A side with `marks`, in a position where nobody has a line yet.
    pub fn new(grid: &Grid<L>, marks: Cells, opposing: Cells) -> Self {
        let mut tiers = [L::NONE; TIERS];
        tiers[usize::from(grid.rules.win_length()) - 1] = grid.all_lines;
        let empty = Self { marks: 0, tiers };
        let blocked = opposing.indexes().fold(empty, |side, cell| side.blocked(grid, cell));
        marks.indexes().fold(blocked, |side, cell| side.taking(grid, cell))
    }

    /// This side after it takes `cell`.
    pub fn taking(&self, grid: &Grid<L>, cell: usize) -> Self {
        let through = grid.through(cell);
        let tiers = std::array::from_fn(|tier| {
            let promoted = self.tiers.get(tier + 1).map_or(L::NONE, |&lines| lines & through);
            self.tiers[tier] & !through | promoted
        });
        Self { marks: self.marks | 1 << cell, tiers }
    }

    /// This side after its opponent takes `cell`.
    pub fn blocked(&self, grid: &Grid<L>, cell: usize) -> Self {
        let through = grid.through(cell);
        Self { marks: self.marks, tiers: self.tiers.map(|lines| lines & !through) }
    }

    /// The open lines that `moves` more marks could complete.
    pub fn within(&self, moves: u8) -> L {
        self.tiers.iter().take(moves.into()).fold(L::NONE, |all, &lines| all | lines)
    }

    pub fn open_lines(&self) -> L {
        self.within(TIERS as u8)
    }

    pub fn can_win_now(&self) -> bool {
        self.tiers[0] != L::NONE
    }

    /// The cells that complete a line.
    pub fn wins(&self, grid: &Grid<L>) -> Cells {
        grid.cells(self.tiers[0]) & !self.marks
    }

    /// The cells after which one more would complete a line.
    pub fn threats(&self, grid: &Grid<L>) -> Cells {
        grid.cells(self.tiers[1]) & !self.marks
    }

    /// Where the opponent must block once this side has taken one of its [`Self::threats`].
    pub fn block_of(&self, grid: &Grid<L>, threat: usize) -> usize {
        (grid.cells(self.tiers[1] & grid.through(threat)) & !(self.marks | 1 << threat))
            .trailing_zeros() as usize
    }

    /// For each cell that makes two threats at once: that cell and the ones that would then win.
    pub fn forks(&self, grid: &Grid<L>) -> impl Iterator<Item = Cells> {
        let mut once = 0;
        let mut twice = 0;
        for line in grid.each(self.tiers[1]) {
            twice |= once & line;
            once |= line;
        }
        (twice & !self.marks).indexes().filter_map(|cell| {
            let fork = grid.cells(self.tiers[1] & grid.through(cell)) & !self.marks;
            // Overlapping lines can share their last free cell, and one mark blocks them both.
            (fork & !(1 << cell)).has_several().then_some(fork)
        })
    }

    pub fn can_fork(&self, grid: &Grid<L>) -> bool {
        self.forks(grid).next().is_some()
    }

    /// The potential of the lines that `moves` more marks could complete, with no win in hand.
    pub fn potential(&self, grid: &Grid<L>, moves: u8) -> Potential {
        let (mut total, mut by_cell): (u32, CellWeights) = (0, [0; _]);
        for (tier, &lines) in self.tiers.iter().enumerate().take(moves.into()) {
            for line in lines.indexes() {
                let weights = grid.weights(line, tier);
                total += weight(tier);
                // At most 12 lines meet in a cell and none weighs over 16, so a byte holds it.
                by_cell = std::array::from_fn(|cell| by_cell[cell] + weights[cell]);
            }
        }
        Potential { total, by_cell }
    }
}
