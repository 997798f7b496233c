//! What the search has learnt from playing itself. `make tune` writes `weights.bin`.

use std::{array::from_fn, sync::LazyLock};

use super::{
    pattern::{PATTERN_CODES, PatternCode},
    policy::{NEARNESS, POLICY_BUCKETS, Policy, PolicyBucket, nearness},
};
use crate::search::{
    network::{LANES, Row},
    weights_file::{Format, WrongWeights},
};

/// A lead of this many points multiplies the odds of winning by e.
pub const POINTS_PER_LOGIT: i32 = 200;
/// What 1 is stored as: in an accumulator, and in the hidden layer's weights.
pub const SUM_ONE: i32 = 1024;
pub const WEIGHT_ONE: i32 = 256;
/// The width of one side's accumulator, and of the hidden layer.
pub const SUMS: usize = 32;
pub const UNITS: usize = 16;
/// One for each set of threats that the mover can make, against each that the opponent can.
pub const THREAT_MASKS: usize = 1 << 12;
const POLICY_WEIGHTS: usize = 2 * PATTERN_CODES + NEARNESS;

/// In the order of the fields of [`Weights`].
pub const FORMAT: Format = Format {
    name: "rows 3",
    count: PATTERN_CODES * SUMS
        + UNITS * (2 * SUMS + 2)
        + THREAT_MASKS
        + POLICY_BUCKETS * POLICY_WEIGHTS,
};

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("weights.bin")).expect("the tests read this file")
});

pub(super) type Accumulator = Row<{ SUMS / LANES }>;

pub struct Weights {
    /// What a free cell adds to an accumulator, by its pattern code.
    pub(super) features: Box<[Accumulator; PatternCode::SLOTS]>,
    /// For each pair of sums, the mover's and then the opponent's, its two weights in each unit.
    pub(super) hidden: [[Row<{ 2 * UNITS / LANES }>; SUMS / 2]; 2],
    pub(super) biases: [[i32; 8]; UNITS / 8],
    pub(super) outputs: [[i32; 8]; UNITS / 8],
    pub(super) threat_masks: Vec<i16>,
    policies: Vec<Policy>,
}

impl Weights {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WrongWeights> {
        let numbers = &mut &FORMAT.read(bytes)?[..];
        let mut features = Box::new([Accumulator::ZERO; _]);
        // A taken cell counts as a dead one, so that must be worth nothing.
        features[1..PATTERN_CODES].copy_from_slice(&Row::take(numbers, PATTERN_CODES)[1..]);
        let hidden = Row::take(numbers, SUMS);
        let (biases, rest) = numbers.split_at(UNITS);
        let (outputs, rest) = rest.split_at(UNITS);
        let (threat_masks, rest) = rest.split_at(THREAT_MASKS);
        Ok(Self {
            features,
            hidden: from_fn(|side| from_fn(|pair| hidden[side * SUMS / 2 + pair])),
            biases: from_fn(|at| {
                from_fn(|lane| i32::from(biases[8 * at + lane]) * (SUM_ONE / WEIGHT_ONE))
            }),
            outputs: from_fn(|at| from_fn(|lane| outputs[8 * at + lane].into())),
            threat_masks: threat_masks.into(),
            policies: rest.chunks(POLICY_WEIGHTS).map(read_policy).collect(),
        })
    }

    pub(super) fn policy(&self, bucket: PolicyBucket) -> &Policy {
        &self.policies[bucket as usize]
    }
}

fn read_policy(numbers: &[i16]) -> Policy {
    let (by_code, by_nearness) = numbers.split_at(2 * PATTERN_CODES);
    let mut policy = Policy { by_code: [[0; 2]; _], by_offset: [[0; _]; 2] };
    policy.by_code[..PATTERN_CODES].as_flattened_mut().copy_from_slice(by_code);
    for (age, by_offset) in policy.by_offset.iter_mut().enumerate() {
        *by_offset = from_fn(|offset| by_nearness[nearness(age, offset)]);
    }
    policy
}
