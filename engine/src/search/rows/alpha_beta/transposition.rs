//! The transposition table: what the searches of one game have found out so far.

use crate::game::Cell;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Bound {
    #[default]
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// Whether the stored score can be trusted as a least value, or else as a greatest.
    pub fn allows(self, as_least: bool) -> bool {
        self == Self::Exact || (self == Self::Lower) == as_least
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    check: u32,
    /// A won or lost score counts its plies from this position.
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
    /// The best move's number, or 0. An `Option` would make the entry a third larger.
    best: u16,
    age: u8,
}

impl Entry {
    pub fn best(self) -> Option<Cell> {
        self.best.checked_sub(1).map(Cell)
    }
}

pub(crate) struct TranspositionTable {
    pairs: Vec<[Entry; 2]>,
    /// Counts the searches, so that what earlier ones left gives way first.
    pub age: u8,
}

impl TranspositionTable {
    /// Between 3 KiB and 12 MiB; 768 KiB for the budget of `hard`.
    pub fn for_nodes(nodes: u64) -> Self {
        let pairs = (nodes / 16).clamp(1 << 7, 1 << 19).next_power_of_two();
        Self { pairs: vec![Default::default(); pairs as usize], age: 0 }
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.pairs[self.slot(hash)]
            .into_iter()
            .find(|entry| entry.check == hash as u32 && entry.bound != Bound::None)
    }

    /// Takes the place of the same position, or else of the older or shallower of two. It keeps the
    /// best move known so far, if this search found none.
    pub fn put(&mut self, hash: u64, score: i32, depth: i32, bound: Bound, best: Option<Cell>) {
        let slot = self.slot(hash);
        let check = hash as u32;
        let age = self.age;
        let [first, second] = &mut self.pairs[slot];
        let worth = |entry: &Entry| (entry.check != check, entry.age == age, entry.depth);
        let entry = if worth(first) <= worth(second) { first } else { second };
        let best = if entry.check == check { best.or(entry.best()) } else { best };
        let best = best.map_or(0, Cell::number);
        *entry = Entry { check, score: score as i16, depth: depth as i16, bound, best, age };
    }

    fn slot(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.pairs.len() - 1)
    }
}
