//! Which replies matter after a quiet move that threatens a VCF.
//!
//! The VCF is found by letting the defender pass. A reply can spoil it only by weakening one of its
//! fours, or by giving the defender a four of its own, at once or with one of the forced blocks.
//! After any other reply the same VCF wins, so a proof need not try those.
//!
//! In renju a distant mark can make or unmake a foul, so a VCF that turns on one has no such zone.

use super::{
    defence::Replies,
    prover::{Breadth, Prover},
};
use crate::{
    game::{Cell, CellSet},
    search::rows::{
        board::{
            pattern::{Pattern, Threat},
            tactics::{Blocks, Situation},
        },
        params::SHARES,
    },
};

impl Prover<'_> {
    /// If the side on turn, which faces no fork, would lose to a VCF within `plies` by passing.
    pub(super) fn threat_zone(&mut self, plies: u8) -> Option<Replies> {
        let own_fours = self.board.forcing(self.board.mover);
        self.board.play(None);
        let threat = self.within(Breadth::VCF, SHARES.threat_nodes).win(plies - 1);
        let found = threat.ok().flatten().and_then(|win| Some((win, self.spoilers_of_the_win()?)));
        self.board.undo();
        let (win, spoilers) = found?;
        Some(Replies { cells: self.board.fair(spoilers | own_fours), other_plies: win.plies + 1 })
    }

    /// For the attacker on turn. `None` if its known win is no VCF.
    fn spoilers_of_the_win(&mut self) -> Option<CellSet> {
        let cell = self.recall()?.cell;
        let threat = self.board.threat(self.board.mover, cell);
        match self.board.situation() {
            _ if self.board.is_restricted() && self.board.may_be_foul(cell) => return None,
            Situation::Wins(..=3) if threat < Threat::Fork => return None,
            Situation::Wins(..=3) => return Some(self.weakening(cell, Pattern::Four)),
            // This win rests on the defender's having no four to make.
            Situation::Wins(_) => {
                return Some(self.weakening(cell, Pattern::Three) | self.defenders_threes());
            }
            _ if threat < Threat::BareFour => return None,
            _ => {}
        }
        let spoilers = self.weakening(cell, Pattern::Four);
        self.board.play(Some(cell));
        let gap = self.board.cell_making(self.board.mover ^ 1, Threat::Five);
        if gap.is_some_and(|gap| self.board.is_foul(gap)) {
            self.board.undo();
            return None;
        }
        let blocks = self.board.best_tries().into_iter().flat_map(Blocks::iter);
        let later: Option<CellSet> = blocks.map(|block| self.spoilers_after(block)).collect();
        self.board.undo();
        Some(spoilers | later?)
    }

    fn spoilers_after(&mut self, block: Cell) -> Option<CellSet> {
        let making_it_a_four =
            self.board.cells_along(self.board.mover, block, Pattern::BlockedThree);
        self.board.play(Some(block));
        let later = self.spoilers_of_the_win();
        self.board.undo();
        Some(later? | making_it_a_four | block)
    }

    /// Where a defending mark would weaken what the attacker makes on `cell`.
    fn weakening(&self, cell: Cell, least: Pattern) -> CellSet {
        let board = &*self.board;
        // In caro a mark can also give the defender a second block, and leave the pattern as it is.
        if board.has_far_defences {
            return board.cells_along(board.mover, cell, least) | cell;
        }
        board.spoilers(board.mover, cell, least).collect::<CellSet>() | cell
    }

    fn defenders_threes(&mut self) -> CellSet {
        self.board.play(None);
        let cells = self.board.free().those(|cell| self.board.prepares_a_four(cell));
        self.board.undo();
        cells
    }
}
