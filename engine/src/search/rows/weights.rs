//! What the search has learnt from playing itself. `make tune` writes `weights.bin`.
//!
//! Each code has a row of numbers, which is summed over the free cells for each side. The first
//! two sums and the threat_mask give a plain value. In five in a row, a small network that sees all
//! the sums corrects it.

use std::sync::LazyLock;

use super::{
    board::PatternBoard,
    pattern::{PATTERN_CODES, PatternCode},
};
use crate::{
    game::Cell,
    search::{
        network::Row,
        weights_file::{Format, WrongWeights},
    },
};

/// A lead of this many points multiplies the odds of winning by e.
pub(super) const POINTS_PER_LOGIT: i32 = 200;
/// What 1 is stored as: in the sums, and in the network's weights.
pub(super) const SUM_ONE: i32 = 1024;
pub(super) const WEIGHT_ONE: i32 = 256;
pub(super) const SUMS: usize = 24;
pub(super) const UNITS: usize = 16;
/// One for each set of threats that the mover can make, against each that the waiter can.
pub(super) const THREAT_MASKS: usize = 1 << 12;
/// One for each distance in rows and in columns up to 5, from each of the last two moves.
pub(super) const NEARNESS: usize = 2 * 6 * 6;
pub(super) const POLICY_BUCKETS: usize = PolicyBucket::Threatened as usize + 1;

/// In the order of the fields of [`Weights`].
pub(super) const FORMAT: Format = Format {
    name: "rows 2",
    count: PATTERN_CODES * SUMS
        + UNITS * (2 * SUMS + 2)
        + THREAT_MASKS
        + POLICY_BUCKETS * (2 * PATTERN_CODES + NEARNESS),
};

pub(in crate::search) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("weights.bin")).expect("the tests read this file")
});

pub(super) type Accumulator = Row<{ SUMS / 8 }>;

/// Which moves are worth playing depends on how the side on turn stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PolicyBucket {
    Behind,
    Even,
    Ahead,
    Threatened,
}

impl PolicyBucket {
    pub fn of(value: i32, threatened: bool) -> Self {
        match value {
            _ if threatened => Self::Threatened,
            ..-100 => Self::Behind,
            -100..=150 => Self::Even,
            151.. => Self::Ahead,
        }
    }
}

pub(in crate::search) struct Weights {
    rows: Box<[Accumulator; PatternCode::SLOTS]>,
    /// For each unit, the weights of the mover's sums and of the waiter's.
    units: Vec<Accumulator>,
    /// Each unit's bias, and then each unit's weight in the result.
    outputs: Vec<i16>,
    threat_masks: Vec<i16>,
    policy: Vec<Policy>,
}

/// How much the side on turn should want a cell, in one bucket.
pub(super) struct Policy {
    /// By its own code there, and by the opponent's.
    codes: [[i16; 2]; PatternCode::SLOTS],
    nearness: [i16; NEARNESS],
}

impl Policy {
    #[inline(always)]
    pub fn of(&self, board: &PatternBoard, cell: Cell) -> i32 {
        let [own, theirs] = board.codes(cell);
        let [last, own_last] = board.nearness(cell);
        let parts = [
            self.codes[own.number()][0],
            self.codes[theirs.number()][1],
            self.nearness[last],
            self.nearness[own_last],
        ];
        parts.into_iter().map(i32::from).sum()
    }
}

impl Weights {
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, WrongWeights> {
        let numbers = &mut &FORMAT.read(bytes)?[..];
        let mut rows = Box::new([Accumulator::ZERO; _]);
        // A taken cell counts as a dead one, so that must be worth nothing.
        rows[1..PATTERN_CODES].copy_from_slice(&Row::take(numbers, PATTERN_CODES)[1..]);
        let units = Row::take(numbers, 2 * UNITS);
        let (outputs, rest) = numbers.split_at(2 * UNITS);
        let (threat_masks, rest) = rest.split_at(THREAT_MASKS);
        let policy = rest.chunks(2 * PATTERN_CODES + NEARNESS).map(|numbers| {
            let mut policy = Policy { codes: [[0; 2]; _], nearness: [0; _] };
            policy.codes[..PATTERN_CODES]
                .as_flattened_mut()
                .copy_from_slice(&numbers[..2 * PATTERN_CODES]);
            policy.nearness.copy_from_slice(&numbers[2 * PATTERN_CODES..]);
            policy
        });
        Ok(Self {
            rows,
            units,
            outputs: outputs.into(),
            threat_masks: threat_masks.into(),
            policy: policy.collect(),
        })
    }

    pub(super) fn policy(&self, bucket: PolicyBucket) -> &Policy {
        &self.policy[bucket as usize]
    }

    /// In logits times [`SUM_ONE`].
    fn correction(&self, [mover, waiter]: [&Accumulator; 2]) -> i32 {
        let [mover, waiter] = [mover, waiter].map(|sums| sums.clamped(SUM_ONE as i16));
        let (biases, outputs) = self.outputs.split_at(UNITS);
        // In an array of their own, the sums are scaled and clamped by vector instructions.
        let mut sums = [0; UNITS];
        for (sum, [own, theirs]) in sums.iter_mut().zip(self.units.as_chunks().0) {
            *sum = (mover.dot(own) + waiter.dot(theirs)).reduce_add();
        }
        let units = sums.iter().zip(biases).map(|(sum, &bias)| {
            (sum / WEIGHT_ONE + i32::from(bias) * (SUM_ONE / WEIGHT_ONE)).clamp(0, SUM_ONE)
        });
        units.zip(outputs).map(|(unit, &weight)| unit * i32::from(weight)).sum::<i32>() / WEIGHT_ONE
    }
}

/// Values the positions of one search. Half of them never need a value, so the sums are brought up
/// to date only when one is asked for.
pub(super) struct Evaluator<'a> {
    pub weights: &'a Weights,
    has_network: bool,
    /// For each ply, the position that was valued there last, and each side's sums in it.
    plies: Vec<(u64, [Accumulator; 2])>,
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights, board: &PatternBoard) -> Self {
        let mut sums = [Accumulator::ZERO; 2];
        for [own, theirs] in board.free().iter().map(|cell| board.codes(cell)) {
            sums[board.mover].add(&weights.rows[own.number()]);
            sums[board.mover ^ 1].add(&weights.rows[theirs.number()]);
        }
        Self { weights, has_network: board.length == 5, plies: vec![(board.hash(), sums)] }
    }

    /// How the side on turn stands, in points.
    pub fn value(&mut self, board: &PatternBoard) -> i32 {
        let ply = board.ply() as usize;
        let rows = &self.weights.rows;
        if self.plies.len() <= ply {
            self.plies.resize(ply + 1, self.plies[0]);
        }
        let known = (1..=ply).rfind(|&at| self.plies[at].0 == board.since(at).0).unwrap_or(0);
        let mut sums = self.plies[known].1;
        for [old, new] in board.since(known).1 {
            for side in 0..2 {
                sums[side].add(&rows[new[side].number()]);
                sums[side].subtract(&rows[old[side].number()]);
            }
        }
        self.plies[ply] = (board.hash(), sums);

        let sides = [&sums[board.mover & 1], &sums[!board.mover & 1]];
        let plain = sides[0].0[0].as_array()[0].wrapping_add(sides[1].0[0].as_array()[1]);
        let correction = if self.has_network { self.weights.correction(sides) } else { 0 };
        (i32::from(plain) + i32::from(self.weights.threat_masks[board.threat_mask()]) + correction)
            * POINTS_PER_LOGIT
            / SUM_ONE
    }
}
