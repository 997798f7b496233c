//! Fits the values to the scores of the search's games, and the policy to its moves.
//!
//! A code's numbers are the sum of those for its patterns, their pairs and the code itself, so
//! that rare codes borrow from common ones. The same goes for a threat_mask and its two halves.

use std::ops::Range;

use tictactoe_engine::{
    Cell, CellSet,
    internals::{logistic, rows::*},
};

use crate::{
    optimiser::{Parameters, add_scaled, in_batches},
    record::Record,
};

const GAMES_PER_STEP: usize = 48;
/// What a prior of 1 is stored as.
const PRIOR_ONE: i32 = 128;
/// A row of the policy has two numbers for each bucket, and two that all buckets share.
const PRIORS: usize = 2 * POLICY_BUCKETS + 2;

fn row(at: usize, width: usize) -> Range<usize> {
    at * width..(at + 1) * width
}

/// A row of `width` numbers for each code or threat_mask, made of rows that are shared and its own.
struct Factored {
    width: usize,
    /// For each row, its shared parts.
    parts: Vec<Vec<usize>>,
    shared: Parameters,
    own: Parameters,
    values: Vec<f32>,
}

impl Factored {
    fn new(parts: Vec<Vec<usize>>, width: usize, spread: f32) -> Self {
        let count = parts.iter().flatten().max().map_or(0, |last| last + 1);
        let shared = Parameters::new(count * width, spread);
        let own = Parameters::new(parts.len() * width, 0.0);
        let mut factored = Self { width, values: own.values.clone(), parts, shared, own };
        factored.descend(0.0, 0.0);
        factored
    }

    fn of_codes(width: usize, spread: f32) -> Self {
        let parts = codes().map(|patterns| {
            let patterns = patterns.map(usize::from);
            let pairs =
                (0..4).flat_map(|a| (0..a).map(move |b| patterns[a] * PATTERNS + patterns[b]));
            // A dead cell is worth nothing, so neither is a dead direction.
            pairs
                .chain(patterns.map(|pattern| pattern * PATTERNS))
                .filter(|&part| part > 0)
                .collect()
        });
        Self::new(parts.collect(), width, spread)
    }

    fn descend(&mut self, rate: f32, decay: f32) {
        let width = self.width;
        for (gradients, parts) in self.own.gradients.chunks(width).zip(&self.parts) {
            parts.iter().for_each(|&part| {
                add_scaled(&mut self.shared.gradients[row(part, width)], gradients, 1.0)
            });
        }
        self.shared.descend(rate, decay / 10.0);
        self.own.descend(rate, decay);
        self.values.copy_from_slice(&self.own.values);
        for (values, parts) in self.values.chunks_mut(width).zip(&self.parts) {
            parts
                .iter()
                .for_each(|&part| add_scaled(values, &self.shared.values[row(part, width)], 1.0));
        }
    }
}

struct Model {
    sums: Factored,
    units: Parameters,
    /// Each unit's bias, and then each unit's weight in the result.
    outputs: Parameters,
    threat_masks: Factored,
    policy: Factored,
    nearness: Parameters,
}

/// The contents of a `weights.bin` that fits `records`.
pub fn fit(records: &[Record], passes: usize) -> Vec<u8> {
    let mut model = Model {
        sums: Factored::of_codes(SUMS, 0.002),
        units: Parameters::new(UNITS * 2 * SUMS, 0.3),
        outputs: Parameters::new(2 * UNITS, 0.2),
        threat_masks: Factored::new(
            (0..THREAT_MASKS).map(|at| vec![at / 64, 64 + at % 64]).collect(),
            1,
            0.0,
        ),
        policy: Factored::of_codes(PRIORS, 0.0),
        nearness: Parameters::new(POLICY_BUCKETS * NEARNESS, 0.0),
    };
    model.outputs.values[..UNITS].fill(0.4);
    in_batches(&mut Vec::from_iter(records), GAMES_PER_STEP, passes, |batch, pace| {
        batch.iter().for_each(|record| model.study(record));
        // A row is summed over every free cell, so a small change goes a long way.
        model.sums.descend(0.0004 * pace, 0.5);
        // The sums are learnt as they will be stored, since their rounding adds up too.
        model
            .sums
            .values
            .iter_mut()
            .for_each(|value| *value = (*value * SUM_ONE as f32).round() / SUM_ONE as f32);
        model.units.descend(0.004 * pace, 0.005);
        model.outputs.descend(0.004 * pace, 0.005);
        model.threat_masks.descend(0.006 * pace, 0.01);
        model.policy.descend(0.005 * pace, 0.02);
        model.nearness.descend(0.006 * pace, 0.01);
    });
    model.file()
}

impl Model {
    fn file(&self) -> Vec<u8> {
        let stored = |value: f32, one: i32| (value * one as f32).round() as i16;
        let mut numbers: Vec<i16> =
            self.sums.values.iter().map(|&value| stored(value, SUM_ONE)).collect();
        let units: Vec<i16> = self.units.rounded(WEIGHT_ONE as f32).collect();
        for pair in 0..SUMS {
            for unit in units.chunks(2 * SUMS) {
                numbers.extend(&unit[row(pair, 2)]);
            }
        }
        numbers.extend(self.outputs.rounded(WEIGHT_ONE as f32));
        numbers.extend(self.threat_masks.values.iter().map(|&value| stored(value, SUM_ONE)));
        for bucket in 0..POLICY_BUCKETS {
            let prior = |at: usize| {
                prior_parts(at / 2, bucket, at % 2).map(|at| self.policy.values[at]).iter().sum()
            };
            let policy = (0..2 * PATTERN_CODES)
                .map(prior)
                .chain(self.nearness.values[row(bucket, NEARNESS)].iter().copied());
            numbers.extend(policy.map(|value| stored(value, PRIOR_ONE)));
        }
        FORMAT.write(numbers)
    }

