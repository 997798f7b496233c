//! What the two networks share: rows of small integers that are added eight at a time.

use wide::{i16x8, i32x4};

/// `8 * VECTORS` numbers. Sums wrap, so one that is updated move by move is exact once it fits.
#[derive(Clone, Copy)]
pub(super) struct Row<const VECTORS: usize>(pub [i16x8; VECTORS]);

impl<const VECTORS: usize> Row<VECTORS> {
    pub const ZERO: Self = Self([i16x8::ZERO; VECTORS]);

    /// Takes `count` rows from the front of `numbers`.
    pub fn take(numbers: &mut &[i16], count: usize) -> Vec<Self> {
        let (taken, rest) = numbers.split_at(8 * VECTORS * count);
        *numbers = rest;
        let vectors = taken.as_chunks::<8>().0.as_chunks::<VECTORS>().0;
        vectors.iter().map(|row| Self(row.map(i16x8::from))).collect()
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own += other);
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own -= other);
    }

    #[inline(always)]
    pub fn clamped(mut self, most: i16) -> Self {
        self.0.iter_mut().for_each(|own| *own = own.max(i16x8::ZERO).min(i16x8::splat(most)));
        self
    }

    /// The dot product, in four parts that are still to be added.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> i32x4 {
        self.0.iter().zip(&other.0).fold(i32x4::ZERO, |sum, (own, &other)| sum + own.dot(other))
    }
}

/// The logistic function, with no `exp`, whose last bit differs between machines.
pub fn logistic(logit: f32) -> f32 {
    let odds = (0..8).fold(1.0 + logit.abs().min(30.0) / 256.0, |power, _| power * power);
    if logit > 0.0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}
