//! What renju's fouls do to the tactics. The patterns tell at once which few cells may be a foul,
//! and the [umpire](Umpire) judges those.

use super::{
    OPENER, PatternBoard,
    geometry::slot,
    pattern::{Pattern, Threat},
};
use crate::game::{Cell, CellSet, Umpire};

impl PatternBoard {
    /// Whether the side on turn can foul.
    #[inline(always)]
    pub fn is_restricted(&self) -> bool {
        self.has_fouls && self.mover == OPENER
    }

    /// Whether the side on turn would foul on the free `cell`.
    #[inline(always)]
    pub fn is_foul(&self, cell: Cell) -> bool {
        self.is_restricted() && self.may_be_foul(cell) && self.umpire().foul(cell).is_some()
    }

    /// Those of the free `cells` that are no foul of the side on turn.
    #[inline(always)]
    pub fn fair(&self, cells: CellSet) -> CellSet {
        if self.is_restricted() { cells - self.fouls_among(cells) } else { cells }
    }

    fn fouls_among(&self, cells: CellSet) -> CellSet {
        let has_two_threes = self.count_of(OPENER, Threat::TwoThrees) > 0;
        let suspects = if has_two_threes { cells } else { cells & self.forcing(OPENER) };
        suspects.those(|cell| self.is_foul(cell))
    }

    /// If not, no mark of the other side's can make `cell` a foul either.
    pub fn may_be_foul(&self, cell: Cell) -> bool {
        if self.threat(OPENER, cell) < Threat::TwoThrees {
            return false;
        }
        let patterns = [0, 1, 2, 3].map(|direction| self.pattern(OPENER, cell, direction));
        Pattern::may_be_a_foul(patterns.map(|pattern| pattern as u8))
    }

    /// Whether the side on turn has moves, and each is a foul.
    pub(super) fn must_foul(&self) -> bool {
        !self.free.is_empty() && self.free.iter().all(|cell| self.is_foul(cell))
    }

    /// A win in three plies that is no [`Threat::Fork`], for a side on turn that faces no five.
    pub(super) fn win_by_the_umpire(&self) -> Option<Cell> {
        if self.mover == OPENER { self.straight_four_beside_a_false_three() } else { self.trap() }
    }

    fn straight_four_beside_a_false_three(&self) -> Option<Cell> {
        if self.count_of(OPENER, Threat::FourAndThree) == 0 {
            return None;
        }
        let wins =
            |&cell: &Cell| self.makes_at_least(cell, Pattern::OpenFour) && !self.is_foul(cell);
        self.forcing(OPENER).iter().find(wins)
    }

    /// A four whose only block is a foul. Either gap of a three makes a four, and leaves the other.
    fn trap(&self) -> Option<Cell> {
        let mut blocks = self.forcing(self.mover).iter().filter(|&cell| self.may_be_foul(cell));
        blocks.find_map(|block| {
            let umpire = self.umpire();
            let forbids = |&four: &Cell| {
                Umpire { other: umpire.other | four, ..umpire }.foul(block).is_some()
            };
            self.fours_that_threaten(block).find(forbids)
        })
    }

    /// The moves of the other side's after which `gap` would make it five.
    fn fours_that_threaten(&self, gap: Cell) -> impl Iterator<Item = Cell> {
        (0..4).flat_map(move |direction| {
            let (line, gap_bit) = self.geometry[slot(gap)].lines[direction];
            let [openers, others] = self.lines[usize::from(line)];
            let makes_five = move |&(_, bit): &(Cell, u8)| {
                self.reader.read([openers, others | 1 << bit], gap_bit) >> 4 == Pattern::Five as u8
            };
            self.free_neighbours(gap, direction).filter(makes_five).map(|(cell, _)| cell)
        })
    }

    fn umpire(&self) -> Umpire {
        let [opener, other] = self.marks;
        Umpire { shape: self.shape, opener, other }
    }
}
