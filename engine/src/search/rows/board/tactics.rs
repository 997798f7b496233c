//! What the threats on the board settle without search. Every rule here is sound, so both the
//! search and the proofs rest on them.

use super::{
    PatternBoard,
    pattern::{Pattern, Threat},
};
use crate::game::{Cell, CellSet};

/// What the side on turn faces.
pub enum Situation {
    /// It wins within this many plies.
    Wins(i32),
    /// No move stops all of the opponent's fives, or every move is a foul.
    LosesInTwo,
    Full,
    /// Any other move loses at once.
    MustBlock(Blocks),
    /// The opponent can fork. See [`PatternBoard::defences`].
    Threatened,
    Quiet,
}

/// The gap of a four, and in caro perhaps the cell beyond.
#[derive(Clone, Copy)]
pub struct Blocks(Cell, Option<Cell>);

impl Blocks {
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.0).chain(self.1)
    }
}

impl PatternBoard {
    pub fn situation(&self) -> Situation {
        let own = self.mover;
        let theirs = self.mover ^ 1;
        let can = |threat| self.count_of(own, threat) > 0;
        if can(Threat::Five) {
            return Situation::Wins(1);
        }
        if self.count_of(theirs, Threat::Five) > 0 {
            return self.blocks().map_or(Situation::LosesInTwo, Situation::MustBlock);
        }
        if can(Threat::Fork) || self.has_fouls && self.win_by_the_umpire().is_some() {
            Situation::Wins(3)
        } else if self.is_restricted() && self.must_foul() {
            Situation::LosesInTwo
        } else if (can(Threat::FourAndThree) || can(Threat::TwoThrees))
            && self.forcing(theirs).is_empty()
            && !self.is_restricted()
        {
            // With no four to gain time, the opponent stops one line, and the other becomes a fork.
            // For renju's opener, that might be a foul.
            Situation::Wins(5)
        } else if self.count_of(theirs, Threat::Fork) > 0 {
            Situation::Threatened
        } else if self.free().is_empty() {
            Situation::Full
        } else {
            Situation::Quiet
        }
    }

    /// The moves that stop every five of the opponent's; `None` if it has no five.
    fn blocks(&self) -> Option<Blocks> {
        let theirs = self.mover ^ 1;
        if self.count_of(theirs, Threat::Five) == 0 {
            return None;
        }
        if !self.has_far_defences {
            if self.count_of(theirs, Threat::Five) > 1 {
                return None;
            }
            let gap = self.cell_making(theirs, Threat::Five)?;
            return (!self.is_foul(gap)).then_some(Blocks(gap, None));
        }
        let stoppers = |gap| {
            self.spoilers(theirs, gap, Pattern::Five).fold(self.free(), |all, these| all & these)
                | gap
        };
        let gaps =
            self.forcing(theirs).iter().filter(|&cell| self.threat(theirs, cell) == Threat::Five);
        let mut blocks = gaps.fold(self.free(), |all, gap| all & stoppers(gap)).iter();
        Some(Blocks(blocks.next()?, blocks.next()))
    }

    /// The blocks, or else one that fails, or in place of a foul another move. `None` if the opponent
    /// has no five.
    pub fn best_tries(&self) -> Option<Blocks> {
        self.blocks().or_else(|| {
            let gap = self.cell_making(self.mover ^ 1, Threat::Five)?;
            let instead = if self.is_foul(gap) { self.nearest_move_to(gap) } else { None };
            Some(Blocks(instead.unwrap_or(gap), None))
        })
    }

    fn nearest_move_to(&self, cell: Cell) -> Option<Cell> {
        self.nearby().iter().min_by_key(|&near| self.shape.distance(near, cell))
    }

    /// The move behind [`Situation::Wins`].
    pub fn winning_move(&self) -> Option<Cell> {
        let making = |threat| self.cell_making(self.mover, threat);
        making(Threat::Five)
            .or_else(|| making(Threat::Fork))
            .or_else(|| self.has_fouls.then(|| self.win_by_the_umpire()).flatten())
            .or_else(|| making(Threat::FourAndThree))
            .or_else(|| making(Threat::TwoThrees))
    }

    /// Those that win in the same way as [`Self::winning_move`].
    pub fn winning_moves(&self) -> CellSet {
        let Some(first) = self.winning_move() else { return CellSet::EMPTY };
        let threat = self.threat(self.mover, first);
        if threat < Threat::Fork && self.has_fouls && self.win_by_the_umpire().is_some() {
            return first.into();
        }
        self.free().those(|cell| self.threat(self.mover, cell) == threat)
    }

    /// The moves that do not lose to a fork: those that touch every fork, and fours.
    pub fn defences(&self) -> CellSet {
        let theirs = self.mover ^ 1;
        let forks =
            self.forcing(theirs).iter().filter(|&cell| self.threat(theirs, cell) == Threat::Fork);
        let blocks = forks.fold(self.free(), |blocks, fork| blocks & self.fork_cells(theirs, fork));
        self.fair(blocks | self.forcing(self.mover))
    }

    /// Whether the side on turn would make five on `cell`, or foul.
    pub fn ends_the_game(&self, cell: Cell) -> bool {
        self.threat(self.mover, cell) == Threat::Five || self.is_foul(cell)
    }

    pub fn cell_making(&self, side: usize, threat: Threat) -> Option<Cell> {
        let cells = if threat >= Threat::BareFour { self.forcing(side) } else { self.free() };
        cells.iter().find(|&cell| self.threat(side, cell) == threat)
    }
}
