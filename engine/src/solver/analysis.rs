use std::cmp::Reverse;

use super::{ExactSolver, Outcome, Verdict};
use crate::{
    game::{Cell, CellSet, Position},
    nodes::Stopped,
};

/// The exact outcome of every legal move in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    moves: Vec<MoveAnalysis>,
}

/// What one legal move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveAnalysis {
    /// The move.
    pub cell: Cell,
    /// The outcome for the player who makes it.
    pub outcome: Outcome,
    /// How it compares with the best move.
    pub verdict: Verdict,
}

impl Analysis {
    pub(crate) fn of(position: &Position, exact: &mut ExactSolver) -> Result<Self, Stopped> {
        let mut moves = Vec::with_capacity(position.legal_moves().len());
        let worst = exact.worst_case(position)?;
        for cell in position.legal_moves().iter() {
            let outcome = exact.outcome_of_move(position, cell, worst)?;
            moves.push(MoveAnalysis { cell, outcome, verdict: Verdict::Best });
        }
        moves.sort_by_key(|analysed| Reverse(analysed.outcome));
        if let [best, others @ ..] = moves.as_mut_slice() {
            for other in others {
                other.verdict = Verdict::of(other.outcome, best.outcome);
            }
        }
        Ok(Self { moves })
    }

    /// Every legal move, best first and then by cell.
    pub fn moves(&self) -> &[MoveAnalysis] {
        &self.moves
    }

    /// The outcome for the player on turn, unless the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.moves.first().map(|best| best.outcome)
    }

    /// The moves that reach [`Self::outcome`].
    pub fn best_moves(&self) -> CellSet {
        let best = self.moves.iter().filter(|analysed| analysed.verdict == Verdict::Best);
        best.map(|analysed| analysed.cell).collect()
    }
}
