//! A side keeps at most three marks: placing a fourth removes its oldest.

use super::{Cell, CellSet, Mark, Position, Referee, Rules, Shape, Variant};

/// A game with no line after this many moves is a draw.
pub(crate) const MAX_PLIES: u8 = 60;

/// With more moves left, a side that has the other's help completes some line.
const FEW_PLIES: u8 = 6;

pub(super) struct Vanishing;

impl Referee for Vanishing {
    fn name(&self) -> &'static str {
        "vanishing"
    }

    fn boards(&self) -> &'static str {
        "on 3×3"
    }

    fn allows(&self, rules: Rules) -> bool {
        rules.shape() == Shape::square(3)
    }

    fn starts_from_a_board(&self) -> bool {
        false
    }

    fn place(&self, position: &mut Position, mover: Mark, cell: Cell) {
        if let Some(oldest) = position.vanishing_cell() {
            position.board = position.board.without(oldest);
        }
        position.board = position.board.with(mover, cell);
        position.trail.push(cell);
    }

    fn parries(&self, position: &Position, _: Mark) -> CellSet {
        position.parries_among(position.legal_moves())
    }

    fn wins_at_once(&self, position: &Position, side: Mark) -> CellSet {
        let lasting = position.lasting_marks(side);
        let lacking = position.rules().lines().iter().map(|&line| line - lasting);
        lacking.filter_map(CellSet::only).collect::<CellSet>() & position.board.free()
    }

    fn has_hope(&self, position: &Position, mark: Mark) -> bool {
        if MAX_PLIES - position.trail.plies > FEW_PLIES || position.winner() == Some(mark) {
            return true;
        }
        position.successors().any(|(_, after)| self.has_hope(&after, mark))
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.trail.plies == MAX_PLIES
    }
}

impl Position {
    /// The marks of `side` that outlast its next move: in the vanishing game, its two newest.
    pub(crate) fn lasting_marks(&self, side: Mark) -> CellSet {
        let own = self.board.cells_of(side);
        if self.rules().variant() != Variant::Vanishing {
            return own;
        }
        own & self.trail.newest_first().take(4).collect()
    }

    /// In the vanishing game, the cell that the next move will clear.
    pub fn vanishing_cell(&self) -> Option<Cell> {
        let goes_on = self.rules().variant() == Variant::Vanishing && self.turn().is_some();
        if goes_on { self.trail.newest_first().nth(5) } else { None }
    }
}
