//! What each side threatens, by the rules alone.

use super::{CellSet, Mark, Position};

/// Only in five in a row do players speak of open threes.
const FIVE: u8 = 5;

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
        let opponent = mover.opponent();
        let tries = self.rules().variant().referee().possible_parries(self, mover);
        tries.those(|cell| self.after(cell).wins_at_once(opponent).is_empty())
    }

    /// The marks of each three that `side` could make a four with both ends open.
    pub(crate) fn open_threes(&self, side: Mark) -> Vec<CellSet> {
        if self.rules().win_length() != FIVE {
            return Vec::new();
        }
        let own = self.board().cells_of(side);
        let lines: Vec<CellSet> = self.lines_lacking(side, 2).collect();
        let mut threes = Vec::new();
        for (nth, &line) in lines.iter().enumerate() {
            let three = line & own;
            let shares_four = |&other: &CellSet| other.covers(three) && (line & other).len() == 4;
            if lines[..nth].iter().any(shares_four) {
                threes.push(three);
            }
        }
        threes
    }

    /// The free cells of each line that is open to `side`.
    pub(crate) fn gaps_of_open_lines(&self, side: Mark) -> impl Iterator<Item = CellSet> {
        let own = self.board().cells_of(side);
        let opposing = self.board().cells_of(side.opponent());
        self.rules().open_lines(own, opposing).map(move |line| line - own)
    }

    /// The free cells of the lines that are open to `side` and lack just so many `marks`.
    pub(crate) fn gaps_of_lines_lacking(&self, side: Mark, marks: usize) -> CellSet {
        self.lines_lacking(side, marks).collect::<CellSet>() - self.board().cells_of(side)
    }

    /// Those lines themselves.
    pub(super) fn lines_lacking(&self, side: Mark, marks: usize) -> impl Iterator<Item = CellSet> {
        let own = self.board().cells_of(side);
        let opposing = self.board().cells_of(side.opponent());
        self.rules().open_lines_lacking(own, opposing, move |lacking| lacking.len() == marks)
    }
}
