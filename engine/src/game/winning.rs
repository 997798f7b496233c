//! Which runs win. The referee, the levels and the search's patterns all read it here.

use super::{Cell, CellSet, Rules};

/// What lies directly past one end of a run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Own,
    Opposing,
    FreeOrEdge,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Winning {
    /// Whether a run that is longer than `win_length` does.
    pub if_longer: bool,
    /// Whether one with an opposing mark at both ends does.
    pub if_blocked: bool,
}

impl Winning {
    pub const ANY_RUN: Self = Self { if_longer: true, if_blocked: true };

    /// Whether `win_length` marks in a row between these `ends` win.
    pub fn between(self, ends: [End; 2]) -> bool {
        (self.if_longer || !ends.contains(&End::Own))
            && (self.if_blocked || ends != [End::Opposing; 2])
    }
}

impl Rules {
    pub(crate) fn winning(self) -> Winning {
        self.variant().referee().winning()
    }

    /// The lines that would win for the side that holds `own`, were it to fill them.
    pub(crate) fn open_lines(
        self,
        own: CellSet,
        opposing: CellSet,
    ) -> impl Iterator<Item = CellSet> {
        self.open_lines_lacking(own, opposing, |_| true)
    }

    /// Those whose free cells pass `test`, which is quicker than a look past their ends.
    pub(crate) fn open_lines_lacking(
        self,
        own: CellSet,
        opposing: CellSet,
        test: impl Fn(CellSet) -> bool,
    ) -> impl Iterator<Item = CellSet> {
        let winning = self.winning();
        let end = move |cell: Option<Cell>| match cell {
            Some(cell) if own.contains(cell) => End::Own,
            Some(cell) if opposing.contains(cell) => End::Opposing,
            _ => End::FreeOrEdge,
        };
        let counts = move |&line: &CellSet| {
            winning == Winning::ANY_RUN
                || winning.between(self.shape().past_the_ends(line).map(end))
        };
        let is_open = move |&&line: &&CellSet| (line & opposing).is_empty() && test(line - own);
        self.lines().iter().filter(is_open).copied().filter(counts)
    }
}
