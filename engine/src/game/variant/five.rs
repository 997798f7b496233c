//! Five in a row as clubs play it, where some runs of five win nothing.

use super::{Cell, CellSet, Mark, Position, Referee, Role, Rules, Shape, Winning};

pub(super) static EXACT_FIVE: Five =
    Five { name: "exact_five", winning: Winning { if_longer: false, if_blocked: true } };
pub(super) static CARO: Five =
    Five { name: "caro", winning: Winning { if_longer: false, if_blocked: false } };

pub(super) struct Five {
    name: &'static str,
    winning: Winning,
}

impl Referee for Five {
    fn name(&self) -> &'static str {
        self.name
    }

    fn boards(&self) -> &'static str {
        "on boards with sides of at least 7, with a win length of 5"
    }

    fn allows(&self, rules: Rules) -> bool {
        rules.shape().width.min(rules.shape().height) >= 7 && rules.win_length() == 5
    }

    fn default_shape(&self) -> Shape {
        Shape::square(15)
    }

    fn winning(&self, _: Role) -> Winning {
        self.winning
    }

    fn ending_cells(&self, position: &Position, mover: Mark, cell: Cell) -> CellSet {
        winning_lines(position, mover, cell)
    }
}

/// The cells of the lines that win, now that `mover` has placed a mark on `cell`.
pub(super) fn winning_lines(position: &Position, mover: Mark, cell: Cell) -> CellSet {
    // Most moves make no run at all, which is far quicker to see.
    if position.rules().lines_through(cell, position.board.cells_of(mover)).is_empty() {
        return CellSet::EMPTY;
    }
    position.lines_lacking(mover, 0).collect()
}
