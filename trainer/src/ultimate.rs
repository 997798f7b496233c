//! Learns the ultimate game's network from its own games, each position in a random symmetry.

use std::array::from_fn;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tictactoe_engine::{
    Rules, Variant,
    internals::{
        Budget, Noise, Player, logistic,
        ultimate::{
            self as network, BUCKETS, FORMAT, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_ONE,
            PER_SUB_BOARD, State,
        },
    },
};

use crate::{
    openings::random_moves,
    optimiser::{Parameters, add_scaled, dot, in_batches, stored},
    record::Record,
};

const CASES_PER_STEP: usize = 1024;
/// The engine multiplies an output's weight by a unit within 16 bits.
const MOST_OUTPUT: f32 = 1.98;

type Hidden = [f32; HIDDEN];

/// A position, as its sub-boards' features and its bucket, and the points to expect in it.
struct Case([u32; 9], usize, f32);

pub fn play(seed: u64, budget: Budget) -> Record {
    let rules = Rules::custom(Variant::Ultimate.default_shape(), None, Variant::Ultimate)
        .expect("it is its own board");
    let mut record = Record::from(random_moves(rules, 1 + seed as usize % 8, seed));
    let mut player = Player::new(rules, budget);
    while record.game.position().turn().is_some() {
        let noise = Noise { seed: seed << 8 ^ (record.scores.len() as u64) << 40, points: 0.04 };
        let (cell, score) = player.search(record.game.position(), budget, noise);
        record.push(cell, score);
    }
    record
}

pub fn fit(records: &[Record], passes: usize) -> Vec<u8> {
    let mut inputs = Parameters::<HIDDEN>::new(INPUTS, 0.1);
    let mut outputs = Parameters::<HIDDEN>::new(BUCKETS, 0.0);
    // What all buckets have in common is learnt from all the cases.
    let mut common = Parameters::<HIDDEN>::new(1, 0.1);
    inputs.values[9 * PER_SUB_BOARD..].fill([0.3; _]);
    let symmetries = symmetries();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cases: Vec<Case> = records.par_iter().flat_map_iter(cases).collect();
    in_batches(&mut cases, CASES_PER_STEP, passes, |batch, pace| {
        let rows = output_rows(&outputs, &common);
        for case in batch {
            let image = case.image(&symmetries[rng.random_range(0..8)]);
            study(&image, &mut inputs, &rows, &mut outputs.gradients);
        }
        for row in &outputs.gradients {
            add_scaled(&mut common.gradients[0], row, 1.0);
        }
        inputs.descend(0.006 * pace, 0.002);
        outputs.descend(0.003 * pace, 0.01);
        common.descend(0.006 * pace, 0.0);
    });
    let outputs = output_rows(&outputs, &common);
    FORMAT
        .write(stored(&inputs.values, HIDDEN_ONE.into()).chain(stored(&outputs, OUTPUT_ONE.into())))
}

fn output_rows(outputs: &Parameters<HIDDEN>, common: &Parameters<HIDDEN>) -> Vec<Hidden> {
    let row = |own: &Hidden| {
        from_fn(|unit| (own[unit] + common.values[0][unit]).clamp(-MOST_OUTPUT, MOST_OUTPUT))
    };
    outputs.values.iter().map(row).collect()
}

fn cases(record: &Record) -> Vec<Case> {
    let states = (record.opening()..record.game.moves().len())
        .map(|count| State::new(record.game.truncated(count).position()));
    let open = states
        .zip(record.targets(0.25))
        .filter(|(state, _)| !state.wins_at_once() && !state.is_drawn());
    open.map(|(state, target)| {
        Case(from_fn(|sub| network::features(&state, 0, sub)), network::bucket(&state), target)
    })
    .collect()
}

/// For each symmetry, the image of each set of nine. Its bits flip the rows, flip the columns and
/// swap the two.
fn symmetries() -> Vec<[u32; 512]> {
    let moved = |symmetry: u8, place: usize| {
        let row = if symmetry & 1 == 0 { place / 3 } else { 2 - place / 3 };
        let col = if symmetry & 2 == 0 { place % 3 } else { 2 - place % 3 };
        if symmetry & 4 == 0 { 3 * row + col } else { 3 * col + row }
    };
    let image = |symmetry, set: usize| {
        let places = (0..9).filter(|place| set >> place & 1 == 1);
        places.map(|place| 1 << moved(symmetry, place)).sum()
    };
    (0..8).map(|symmetry| from_fn(|set| image(symmetry, set))).collect()
}

impl Case {
    fn image(&self, sets: &[u32; 512]) -> Self {
        let place = |place: usize| {
            if place < 9 { sets[1 << place].trailing_zeros() as usize } else { place }
        };
        let mut subs = [0; 9];
        for (sub, features) in self.0.into_iter().enumerate() {
            subs[place(sub)] = features >> 18 << 18
                | sets[features as usize >> 9 & 511] << 9
                | sets[features as usize & 511];
        }
        Self(subs, 2 * place(self.1 / 2) + self.1 % 2, self.2)
    }
}

/// Adds the gradients of one case.
fn study(
    &Case(subs, bucket, target): &Case,
    inputs: &mut Parameters<HIDDEN>,
    outputs: &[Hidden],
    output_gradients: &mut [Hidden],
) {
    let mut active = Vec::with_capacity(INPUTS);
    active.push(9 * PER_SUB_BOARD + bucket);
    for (sub, features) in subs.into_iter().enumerate() {
        active.extend(network::inputs(sub, features));
    }
    let mut sums = [0.0; HIDDEN];
    for &input in &active {
        add_scaled(&mut sums, &inputs.values[input], 1.0);
    }
    let weights = &outputs[bucket];
    let units = sums.map(|sum| sum.clamp(0.0, 1.0));
    let squares = units.map(|unit| unit * unit);
    let error = logistic(dot(&squares, weights)) - target;
    add_scaled(&mut output_gradients[bucket], &squares, error);
    let gradients: Hidden =
        from_fn(|unit| f32::from(sums[unit] < 1.0) * 2.0 * units[unit] * weights[unit] * error);
    for input in active {
        add_scaled(&mut inputs.gradients[input], &gradients, 1.0);
    }
}
