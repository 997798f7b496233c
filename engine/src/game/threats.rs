//! What each side threatens, by the rules alone.

use super::{CellSet, Mark, Position};

impl Position {
    /// The cells on which `side` would win at once if it were on turn.
    pub(crate) fn wins_at_once(&self, side: Mark) -> CellSet {
        if self.turn().is_none() {
            return CellSet::EMPTY;
        }
        self.rules().variant().referee().wins_at_once(self, side)
    }

    /// The moves after which the opponent cannot win at once.
    pub(crate) fn parries(&self) -> CellSet {
        let Some(mover) = self.turn() else { return CellSet::EMPTY };
        self.rules().variant().referee().parries(self, mover)
    }

    /// Those of `tries` that are parries.
    pub(super) fn parries_among(&self, tries: CellSet) -> CellSet {
        let opponent = self.mover().opponent();
        tries.those(|cell| self.after(cell).wins_at_once(opponent).is_empty())
    }

    /// The marks with which `side` would win on each of these `cells`. The two ends of a run give it once.
    pub(crate) fn winning_runs(&self, side: Mark, cells: CellSet) -> Vec<CellSet> {
        let lasting = self.lasting_marks(side);
        let lines: Vec<CellSet> = self.lines_lacking(side, 1).collect();
        let mut runs = Vec::new();
        for cell in cells.iter() {
            let mut through = lines.iter().filter(|line| line.contains(cell));
            if let Some(&line) = through.find(|&&line| lasting.covers(line - cell))
                && !runs.contains(&(line - cell))
            {
                runs.push(line - cell);
            }
        }
        runs
    }

    /// Each group of so many `marks` that `side` could grow to one short of a line, with both ends
    /// free: its open twos or open threes. A part of a larger group is none, and neither is a three
    /// that only a foul would make a four.
    pub(crate) fn open_runs(&self, side: Mark, marks: usize) -> Vec<CellSet> {
        let length = usize::from(self.rules().win_length());
        if marks + 2 > length {
            return Vec::new();
        }
        let own = self.board().cells_of(side);
        let has_enough = |lacking: CellSet| lacking.len() + marks <= length;
        let open = self.open_lines(side, has_enough);
        let (lines, fuller): (Vec<_>, Vec<_>) = open.partition(|&line| (line & own).len() == marks);
        let is_foul = |gaps: CellSet| {
            side == self.first() && gaps.only().is_some_and(|gap| self.foul_on(gap).is_some())
        };
        let mut runs = Vec::new();
        for (nth, &line) in lines.iter().enumerate() {
            let run = line & own;
            let is_one_step_on = |&other: &CellSet| {
                let grown = line & other;
                other.covers(run) && grown.len() == length - 1 && !is_foul(grown - run)
            };
            if lines[..nth].iter().any(is_one_step_on)
                && !fuller.iter().any(|line| line.covers(run))
                && !runs.contains(&run)
            {
                runs.push(run);
            }
        }
        runs
    }

    /// The cells on which `side` would leave two lines one mark short, or failing that one line.
    pub(crate) fn most_threatening(&self, side: Mark) -> CellSet {
        let mut once = CellSet::EMPTY;
        let mut twice = CellSet::EMPTY;
        for line in self.lines_lacking(side, 2) {
            twice = twice | (once & line);
            once = once | line;
        }
        let free = self.board().free();
        (twice & free).or(once & free)
    }

    /// The free cells of each line that is open to `side`.
    pub(crate) fn gaps_of_open_lines(&self, side: Mark) -> impl Iterator<Item = CellSet> {
        let own = self.board().cells_of(side);
        self.open_lines(side, |_| true).map(move |line| line - own)
    }

    /// The free cells of the lines that are open to `side` and lack just so many `marks`.
    pub(crate) fn gaps_of_lines_lacking(&self, side: Mark, marks: usize) -> CellSet {
        self.lines_lacking(side, marks).collect::<CellSet>() - self.board().cells_of(side)
    }

    /// Those lines themselves.
    pub(super) fn lines_lacking(&self, side: Mark, marks: usize) -> impl Iterator<Item = CellSet> {
        self.open_lines(side, move |lacking| lacking.len() == marks)
    }
}
