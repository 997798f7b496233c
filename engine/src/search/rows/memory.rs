//! What one search has found out so far.

use crate::game::Cell;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Bound {
    #[default]
    None,
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    check: u32,
    /// A won or lost score counts its plies from this position.
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
    pub best: Option<Cell>,
}

pub(super) struct Memory(Vec<Entry>);

impl Memory {
    /// Between 3 KiB and 12 MiB; 768 KiB for the budget of `hard`.
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![
            Entry::default();
            (nodes / 8).clamp(1 << 8, 1 << 20).next_power_of_two() as usize
        ])
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        let entry = self.0[self.slot(hash)];
        (entry.check == hash as u32 && entry.bound != Bound::None).then_some(entry)
    }

    /// Keeps the best move known so far, if this search found none.
    pub fn put(&mut self, hash: u64, score: i32, depth: i32, bound: Bound, best: Option<Cell>) {
        let (slot, best) = (self.slot(hash), best.or_else(|| self.get(hash)?.best));
        self.0[slot] =
            Entry { check: hash as u32, score: score as i16, depth: depth as i16, bound, best };
    }

    fn slot(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.0.len() - 1)
    }
}
