//! Renju's fouls as the manual words them. It shares no code with the engine, which it checks.

use std::collections::BTreeSet;

use tictactoe_engine::{Foul, Mark};

type Marks = BTreeSet<usize>;

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Cells are indexes.
#[derive(Clone)]
pub struct Renju {
    pub board: Vec<Option<Mark>>,
    pub width: usize,
    pub opener: Mark,
}

impl Renju {
    /// The foul that the opener's mark on `cell` would be, and each run of marks that makes it one.
    pub fn foul(&self, cell: usize) -> Option<(Foul, BTreeSet<Marks>)> {
        let after = self.with(cell);
        if after.has_five(cell) {
            return None;
        }
        let runs = DIRECTIONS.into_iter().map(|direction| after.run(cell, direction));
        let overlines: BTreeSet<_> = runs.filter(|run| run.len() > 5).collect();
        if !overlines.is_empty() {
            return Some((Foul::Overline, overlines));
        }
        let fours = DIRECTIONS.into_iter().flat_map(|direction| after.fours(cell, direction));
        let fours: BTreeSet<_> = fours.collect();
        if fours.len() > 1 {
            return Some((Foul::DoubleFour, fours));
        }
        let seeming = DIRECTIONS.map(|direction| after.seeming_threes(cell, direction)).concat();
        if seeming.iter().map(|(three, _)| three).collect::<BTreeSet<_>>().len() < 2 {
            return None;
        }
        let is_plain = |gap| !after.with(gap).has_five(gap) && after.foul(gap).is_none();
        let real = seeming.into_iter().filter(|&(_, gap)| is_plain(gap));
        let threes: BTreeSet<_> = real.map(|(three, _)| three).collect();
        (threes.len() > 1).then_some((Foul::DoubleThree, threes))
    }

    fn with(&self, cell: usize) -> Self {
        let mut after = self.clone();
        after.board[cell] = Some(self.opener);
        after
    }

    fn step(&self, cell: usize, (down, right): (isize, isize), steps: isize) -> Option<usize> {
        let row = (cell / self.width).checked_add_signed(down * steps)?;
        let col = (cell % self.width).checked_add_signed(right * steps)?;
        Some(row * self.width + col).filter(|&at| col < self.width && at < self.board.len())
    }

    fn run(&self, cell: usize, direction: (isize, isize)) -> Marks {
        let own = |steps| {
            self.step(cell, direction, steps).filter(|&at| self.board[at] == Some(self.opener))
        };
        (0..).map_while(own).chain((1..).map_while(|steps| own(-steps))).collect()
    }

    fn has_five(&self, cell: usize) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.run(cell, direction).len() == 5)
    }

    /// The free cells that could share a line with `cell`, if so many `marks` are there already.
    fn gaps(&self, cell: usize, direction: (isize, isize), marks: usize) -> Vec<usize> {
        let near = (-4..=4).filter_map(|steps| self.step(cell, direction, steps));
        let held = near.clone().filter(|&at| self.board[at] == Some(self.opener)).count();
        near.filter(|&at| held >= marks && self.board[at].is_none()).collect()
    }

    /// For each cell that would make exactly five through `cell`, the other four marks.
    fn fours(&self, cell: usize, direction: (isize, isize)) -> Vec<Marks> {
        let four = |gap: usize| {
            let mut run = self.with(gap).run(cell, direction);
            (run.len() == 5 && run.remove(&gap)).then_some(run)
        };
        self.gaps(cell, direction, 4).into_iter().filter_map(four).collect()
    }

    /// For each cell that would make a straight four through `cell`, the other three marks, and that cell.
    fn seeming_threes(&self, cell: usize, direction: (isize, isize)) -> Vec<(Marks, usize)> {
        let three = |gap: usize| match self.with(gap).fours(cell, direction).as_mut_slice() {
            [first, second] if first == second => first.remove(&gap).then(|| (first.clone(), gap)),
            _ => None,
        };
        self.gaps(cell, direction, 3).into_iter().filter_map(three).collect()
    }
}
