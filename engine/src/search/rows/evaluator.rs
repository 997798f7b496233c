//! The static value of a position.
//!
//! Each side has an accumulator: the sum of a learnt row for its pattern code on every free cell.
//! Two of those sums and the threat mask give a linear value. In five in a row, one hidden layer
//! that sees all the sums corrects it.

use super::{
    board::PatternBoard,
    weights::{Accumulator, POINTS_PER_LOGIT, SUM_ONE, UNITS, WEIGHT_ONE, Weights},
};

/// The network has learnt only lines of this length.
const TRAINED_LENGTH: u8 = 5;

/// Values the positions of one search. Half of them never need a value, so the accumulators are
/// brought up to date only when one is asked for.
pub(super) struct Evaluator<'a> {
    pub weights: &'a Weights,
    has_network: bool,
    /// For each ply, the position that was valued there last.
    stack: Vec<Valued>,
}

#[derive(Clone, Copy)]
struct Valued {
    hash: u64,
    /// X's and O's.
    accumulators: [Accumulator; 2],
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights, board: &PatternBoard) -> Self {
        let mut accumulators = [Accumulator::ZERO; 2];
        for cell in board.free().iter() {
            let [own, theirs] = board.codes(cell);
            accumulators[board.mover].add(&weights.features[own.number()]);
            accumulators[board.mover ^ 1].add(&weights.features[theirs.number()]);
        }
        let root = Valued { hash: board.hash(), accumulators };
        Self { weights, has_network: board.length == TRAINED_LENGTH, stack: vec![root] }
    }

    /// How the side on turn stands, in points.
    pub fn value(&mut self, board: &PatternBoard) -> i32 {
        let accumulators = self.update(board);
        let own = &accumulators[board.mover & 1];
        let theirs = &accumulators[!board.mover & 1];
        let linear = own.0[0].as_array()[0].wrapping_add(theirs.0[0].as_array()[1]);
        let for_threats = self.weights.threat_masks[board.threat_mask()];
        let correction = if self.has_network { self.correction(own, theirs) } else { 0 };
        (i32::from(linear) + i32::from(for_threats) + correction) * POINTS_PER_LOGIT / SUM_ONE
    }

    /// Starts from the nearest position on the path that was valued, and applies the changes since.
    #[inline(always)]
    fn update(&mut self, board: &PatternBoard) -> [Accumulator; 2] {
        let ply = board.ply() as usize;
        if self.stack.len() <= ply {
            self.stack.resize(ply + 1, self.stack[0]);
        }
        let nearest = (1..=ply).rfind(|&at| self.stack[at].hash == board.hash_at(at)).unwrap_or(0);
        let mut accumulators = self.stack[nearest].accumulators;
        for [old, new] in board.changes_since(nearest) {
            for side in 0..2 {
                accumulators[side].add(&self.weights.features[new[side].number()]);
                accumulators[side].subtract(&self.weights.features[old[side].number()]);
            }
        }
        self.stack[ply] = Valued { hash: board.hash(), accumulators };
        accumulators
    }

    /// In logits times [`SUM_ONE`].
    fn correction(&self, own: &Accumulator, theirs: &Accumulator) -> i32 {
        let own = own.clamped(SUM_ONE as i16);
        let theirs = theirs.clamped(SUM_ONE as i16);
        // In an array of their own, the sums are scaled and clamped by vector instructions.
        let mut sums = [0; UNITS];
        for (sum, [for_own, for_theirs]) in sums.iter_mut().zip(self.weights.hidden.as_chunks().0) {
            *sum = (own.dot(for_own) + theirs.dot(for_theirs)).reduce_add();
        }
        let mut total = 0;
        for ((sum, &bias), &weight) in
            sums.iter().zip(&self.weights.biases[..UNITS]).zip(&self.weights.outputs[..UNITS])
        {
            let unit = sum / WEIGHT_ONE + i32::from(bias) * (SUM_ONE / WEIGHT_ONE);
            total += unit.clamp(0, SUM_ONE) * i32::from(weight);
        }
        total / WEIGHT_ONE
    }
}
