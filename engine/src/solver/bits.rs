//! Sets that fit a machine word or two, which the exact searches use in place of `CellSet`.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Bit `i` stands for the cell of index `i`. A solved board has at most 36.
pub(super) type Cells = u64;

pub(super) trait Bits:
    'static
    + Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;

    fn only(index: usize) -> Self;

    fn count(self) -> u32;

    fn has_several(self) -> bool;

    /// The members, ascending.
    fn indexes(self) -> impl Iterator<Item = usize> + Clone;
}

impl Bits for u64 {
    const NONE: Self = 0;

    fn only(index: usize) -> Self {
        1 << index
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    fn indexes(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            if self == 0 {
                return None;
            }
            let index = self.trailing_zeros() as usize;
            self &= self - 1;
            Some(index)
        })
    }
}

impl Bits for u128 {
    const NONE: Self = 0;

    fn only(index: usize) -> Self {
        1 << index
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    fn indexes(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            if self == 0 {
                return None;
            }
            let index = self.trailing_zeros() as usize;
            self &= self - 1;
            Some(index)
        })
    }
}
