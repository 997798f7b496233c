//! What the defender can reply. Every proof is sound only if no reply that matters is left out here.

use super::prover::Prover;
use crate::{game::CellSet, search::rows::board::tactics::Situation};

/// What the attacker's threats leave to the side on turn.
pub(super) enum Defence {
    /// It wins first, or the board is full.
    Holds,
    Forced(Replies),
    /// No threat was found, so any move may hold.
    Free,
}

pub(super) struct Replies {
    /// Those that a proof must refute. There may be none.
    pub cells: CellSet,
    /// Any other reply loses within so many plies.
    pub other_plies: u8,
}

impl Replies {
    /// Against a four, any move but a block loses at once.
    pub const PLIES_AFTER_A_FOUR: u8 = 2;
    /// The same against the threat of a fork.
    pub const PLIES_AFTER_A_THREE: u8 = 4;

    pub fn all_of(cells: CellSet) -> Self {
        Self { cells, other_plies: 0 }
    }
}

impl Prover<'_> {
    /// With `quiet_plies`, it also looks whether a quiet position threatens a VCF within so many.
    pub(super) fn defence(&mut self, quiet_plies: Option<u8>) -> Defence {
        let forced = |cells, other_plies| Defence::Forced(Replies { cells, other_plies });
        match self.board.situation() {
            Situation::Wins(_) | Situation::Full => Defence::Holds,
            Situation::LosesInTwo => forced(CellSet::EMPTY, Replies::PLIES_AFTER_A_FOUR),
            Situation::MustBlock(blocks) => {
                forced(blocks.iter().collect(), Replies::PLIES_AFTER_A_FOUR)
            }
            Situation::Threatened => forced(self.board.defences(), Replies::PLIES_AFTER_A_THREE),
            Situation::Quiet => match quiet_plies.and_then(|plies| self.threat_zone(plies)) {
                Some(replies) => Defence::Forced(replies),
                None => Defence::Free,
            },
        }
    }
}
