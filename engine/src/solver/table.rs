//! What the search has proved so far, in a fixed amount of memory.

use crate::game::{CellSet, Rules};

/// Names a position exactly, so two positions never share an entry's contents.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    pub fn new(rules: Rules, attacker: CellSet, defender: CellSet) -> Self {
        Self((rules.ordinal() as u64) << 50 | u64::from(attacker.0) << 25 | u64::from(defender.0))
    }
}

/// One word per position, with the attacker to move. The newest entry always takes the slot.
///
/// ```text
/// 63      61 60      58 57         33 32          8 7          4 3         0
/// | unused  | rules    | attacker    | defender    | wins in    | fails in  |
/// ```
///
/// Both counts are the attacker's moves, and 0 means that nothing is known. They say nothing of
/// the path or of who opened, so an entry holds for every later request.
pub(super) struct Table(Box<[u64]>);

const SLOT_BITS: u32 = 17;

impl Table {
    pub fn new() -> Self {
        // Zeroed memory would be mapped page by page in the middle of searches. This names no
        // position, and writing it claims the whole table now.
        Self(vec![u64::MAX; 1 << SLOT_BITS].into())
    }

    /// Whether the attacker wins within `moves`, if that follows from what was stored.
    pub fn get(&self, key: Key, moves: u8) -> Option<bool> {
        let (wins_in, fails_in) = self.bounds(key);
        if wins_in != 0 && wins_in <= moves {
            Some(true)
        } else {
            (moves <= fails_in).then_some(false)
        }
    }

    pub fn put(&mut self, key: Key, moves: u8, wins: bool) {
        let (wins_in, fails_in) = self.bounds(key);
        let bounds = if wins { moves << 4 | fails_in } else { wins_in << 4 | moves };
        self.0[slot(key)] = key.0 << 8 | u64::from(bounds);
    }

    fn bounds(&self, key: Key) -> (u8, u8) {
        let entry = self.0[slot(key)];
        if entry >> 8 == key.0 { (entry as u8 >> 4, entry as u8 & 15) } else { (0, 0) }
    }
}

/// Fibonacci hashing: the top bits of the product depend on every bit of the key.
fn slot(key: Key) -> usize {
    (key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}
