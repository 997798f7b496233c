//! A move, and what the rules alone say of it.

use crate::game::{Cell, CellSet, Mark, Position};

/// Only in five in a row do players speak of open threes.
const FIVE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub before: Position,
    pub after: Position,
    pub mark: Mark,
    pub cell: Cell,
}

impl Move {
    /// `cell` must be legal.
    pub fn new(before: &Position, cell: Cell) -> Self {
        Self { before: *before, after: before.after(cell), mark: before.mover(), cell }
    }

    /// `cells`, played one after the other from `start`.
    pub fn sequence(start: Position, cells: &[Cell]) -> impl Iterator<Item = Self> {
        cells.iter().scan(start, |position, &cell| {
            let played = Self::new(position, cell);
            *position = played.after;
            Some(played)
        })
    }

    pub fn opponent(&self) -> Mark {
        self.mark.opponent()
    }

    /// The winning cells that the player now has.
    pub fn threats(&self) -> CellSet {
        self.after.wins_at_once(self.mark)
    }

    /// Those that the opponent has.
    pub fn dangers(&self) -> CellSet {
        self.after.wins_at_once(self.opponent())
    }

    /// In renju, the player's one winning cell, if the opponent's block there would be a foul.
    pub fn forbidden_block(&self) -> Option<Cell> {
        forbidden_block(&self.after)
    }

    pub fn threes_made(&self) -> Vec<CellSet> {
        self.made(open_threes)
    }

    pub fn threes_spoilt(&self) -> Vec<CellSet> {
        self.spoilt(open_threes)
    }

    pub fn twos_made(&self) -> Vec<CellSet> {
        self.made(open_twos)
    }

    pub fn twos_spoilt(&self) -> Vec<CellSet> {
        self.spoilt(open_twos)
    }

    /// The opponent's open twos that this move leaves, and the `other` would spoil.
    pub fn twos_left_for(&self, other: &Self) -> Vec<CellSet> {
        let spoilt = self.twos_spoilt();
        let mut left = other.twos_spoilt();
        left.retain(|two| !spoilt.contains(two));
        left
    }

    pub fn forking_runs_spoilt(&self) -> Vec<CellSet> {
        self.spoilt(forking_runs)
    }

    fn made(&self, runs: fn(&Position, Mark) -> Vec<CellSet>) -> Vec<CellSet> {
        let mut made = runs(&self.after, self.mark);
        made.retain(|run| run.contains(self.cell));
        made
    }

    fn spoilt(&self, runs: fn(&Position, Mark) -> Vec<CellSet>) -> Vec<CellSet> {
        let mut spoilt = runs(&self.before, self.opponent());
        if !spoilt.is_empty() {
            let left = runs(&self.after, self.opponent());
            spoilt.retain(|run| !left.contains(run));
        }
        spoilt
    }

    /// The marks that `side` had on each line through the cell that it could still fill.
    pub fn lines_of(&self, side: Mark) -> impl Iterator<Item = CellSet> {
        let own = self.before.board().cells_of(side);
        let cell = self.cell;
        let passes_through = move |lacking: CellSet| lacking.contains(cell);
        let lines = self.before.open_lines(side, passes_through);
        lines.map(move |line| line & own)
    }

    /// Those of them that `side` has begun.
    pub fn begun_lines_of(&self, side: Mark) -> impl Iterator<Item = CellSet> {
        self.lines_of(side).filter(|marks| !marks.is_empty())
    }

    /// How many lines it joins or spoils.
    pub fn begun_lines(&self) -> usize {
        self.begun_lines_of(self.mark).count() + self.begun_lines_of(self.opponent()).count()
    }

    /// How many lines pass through the cell on an empty board.
    pub fn all_lines(&self) -> usize {
        self.before.rules().lines().iter().filter(|line| line.contains(self.cell)).count()
    }
}

/// The same for the side that is on turn in `position`.
pub(super) fn forbidden_block(position: &Position) -> Option<Cell> {
    let fouls = position.fouls();
    if fouls.is_empty() {
        return None;
    }
    position.wins_at_once(position.mover().opponent()).only().filter(|&cell| fouls.contains(cell))
}

pub(super) fn open_threes(position: &Position, side: Mark) -> Vec<CellSet> {
    if position.rules().win_length() == FIVE { position.open_runs(side, 3) } else { Vec::new() }
}

/// Where a line is longer than five, two marks are too few to speak of.
fn open_twos(position: &Position, side: Mark) -> Vec<CellSet> {
    if position.rules().win_length() <= FIVE { position.open_runs(side, 2) } else { Vec::new() }
}

/// In misère, the free cells on which `side` would complete no line.
pub(super) fn safe_cells(position: &Position, side: Mark) -> CellSet {
    position.board().free() - position.gaps_of_lines_lacking(side, 1)
}

/// The runs that one more mark would leave with a winning cell at both ends.
pub(super) fn forking_runs(position: &Position, side: Mark) -> Vec<CellSet> {
    match position.rules().win_length() {
        4 => open_twos(position, side),
        _ => open_threes(position, side),
    }
}
