//! What the search has learnt from playing itself. `make tune` writes `weights.bin`, and
//! `renju.bin`, which has each table by pattern code twice: for the other side, and for the opener.

use std::{array::from_fn, sync::LazyLock};

use fearless_simd::{i16x16, prelude::*};

use super::policy::{NEARNESS, POLICY_BUCKETS, Policy, PolicyBucket, nearness};
use crate::game::{Rules, Variant};
use crate::search::{
    network::{LANES, Row, Sums},
    rows::board::{
        THREAT_MASKS,
        pattern::{PATTERN_CODES, PatternCode},
        vicinity::{VICINITIES, VIEWS, Vicinity},
    },
    weights_file::{Format, WeightReader},
};

/// A lead of this many points multiplies the odds of winning by e.
pub const POINTS_PER_LOGIT: i32 = 200;
/// What 1 is stored as in a cell's feature.
pub const FEATURE_ONE: i32 = 64;
/// The same in a value, a unit and the accumulator, which so counts a feature as a sixteenth.
pub const SUM_ONE: i32 = 1024;
/// The same in the weight by which one of those is multiplied, and in a prior.
pub const WEIGHT_ONE: i32 = 256;
pub const PRIOR_ONE: i32 = 128;
/// How many features a cell has for each side. A layer has twice as many inputs and outputs.
pub const FEATURES: usize = LANES;
pub const UNITS: usize = 2 * FEATURES;

pub const FORMAT: Format = Format { name: "rows 4", count: count(PATTERN_CODES) };
pub const RENJU_FORMAT: Format = Format { name: "renju 1", count: count(2 * PATTERN_CODES) };

/// In the order in which they are read below.
const fn count(codes: usize) -> usize {
    2 * codes
        + THREAT_MASKS * THREAT_MASKS
        + POLICY_BUCKETS * (2 * codes + NEARNESS)
        + (codes + VIEWS) * FEATURES
        + (3 + 2 * UNITS + 2 * THREAT_MASKS + POLICY_BUCKETS) * UNITS
}

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::read(&mut numbers(), PATTERN_CODES));

static RENJU_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let file = RENJU_FORMAT.read(include_bytes!("renju.bin"));
    Weights::read(&mut file.expect("the tests read this file"), 2 * PATTERN_CODES)
});

/// Those of `weights.bin`. The training for renju starts from them.
pub fn numbers() -> WeightReader {
    FORMAT.read(include_bytes!("weights.bin")).expect("the tests read this file")
}

/// Features for two sides, or the inputs or outputs of a layer.
pub(crate) type Pair = Row<2>;
/// For each two inputs, their two weights in each output.
pub(crate) type Layer = [Row<4>; UNITS / 2];

pub struct Weights {
    /// The plain value of the mover's pattern code on a cell, and of the opponent's.
    pub(crate) by_code: [[i16; 2]; PatternCode::SLOTS],
    pub(crate) by_threat_masks: [[i16; THREAT_MASKS]; THREAT_MASKS],
    policies: Vec<Policy>,
    pub(crate) network: NetworkWeights,
}

pub(crate) struct NetworkWeights {
    codes: Box<[CodeFeatures; PatternCode::SLOTS]>,
    /// Each side's view of each vicinity.
    vicinities: Vec<Pair>,
    pub sum_biases: Pair,
    pub hidden: Layer,
    /// By the mover's threat mask, and by the opponent's.
    pub unit_biases: [[Pair; THREAT_MASKS]; 2],
    pub value_of_sums: Pair,
    pub value_of_units: Pair,
    pub policy: Layer,
    pub policy_biases: [Pair; POLICY_BUCKETS],
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct CodeFeatures([i16; FEATURES]);

impl Weights {
    pub(crate) fn of(rules: Rules) -> &'static Self {
        if rules.variant() == Variant::Renju { &RENJU_WEIGHTS } else { &WEIGHTS }
    }

    fn read(reader: &mut WeightReader, codes: usize) -> Self {
        Self {
            by_code: for_each_code(reader, codes),
            by_threat_masks: from_fn(|_| reader.take()),
            policies: (0..POLICY_BUCKETS).map(|_| read_policy(reader, codes)).collect(),
            network: NetworkWeights::read(reader, codes),
        }
    }

    pub(crate) fn policy(&self, bucket: PolicyBucket) -> &Policy {
        &self.policies[bucket as usize]
    }
}

impl NetworkWeights {
    fn read(reader: &mut WeightReader, codes: usize) -> Self {
        let mut by_code = vec![CodeFeatures([0; _]); PatternCode::SLOTS];
        by_code[..codes].fill_with(|| CodeFeatures(reader.take()));
        let views: Vec<[i16; FEATURES]> = (0..VIEWS).map(|_| reader.take()).collect();
        let both_views =
            |vicinity: Vicinity| Row([views[vicinity.view(0)], views[vicinity.view(1)]]);
        Self {
            codes: by_code.try_into().ok().expect("it has that size"),
            vicinities: (0..VICINITIES as u16).map(Vicinity).map(both_views).collect(),
            sum_biases: Row::read(reader),
            hidden: from_fn(|_| Row::read(reader)),
            unit_biases: from_fn(|_| from_fn(|_| Row::read(reader))),
            value_of_sums: Row::read(reader),
            value_of_units: Row::read(reader),
            policy: from_fn(|_| Row::read(reader)),
            policy_biases: from_fn(|_| Row::read(reader)),
        }
    }

    /// What each side's code adds to the features of its cell.
    #[inline(always)]
    pub fn of_codes<S: Simd>(&self, simd: S, [openers, others]: [PatternCode; 2]) -> Sums<S, 2> {
        Sums([
            i16x16::load_array_ref(simd, &self.codes[openers.number()].0),
            i16x16::load_array_ref(simd, &self.codes[others.number()].0),
        ])
    }

    #[inline(always)]
    pub fn of_vicinity<S: Simd>(&self, simd: S, vicinity: Vicinity) -> Sums<S, 2> {
        self.vicinities[usize::from(vicinity.0)].load(simd)
    }
}

fn for_each_code(reader: &mut WeightReader, codes: usize) -> [[i16; 2]; PatternCode::SLOTS] {
    from_fn(|code| if code < codes { reader.take() } else { [0; 2] })
}

fn read_policy(reader: &mut WeightReader, codes: usize) -> Policy {
    let by_code = for_each_code(reader, codes);
    let by_nearness: [i16; NEARNESS] = reader.take();
    let by_offset = from_fn(|age| from_fn(|offset| by_nearness[nearness(age, offset)]));
    Policy { by_code, by_offset }
}
