//! Whoever completes a line loses.

use super::{CellSet, Mark, Position, Referee, Rules};

pub(super) struct Misere;

impl Referee for Misere {
    fn name(&self) -> &'static str {
        "misere"
    }

    fn boards(&self) -> &'static str {
        "on boards with sides of 3 or 4"
    }

    fn allows(&self, rules: Rules) -> bool {
        rules.shape().longer_side() <= 4
    }

    fn parries(&self, position: &Position, _: Mark) -> CellSet {
        position.legal_moves()
    }

    fn wins_at_once(&self, _: &Position, _: Mark) -> CellSet {
        CellSet::EMPTY
    }

    fn winner_by_line_of(&self, maker: Mark) -> Mark {
        maker.opponent()
    }
}
