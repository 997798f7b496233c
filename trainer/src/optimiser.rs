//! Gradient descent by Adam's method, in shuffled batches.

use std::array::from_fn;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use tictactoe_engine::internals::WeightReader;

/// How fast the running means of a gradient and of its square follow each batch.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.01;
const EPSILON: f32 = 1e-3;
/// Keeps the means from becoming subnormal, which is very slow.
const TINY: f32 = 1e-20;
/// The learning rate rises over so many batches, and then falls evenly to zero.
const WARM_UP_STEPS: f32 = 50.0;

/// Rows of numbers that are learnt by Adam's method.
pub struct Parameters<const WIDTH: usize> {
    pub values: Vec<[f32; WIDTH]>,
    /// Added to during a batch, and cleared by [`Self::descend`].
    pub gradients: Vec<[f32; WIDTH]>,
    /// The running means of each gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl<const WIDTH: usize> Parameters<WIDTH> {
    /// They start at random within `spread` of zero.
    pub fn new(rows: usize, spread: f32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(rows as u64 ^ u64::from(spread.to_bits()));
        let mut random_row = || from_fn(|_| spread * rng.random_range(-1.0..1.0));
        Self {
            values: (0..rows).map(|_| random_row()).collect(),
            gradients: vec![[0.0; WIDTH]; rows],
            means: vec![0.0; rows * WIDTH],
            squares: vec![0.0; rows * WIDTH],
        }
    }

    /// `decay` pulls each value towards zero, against the gradients of a batch.
    pub fn descend(&mut self, rate: f32, decay: f32) {
        let values = self.values.as_flattened_mut().iter_mut();
        let gradients = self.gradients.as_flattened_mut();
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in values.zip(gradients).zip(moments) {
            let gradient = std::mem::take(gradient) + decay * *value;
            *mean += MEAN_RATE * (gradient - *mean) + TINY;
            *square += SQUARE_RATE * (gradient * gradient - *square) + TINY;
            *value -= rate * *mean / (square.sqrt() + EPSILON);
        }
    }
}

/// As a file has them, where 1 is stored as `one`.
pub fn stored<const WIDTH: usize>(rows: &[[f32; WIDTH]], one: i32) -> impl Iterator<Item = i16> {
    rows.as_flattened().iter().map(move |value| (value * one as f32).round_ties_even() as i16)
}

/// The next so many `rows` of such a file.
pub fn loaded<const WIDTH: usize>(
    file: &mut WeightReader,
    rows: usize,
    one: i32,
) -> Vec<[f32; WIDTH]> {
    (0..rows).map(|_| file.take().map(|number| f32::from(number) / one as f32)).collect()
}

/// Deals `cases` in shuffled batches, each with the pace at which to learn from it.
pub fn in_batches<T>(
    cases: &mut [T],
    size: usize,
    passes: usize,
    mut study: impl FnMut(&[T], f32),
) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let steps = passes * cases.len().div_ceil(size);
    let mut paces = (1..=steps)
        .map(|step| (step as f32 / WARM_UP_STEPS).min(1.0 - (step - 1) as f32 / steps as f32));
    for _ in 0..passes {
        cases.shuffle(&mut rng);
        cases.chunks(size).zip(&mut paces).for_each(|(batch, pace)| study(batch, pace));
    }
}

#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sums: &mut [f32; WIDTH], row: &[f32; WIDTH], factor: f32) {
    for at in 0..WIDTH {
        sums[at] += factor * row[at];
    }
}

/// It adds in eight lanes, in a fixed order that vectors can keep.
#[inline(always)]
pub fn dot<const WIDTH: usize>(first: &[f32; WIDTH], second: &[f32; WIDTH]) -> f32 {
    let mut lanes = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        for at in 0..8 {
            lanes[at] += first[at] * second[at];
        }
    }
    let half: [f32; 4] = from_fn(|at| lanes[at] + lanes[at + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}