    fn study(&mut self, record: &Record) {
        let (opening, played) = record.game.moves().split_at(record.opening());
        let mut board = PatternBoard::new(record.game.start());
        opening.iter().for_each(|&cell| board.play(Some(cell)));
        for (&cell, target) in played.iter().zip(record.targets(0.4)) {
            let situation = board.situation();
            if let Situation::Threatened | Situation::Quiet = situation {
                let threatened = matches!(situation, Situation::Threatened);
                let lead = self.study_value(&board, target);
                let choices = if threatened { board.defences() } else { board.nearby() };
                // In a lost position the search only puts off the end.
                if target > 0.002 && choices.contains(cell) {
                    self.study_choice(
                        &board,
                        choices,
                        cell,
                        PolicyBucket::of((lead * POINTS_PER_LOGIT as f32) as i32, threatened),
                    );
                }
            }
            board.play(Some(cell));
        }
    }

    /// The plain value learns by itself, since it must do without the network on other boards.
    fn study_value(&mut self, board: &PatternBoard, target: f32) -> f32 {
        let rows = || {
            board
                .free()
                .iter()
                .flat_map(|cell| board.codes(cell).into_iter().enumerate())
                .filter(|(_, code)| code.number() > 0)
        };
        let mut sums = [0.0; 2 * SUMS];
        rows().for_each(|(side, code)| {
            add_scaled(&mut sums[row(side, SUMS)], &self.sums.values[row(code.number(), SUMS)], 1.0)
        });
        let plain = sums[0] + sums[SUMS + 1] + self.threat_masks.values[board.threat_mask()];
        let inputs = sums.map(|sum| sum.clamp(0.0, 1.0));
        let units: [f32; UNITS] = std::array::from_fn(|unit| {
            let weighed = self.units.values[row(unit, 2 * SUMS)]
                .iter()
                .zip(inputs)
                .map(|(weight, input)| weight * input);
            (self.outputs.values[unit] + weighed.sum::<f32>()).clamp(0.0, 1.0)
        });
        let lead = plain
            + units
                .iter()
                .zip(&self.outputs.values[UNITS..])
                .map(|(unit, weight)| unit * weight)
                .sum::<f32>();

        let error = logistic(lead) - target;
        let plain_error = logistic(plain) - target;
        let mut gradients = [0.0; 2 * SUMS];
        add_scaled(&mut self.outputs.gradients[UNITS..], &units, error);
        for unit in (0..UNITS).filter(|&unit| 0.0 < units[unit] && units[unit] < 1.0) {
            let gradient = error * self.outputs.values[UNITS + unit];
            self.outputs.gradients[unit] += gradient;
            add_scaled(&mut self.units.gradients[row(unit, 2 * SUMS)], &inputs, gradient);
            add_scaled(&mut gradients, &self.units.values[row(unit, 2 * SUMS)], gradient);
        }
        for (at, gradient) in gradients.iter_mut().enumerate() {
            // A little passes through a clamp towards its range, so that no sum is lost for good.
            let is_heading_back = (sums[at] < 0.0) == (*gradient < 0.0);
            *gradient *= if at % SUMS < 2 {
                0.0
            } else if inputs[at] == sums[at] {
                1.0
            } else if is_heading_back {
                0.02
            } else {
                0.0
            };
        }
        gradients[0] = plain_error;
        gradients[SUMS + 1] = plain_error;
        self.threat_masks.own.gradients[board.threat_mask()] += plain_error;
        rows().for_each(|(side, code)| {
            add_scaled(
                &mut self.sums.own.gradients[row(code.number(), SUMS)],
                &gradients[row(side, SUMS)],
                1.0,
            )
        });
        lead
    }

    fn study_choice(
        &mut self,
        board: &PatternBoard,
        choices: CellSet,
        chosen: Cell,
        bucket: PolicyBucket,
    ) {
        let parts = |cell| {
            let codes = [0, 1]
                .map(|side| prior_parts(board.codes(cell)[side].number(), bucket as usize, side));
            (
                codes.into_iter().flatten(),
                [0, 1].map(|age| {
                    bucket as usize * NEARNESS + nearness(age, board.offsets(cell)[age])
                }),
            )
        };
        let odds = |(codes, near): (_, [usize; 2])| {
            let of_codes: f32 = Iterator::map(codes, |at: usize| self.policy.values[at]).sum();
            (of_codes + near.map(|at| self.nearness.values[at]).iter().sum::<f32>()).exp()
        };
        let odds: Vec<f32> = choices.iter().map(parts).map(odds).collect();
        let total: f32 = odds.iter().sum();
        for (cell, odds) in choices.iter().zip(odds) {
            let (codes, near) = parts(cell);
            let gradient = odds / total - f32::from(cell == chosen);
            codes.for_each(|at| self.policy.own.gradients[at] += gradient);
            near.into_iter().for_each(|at| self.nearness.gradients[at] += gradient);
        }
    }
}

fn prior_parts(code: usize, bucket: usize, side: usize) -> [usize; 2] {
    [bucket, POLICY_BUCKETS].map(|part| code * PRIORS + 2 * part + side)
}
