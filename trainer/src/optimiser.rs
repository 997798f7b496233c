//! Gradient descent by Adam's method, in shuffled batches.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

/// How fast the running means of a gradient and of its square follow each batch.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.01;
const EPSILON: f32 = 1e-3;
/// Keeps the means from becoming subnormal, which is very slow.
const TINY: f32 = 1e-20;
/// The learning rate rises over so many batches, and then falls evenly to zero.
const WARM_UP_STEPS: f32 = 50.0;

/// Numbers that are learnt by Adam's method.
pub struct Parameters {
    pub values: Vec<f32>,
    /// Added to during a batch, and cleared by [`Self::descend`].
    pub gradients: Vec<f32>,
    /// The running means of each gradient and of its square.
    means: Vec<[f32; 2]>,
}

impl Parameters {
    /// They start at random within `spread` of zero.
    pub fn new(count: usize, spread: f32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(count as u64);
        let values = (0..count).map(|_| spread * rng.random_range(-1.0..1.0)).collect();
        Self { values, gradients: vec![0.0; count], means: vec![[0.0; 2]; count] }
    }

    /// `decay` pulls each value towards zero, against the gradients of a batch.
    pub fn descend(&mut self, rate: f32, decay: f32) {
        for ((value, gradient), [mean, energy]) in
            self.values.iter_mut().zip(&mut self.gradients).zip(&mut self.means)
        {
            let gradient = std::mem::take(gradient) + decay * *value;
            *mean += MEAN_RATE * (gradient - *mean) + TINY;
            *energy += SQUARE_RATE * (gradient * gradient - *energy) + TINY;
            *value -= rate * *mean / (energy.sqrt() + EPSILON);
        }
    }

    pub fn rounded(&self, scale: f32) -> impl Iterator<Item = i16> {
        self.values.iter().map(move |value| (value * scale).round() as i16)
    }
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

pub fn add_scaled(sums: &mut [f32], row: &[f32], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}
