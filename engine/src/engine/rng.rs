use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::game::{Cell, CellSet, Mark, Position};

/// The chance in one move. The generator is named because rand's default ones differ between
/// versions and platforms.
#[derive(Clone)]
pub(crate) struct MoveRng(Xoshiro256PlusPlus);

impl MoveRng {
    /// Mixes the position into the seed, so that one seed for a whole game draws afresh each move.
    pub fn new(position: &Position, seed: u32) -> Self {
        let [x, o] = [Mark::X, Mark::O].map(|mark| position.board().cells_of(mark).0);
        let mix = |mixed: u64, (x, o): (u64, u64)| {
            (mixed ^ x.rotate_left(32) ^ o).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let board = x.into_iter().zip(o).rfold(position.trail.plies.into(), mix);
        Self::from_seed(board ^ u64::from(seed))
    }

    pub fn from_seed(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn pick(&mut self, cells: CellSet) -> Option<Cell> {
        cells.iter().nth(self.0.random_range(0..cells.len().max(1)))
    }

    /// From 0 to 99.
    pub fn percent(&mut self) -> u8 {
        self.0.random_range(0..100)
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}
