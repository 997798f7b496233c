//! Proves a win that alpha-beta believes in. Alpha-beta picks each of the attacker's moves, quiet
//! ones too, and the defender tries every reply that matters.

use super::{
    Proof, Proofs, Win,
    defence::{Defence, Replies},
    prover::Prover,
};
use crate::{
    game::{Cell, CellSet},
    search::rows::{
        alpha_beta::{AlphaBeta, MOST_VALUE},
        board::tactics::Situation,
        evaluation::policy::PolicyBucket,
        params::{PLY, SHARES},
    },
};

/// An attacker who sees no win at this depth, or stands worse, gives up.
const MOST_DEPTH: i32 = 20 * PLY;

pub(crate) struct Verifier<'a> {
    pub search: AlphaBeta<'a>,
    pub proofs: &'a mut Proofs,
}

impl Verifier<'_> {
    /// Whether it proves that the side on turn wins, or else that it loses. The proof is noted.
    pub fn verify(mut self, wins: bool) -> bool {
        let proof = if wins { self.win() } else { self.loss() };
        self.search.board.rewind_to(0);
        matches!(proof, Ok(Some(_)))
    }

    fn win(&mut self) -> Proof {
        self.search.counter.visit()?;
        if let Ok(Some(win)) = self.prover(SHARES.verifier_vcf_nodes).win(u8::MAX) {
            return Ok(Some(win.plies));
        }
        match self.search.board.situation() {
            Situation::Wins(_) | Situation::LosesInTwo | Situation::Full => Ok(None),
            Situation::MustBlock(blocks) => {
                for block in blocks.iter() {
                    if let Some(plies) = self.win_by(block)? {
                        return Ok(Some(plies));
                    }
                }
                Ok(None)
            }
            Situation::Threatened | Situation::Quiet => self.win_by_alpha_beta(),
        }
    }

    fn win_by_alpha_beta(&mut self) -> Proof {
        let mut tried = CellSet::EMPTY;
        for depth in (PLY..=MOST_DEPTH).step_by(PLY as usize) {
            let (score, best_move) = self.search.score_and_move(depth)?;
            if score < 0 && depth > MOST_DEPTH / 2 {
                break;
            }
            if score >= MOST_VALUE
                && let Some(cell) = best_move
                && !tried.contains(cell)
            {
                tried = tried | cell;
                if let Some(plies) = self.win_by(cell)? {
                    return Ok(Some(plies));
                }
            }
        }
        Ok(None)
    }

    fn win_by(&mut self, cell: Cell) -> Proof {
        self.search.board.play(Some(cell));
        let loss = self.loss()?;
        self.search.board.undo();
        let Some(plies) = loss.and_then(|plies| plies.checked_add(1)) else { return Ok(None) };
        self.prover(0).note_win(Win { cell, plies });
        Ok(Some(plies))
    }

    fn loss(&mut self) -> Proof {
        let replies = match self.prover(SHARES.verifier_vcf_nodes).defence(Some(u8::MAX - 1)) {
            Defence::Holds => return Ok(None),
            Defence::Forced(replies) => replies,
            Defence::Free => Replies::all_of(self.search.board.moves()),
        };
        let mut longest = replies.other_plies;
        for cell in self.prover(0).by_prior(replies.cells, PolicyBucket::Threatened) {
            self.search.board.play(Some(cell));
            let win = self.win()?;
            self.search.board.undo();
            let Some(plies) = win.and_then(|plies| plies.checked_add(1)) else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }

    fn prover(&mut self, nodes: u64) -> Prover<'_> {
        Prover::beside(&mut self.search, self.proofs, nodes)
    }
}
