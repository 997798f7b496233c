//! Learns the ultimate game's network from its own games, each position in a random symmetry.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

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
    optimiser::{Parameters, add_scaled, in_batches},
    record::Record,
};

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
    let mut inputs = Parameters::new(INPUTS * HIDDEN, 0.1);
    let mut outputs = Parameters::new(BUCKETS * HIDDEN, 0.0);
    // What all buckets have in common is learnt from all the cases.
    let mut common = Parameters::new(HIDDEN, 0.1);
    inputs.values[9 * PER_SUB_BOARD * HIDDEN..].fill(0.3);
    let symmetries = symmetries();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let rows = |outputs: &Parameters, common: &Parameters| -> Vec<f32> {
        outputs
            .values
            .iter()
            .zip(common.values.iter().cycle())
            .map(|(own, common)| (own + common).clamp(-1.98, 1.98))
            .collect()
    };
    in_batches(
        &mut records.iter().flat_map(cases).collect::<Vec<_>>(),
        1024,
        passes,
        |batch, pace| {
            let rows = rows(&outputs, &common);
            for case in batch {
                study(
                    &case.image(&symmetries[rng.random_range(0..8)]),
                    &mut inputs,
                    &rows,
                    &mut outputs.gradients,
                );
            }
            outputs
                .gradients
                .chunks(HIDDEN)
                .for_each(|row| add_scaled(&mut common.gradients, row, 1.0));
            inputs.descend(0.006 * pace, 0.002);
            outputs.descend(0.003 * pace, 0.01);
            common.descend(0.006 * pace, 0.0);
        },
    );
    outputs.values = rows(&outputs, &common);
    FORMAT.write(inputs.rounded(HIDDEN_ONE.into()).chain(outputs.rounded(OUTPUT_ONE.into())))
}

fn cases(record: &Record) -> Vec<Case> {
    let states = (record.opening()..record.game.moves().len())
        .map(|count| State::new(record.game.truncated(count).position()));
    let open = states
        .zip(record.targets(0.25))
        .filter(|(state, _)| state.winning_move().is_none() && !state.is_drawn());
    open.map(|(state, target)| {
        Case(
            std::array::from_fn(|sub| network::features(&state, 0, sub)),
            network::bucket(&state),
            target,
        )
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
    (0..8).map(|symmetry| std::array::from_fn(|set| image(symmetry, set))).collect()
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
    inputs: &mut Parameters,
    outputs: &[f32],
    output_slopes: &mut [f32],
) {
    let active = || {
        (0..9).flat_map(|sub| network::inputs(sub, subs[sub])).chain([9 * PER_SUB_BOARD + bucket])
    };
    let row = |at: usize| at * HIDDEN..(at + 1) * HIDDEN;
    let mut sums = [0.0; HIDDEN];
    active().for_each(|input| add_scaled(&mut sums, &inputs.values[row(input)], 1.0));
    let weights = &outputs[row(bucket)];
    let squares = sums.map(|sum| sum.clamp(0.0, 1.0).powi(2));
    let error = logistic(squares.iter().zip(weights).map(|(square, weight)| square * weight).sum())
        - target;
    add_scaled(&mut output_slopes[row(bucket)], &squares, error);
    let gradients: [f32; HIDDEN] = std::array::from_fn(|unit| {
        f32::from(sums[unit] < 1.0) * 2.0 * sums[unit].max(0.0) * weights[unit]
    });
    active().for_each(|input| add_scaled(&mut inputs.gradients[row(input)], &gradients, error));
}
