//! The static value of a position, and the priors of its moves.
//!
//! Five in a row has a [network]. Any other length gets the plain value: a learnt
//! number for each side's pattern code on every free cell, and one for the threat mask.

mod network;
pub(crate) mod policy;
pub(crate) mod weights;

use fearless_simd::{Simd, dispatch};

use super::board::PatternBoard;
use crate::game::{Cell, CellSet};
use network::Network;
use policy::PolicyBucket;
use weights::{POINTS_PER_LOGIT, SUM_ONE, Weights};

/// The network has learnt only lines of this length.
const TRAINED_LENGTH: u8 = 5;

/// Judges the positions of one search.
pub(crate) struct Evaluator<'a> {
    pub weights: &'a Weights,
    network: Option<Network<'a>>,
}

/// A move with its prior above it in one number, so that vectors can find the best of many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RatedMove(i32);

impl RatedMove {
    /// Below any move.
    pub const NONE: Self = Self(i32::MIN);

    #[inline(always)]
    fn new(cell: Cell, prior: i32) -> Self {
        Self(prior << u16::BITS | i32::from(cell.0))
    }

    pub fn cell(self) -> Cell {
        Cell(self.0 as u16)
    }

    pub fn prior(self) -> i32 {
        self.0 >> u16::BITS
    }
}

impl<'a> Evaluator<'a> {
    /// The board must be at its root.
    pub fn new(weights: &'a Weights, board: &PatternBoard) -> Self {
        let has_network = board.length == TRAINED_LENGTH;
        Self { weights, network: has_network.then(|| Network::new(&weights.network, board)) }
    }

    /// How the side on turn stands, in points.
    pub fn value(&mut self, board: &PatternBoard) -> i32 {
        match &mut self.network {
            Some(network) => network.value(board),
            None => self.plain_value(board),
        }
    }

    fn plain_value(&self, board: &PatternBoard) -> i32 {
        let [own, theirs] = board.threat_masks();
        let mut sum = i32::from(self.weights.by_threat_masks[own][theirs]);
        for cell in board.free().iter() {
            let [own, theirs] = board.codes(cell);
            sum += i32::from(self.weights.by_code[own.number()][0]);
            sum += i32::from(self.weights.by_code[theirs.number()][1]);
        }
        (i64::from(sum) * i64::from(POINTS_PER_LOGIT) / i64::from(SUM_ONE)) as i32
    }

    /// Adds `cells` to `moves`, each with its prior and its `bonus`.
    pub fn rate(
        &mut self,
        board: &PatternBoard,
        cells: CellSet,
        bucket: PolicyBucket,
        bonus: impl Fn(Cell) -> i32,
        moves: &mut Vec<RatedMove>,
    ) {
        dispatch!(board.level, simd => self.rate_with(simd, board, cells, bucket, bonus, moves));
    }

    #[inline(always)]
    fn rate_with<S: Simd>(
        &mut self,
        simd: S,
        board: &PatternBoard,
        cells: CellSet,
        bucket: PolicyBucket,
        bonus: impl Fn(Cell) -> i32,
        moves: &mut Vec<RatedMove>,
    ) {
        let policy = self.weights.policy(bucket);
        let first = moves.len();
        moves.resize(first + cells.len(), RatedMove::NONE);
        let places = moves[first..].iter_mut().zip(cells.iter());
        let Some(network) = &mut self.network else {
            for (place, cell) in places {
                *place = RatedMove::new(cell, policy.prior(board, cell) + bonus(cell));
            }
            return;
        };
        let corrections = network.corrections(simd, board, bucket);
        for (place, cell) in places {
            let prior = policy.prior(board, cell) + corrections.of(cell);
            *place = RatedMove::new(cell, prior + bonus(cell));
        }
    }
}
