//! A side keeps at most three marks: placing a fourth removes its oldest.

use super::{Cell, Mark, Position, Referee, Rules, Shape, Variant};

/// A game with no line after this many moves is a draw.
pub(crate) const MAX_PLIES: u8 = 60;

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

    fn has_hope(&self, _: &Position, _: Mark) -> bool {
        true
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.trail.plies == MAX_PLIES
    }
}

impl Position {
    /// In the vanishing game, the cell that the next move will clear.
    pub fn vanishing_cell(&self) -> Option<Cell> {
        let goes_on = self.rules().variant() == Variant::Vanishing && self.turn().is_some();
        if goes_on { self.trail.newest_first().nth(5) } else { None }
    }
}
