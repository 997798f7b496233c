//! What the search has proved so far, in a fixed amount of memory.

use super::bits::Cells;
use crate::game::{Rules, SMALL_BOARD};

/// Names a position exactly, so two positions never share an entry's contents.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    name: [u64; 2],
    slot: usize,
}

impl Key {
    pub fn new(rules: Rules, attacker: Cells, defender: Cells) -> Self {
        let game = (rules.variant() as usize) << 6 | TranspositionTable::board_number(rules);
        let name = [(game as u64) << 36 | attacker, defender];
        // The top bits of a product depend on every bit below.
        let hash = name[0].wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ name[1].wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let slot_bits =
            if rules.shape().area() <= SMALL_BOARD { SMALL_SLOT_BITS } else { SLOT_BITS };
        Self { name, slot: (hash >> (64 - slot_bits)) as usize }
    }
}

/// Two words per position. The newest entry always takes the slot.
///
/// ```text
/// 63                        48 47     36 35           0
/// | unused                    | rules   | attacker     |
/// 63         56 55          48 47     36 35           0
/// | wins in    | fails in     | unused  | defender     |
/// ```
///
/// A count of 0 means that nothing is known. The counts say nothing of the path or of who opened,
/// so an entry holds for every later request.
pub(crate) struct TranspositionTable(Vec<[u64; 2]>);

const SLOT_BITS: u32 = 18;
/// Small boards keep to the first mebibyte, which stays in the processor's cache.
const SMALL_SLOT_BITS: u32 = 16;
const NAME_BITS: u64 = (1 << 48) - 1;

impl TranspositionTable {
    pub fn new() -> Self {
        let mut entries = vec![[0; 2]; 1 << SLOT_BITS];
        // Zeroed memory is mapped page by page in the middle of searches. This names no position,
        // and writing it claims the part that small boards use now.
        entries[..1 << SMALL_SLOT_BITS].fill([u64::MAX, 0]);
        Self(entries)
    }

    /// A number below 64 for each shape and win length up to 6.
    pub fn board_number(rules: Rules) -> usize {
        let sides = [rules.shape().width, rules.shape().height, rules.win_length()];
        sides.iter().fold(0, |number, &side| number << 2 | usize::from(side - 3))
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
        let bounds = u16::from_be_bytes(if wins { [moves, fails_in] } else { [wins_in, moves] });
        self.0[key.slot] = [key.name[0], u64::from(bounds) << 48 | key.name[1]];
    }

    fn bounds(&self, key: Key) -> (u8, u8) {
        let [first, second] = self.0[key.slot];
        let is_it = [first, second & NAME_BITS] == key.name;
        if is_it { ((second >> 56) as u8, (second >> 48) as u8) } else { (0, 0) }
    }
}
