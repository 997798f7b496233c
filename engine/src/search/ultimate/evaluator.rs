//! How an ultimate position stands, with no search: a network with one hidden layer.
//!
//! Its inputs are the [`features`] of each sub-board and the [`bucket`] of the next move. The
//! hidden sums are clamped and squared, and weighed by a row that also depends on the bucket.

use std::sync::LazyLock;

use fearless_simd::Simd;

use super::state::{Move, State};
use crate::search::{
    network::{LANES, Row, Sums, logistic},
    weights_file::Format,
};

pub const HIDDEN: usize = 256;
pub const PER_SUB_BOARD: usize = 25;
pub const BUCKETS: usize = 20;
pub const INPUTS: usize = 9 * PER_SUB_BOARD + BUCKETS;
/// What 1 is stored as in the hidden layer, and in the output's weights. A product of the two fits
/// in 16 bits while the weight is below 2.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// A row for each input, and then one for the output in each bucket.
pub const FORMAT: Format = Format { name: "ultimate 2", count: (INPUTS + BUCKETS) * HIDDEN };

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let mut reader = FORMAT.read(include_bytes!("weights.bin")).expect("the tests read this file");
    let mut rows = |count| (0..count).map(|_| Row::read(&mut reader)).collect();
    Weights { inputs: rows(INPUTS), outputs: rows(BUCKETS) }
});

type Hidden = Row<{ HIDDEN / LANES }>;

pub struct Weights {
    inputs: Vec<Hidden>,
    outputs: Vec<Hidden>,
}

/// A sub-board as `side` sees it, a bit for each input:
///
/// ```text
/// 24     23 22     21 20       19 18       17      9 8   0
/// | drawn | won by  | beyond    | winnable for  | theirs  | own |
/// ```
///
/// Each pair of bits has the opponent's above its own. A closed sub-board shows only who has it.
#[inline(always)]
pub fn features(state: &State, side: usize, sub: usize) -> u32 {
    let own = &state.sides[side & 1];
    let other = &state.sides[!side & 1];
    let pair = |own: u16, other: u16| u32::from(own >> sub & 1 | (other >> sub & 1) << 1);
    if state.open >> sub & 1 == 0 {
        return match pair(own.won, other.won) {
            0 => 1 << 24,
            won => won << 22,
        };
    }
    u32::from(own.marks[sub])
        | u32::from(other.marks[sub]) << 9
        | pair(own.winnable, other.winnable) << 18
        | pair(!own.hopes, !other.hopes) << 20
}

/// Where the side on turn may move, and whether it can win a sub-board there.
#[inline(always)]
pub fn bucket(state: &State) -> usize {
    let place = if state.allowed.is_power_of_two() { state.allowed.trailing_zeros() } else { 9 };
    2 * place as usize + usize::from(state.allowed & state.sides[state.mover & 1].winnable != 0)
}

/// The inputs that these `features` of `sub` stand for.
#[inline(always)]
pub fn inputs(sub: usize, mut features: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (features != 0).then(|| features.trailing_zeros() as usize)?;
        features &= features - 1;
        Some(sub * PER_SUB_BOARD + bit)
    })
}

impl Weights {
    #[inline(always)]
    pub(super) fn move_evaluator<'a, S: Simd>(
        &'a self,
        simd: S,
        state: &'a State,
    ) -> MoveEvaluator<'a, S> {
        let mut sums = Hidden::ZERO.load(simd);
        for sub in 0..9 {
            for input in inputs(sub, features(state, state.mover ^ 1, sub)) {
                sums += self.inputs[input].load(simd);
            }
        }
        MoveEvaluator { simd, weights: self, state, sums }
    }
}

/// Values the moves of one state. The hidden sums are made once, and then only corrected.
pub(super) struct MoveEvaluator<'a, S: Simd> {
    simd: S,
    weights: &'a Weights,
    state: &'a State,
    sums: Sums<S, { HIDDEN / LANES }>,
}

impl<S: Simd> MoveEvaluator<'_, S> {
    /// The mover's lead in logits, once `step` has led to `after`.
    #[inline(always)]
    pub fn lead(&self, step: Move, after: &State) -> f32 {
        let Weights { inputs: rows, outputs } = self.weights;
        let simd = self.simd;
        let sub = usize::from(step.sub);
        let bucket = bucket(after);
        let old = features(self.state, after.mover, sub);
        let new = features(after, after.mover, sub);
        let mut sums = self.sums;
        sums += rows[9 * PER_SUB_BOARD + bucket].load(simd);
        for input in inputs(sub, new & !old) {
            sums += rows[input].load(simd);
        }
        for input in inputs(sub, old & !new) {
            sums -= rows[input].load(simd);
        }
        let hidden = sums.clamped(HIDDEN_ONE);
        let mut weighed = outputs[bucket].load(simd);
        for (weights, units) in weighed.0.iter_mut().zip(hidden.0) {
            *weights *= units;
        }
        let one = f32::from(HIDDEN_ONE) * f32::from(HIDDEN_ONE) * f32::from(OUTPUT_ONE);
        -hidden.dot(weighed) as f32 / one
    }
}

/// The points to expect from a `lead`, short of certainty.
pub(super) fn points(lead: f32) -> f32 {
    logistic(lead).clamp(0.001, 0.999)
}
