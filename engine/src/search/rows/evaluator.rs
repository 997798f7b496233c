//! The static value of a position.
//!
//! Each side has an accumulator: the sum of a learnt row for its pattern code on every free cell.
//! Two of those sums and the threat mask give a linear value. In five in a row, one hidden layer
//! that sees all the sums corrects it.

use fearless_simd::{dispatch, i16x16, i32x8, prelude::*};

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
        let accumulators = dispatch!(board.level, simd => accumulate(simd, weights, board));
        let root = Valued { hash: board.hash(), accumulators };
        Self { weights, has_network: board.length == TRAINED_LENGTH, stack: vec![root] }
    }

    /// How the side on turn stands, in points.
    pub fn value(&mut self, board: &PatternBoard) -> i32 {
        dispatch!(board.level, simd => self.evaluate(simd, board))
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, board: &PatternBoard) -> i32 {
        self.update(simd, board);
        let accumulators = &self.stack[board.ply() as usize].accumulators;
        let own = &accumulators[board.mover & 1];
        let theirs = &accumulators[!board.mover & 1];
        let linear = own.0[0][0].wrapping_add(theirs.0[0][1]);
        let for_threats = self.weights.threat_masks[board.threat_mask()];
        let correction = if self.has_network { self.correction(simd, own, theirs) } else { 0 };
        (i32::from(linear) + i32::from(for_threats) + correction) * POINTS_PER_LOGIT / SUM_ONE
    }

    /// Starts from the nearest position on the path that was valued, and applies the changes since.
    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, board: &PatternBoard) {
        let ply = board.ply() as usize;
        if self.stack.len() <= ply {
            self.stack.resize(ply + 1, self.stack[0]);
        }
        let nearest = (1..=ply).rfind(|&at| self.stack[at].hash == board.hash_at(at)).unwrap_or(0);
        let features = &self.weights.features;
        let mut of_x = self.stack[nearest].accumulators[0].load(simd);
        let mut of_o = self.stack[nearest].accumulators[1].load(simd);
        for at in nearest + 1..=ply {
            for [old, new] in board.changes_at(at) {
                of_x.add(&features[new[0].number()]);
                of_x.subtract(&features[old[0].number()]);
                of_o.add(&features[new[1].number()]);
                of_o.subtract(&features[old[1].number()]);
            }
            let accumulators = [of_x.store(), of_o.store()];
            self.stack[at] = Valued { hash: board.hash_at(at), accumulators };
        }
    }

    /// In logits times [`SUM_ONE`].
    #[inline(always)]
    fn correction<S: Simd>(&self, simd: S, own: &Accumulator, theirs: &Accumulator) -> i32 {
        let Weights { hidden, biases, outputs, .. } = self.weights;
        let mut sums = [i32x8::splat(simd, 0); UNITS / 8];
        for (accumulator, rows) in [own, theirs].into_iter().zip(hidden) {
            let inputs = accumulator.load(simd).clamped(SUM_ONE as i16).store();
            for (&[first, second], row) in inputs.0.as_flattened().as_chunks().0.iter().zip(rows) {
                let pair = i32::from(first as u16) | i32::from(second) << 16;
                let pairs: i16x16<S> = i32x8::splat(simd, pair).bitcast();
                for (sum, weights) in sums.iter_mut().zip(row.load(simd).0) {
                    *sum += pairs.pairwise_dot_product(weights);
                }
            }
        }
        let mut total = i32x8::splat(simd, 0);
        for (at, sum) in sums.into_iter().enumerate() {
            let unit = (sum >> WEIGHT_ONE.ilog2()) + i32x8::load_array(simd, biases[at]);
            total += unit.clamp(0, SUM_ONE) * i32x8::load_array(simd, outputs[at]);
        }
        total.reduce_sum() / WEIGHT_ONE
    }
}

/// X's accumulator and O's, from nothing.
#[inline(always)]
fn accumulate<S: Simd>(simd: S, weights: &Weights, board: &PatternBoard) -> [Accumulator; 2] {
    let mut sums = [Accumulator::ZERO.load(simd); 2];
    for cell in board.free().iter() {
        let [own, theirs] = board.codes(cell);
        sums[board.mover].add(&weights.features[own.number()]);
        sums[board.mover ^ 1].add(&weights.features[theirs.number()]);
    }
    [sums[0].store(), sums[1].store()]
}
