//! Which runs win. The referee, the levels and the search's patterns all read it here.

use super::{Board, Cell, CellSet, Mark, Position, Rules};

/// In renju the two sides play by different rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Opener,
    Other,
}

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

impl Position {
    /// The lines that would win for `side`, were it to fill them, and whose free cells pass `test`.
    pub(crate) fn open_lines(
        &self,
        side: Mark,
        test: impl Fn(CellSet) -> bool,
    ) -> impl Iterator<Item = CellSet> {
        let role = if side == self.first() { Role::Opener } else { Role::Other };
        self.rules().open_lines(self.board, side, role, test)
    }
}

impl Rules {
    pub(crate) fn winning(self, role: Role) -> Winning {
        self.variant().referee().winning(role)
    }

    /// The `test` comes first, since it is quicker than a look past the ends of a line.
    pub(super) fn open_lines(
        self,
        board: Board,
        side: Mark,
        role: Role,
        test: impl Fn(CellSet) -> bool,
    ) -> impl Iterator<Item = CellSet> {
        let own = board.cells_of(side);
        let opposing = board.cells_of(side.opponent());
        let winning = self.winning(role);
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
