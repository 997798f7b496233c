//! What the two networks share: rows of small integers, which are worked on as vectors.

use std::ops::{AddAssign, SubAssign};

use fearless_simd::{i16x16, prelude::*};

use super::weights_file::WeightReader;

pub(super) const LANES: usize = 16;

/// `LANES * VECTORS` weights, which begin on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<const VECTORS: usize>(pub [[i16; LANES]; VECTORS]);

impl<const VECTORS: usize> Row<VECTORS> {
    pub const ZERO: Self = Self([[0; LANES]; VECTORS]);

    pub fn read(reader: &mut WeightReader) -> Self {
        Self(std::array::from_fn(|_| reader.take()))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Sums<S, VECTORS> {
        let mut vectors = [i16x16::splat(simd, 0); VECTORS];
        for (vector, lanes) in vectors.iter_mut().zip(&self.0) {
            *vector = i16x16::load_array_ref(simd, lanes);
        }
        Sums(vectors)
    }
}

/// A row in registers. Sums wrap, so one that is updated move by move is exact once it fits.
#[derive(Clone, Copy)]
pub(crate) struct Sums<S: Simd, const VECTORS: usize>(pub [i16x16<S>; VECTORS]);

impl<S: Simd, const VECTORS: usize> AddAssign for Sums<S, VECTORS> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for (sum, other) in self.0.iter_mut().zip(other.0) {
            *sum += other;
        }
    }
}

impl<S: Simd, const VECTORS: usize> SubAssign for Sums<S, VECTORS> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        for (sum, other) in self.0.iter_mut().zip(other.0) {
            *sum -= other;
        }
    }
}

impl<S: Simd, const VECTORS: usize> Sums<S, VECTORS> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        let mut total = self.0[0].pairwise_dot_product(other.0[0]);
        for at in 1..VECTORS {
            total += self.0[at].pairwise_dot_product(other.0[at]);
        }
        total.reduce_sum()
    }

    #[inline(always)]
    pub fn clamped(mut self, most: i16) -> Self {
        for sum in &mut self.0 {
            *sum = sum.clamp(0, most);
        }
        self
    }

    #[inline(always)]
    pub fn store(self) -> Row<VECTORS> {
        let mut row = Row::ZERO;
        for (lanes, sum) in row.0.iter_mut().zip(self.0) {
            *lanes = sum.to_array();
        }
        row
    }
}

/// The logistic function, with no `exp`, whose last bit differs between machines.
pub fn logistic(logit: f32) -> f32 {
    let odds = (0..8).fold(1.0 + logit.abs().min(30.0) / 256.0, |power, _| power * power);
    if logit > 0.0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}
