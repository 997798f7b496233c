//! Tables in which rare rows borrow from common ones.

use tictactoe_engine::internals::rows::{PATTERNS, THREAT_MASKS, codes};

use crate::optimiser::{Parameters, add_scaled};

/// Each row is the sum of its own numbers and of some parts that it shares with other rows.
pub struct Factored<const WIDTH: usize> {
    /// Those sums, as they will be stored. Their rounding adds up over a board, so it is learnt too.
    pub values: Vec<[f32; WIDTH]>,
    /// What 1 is stored as.
    one: f32,
    /// What was learnt before, and is only added to.
    base: Vec<[f32; WIDTH]>,
    /// For each row, its shared parts.
    parts: Vec<Vec<usize>>,
    shared: Parameters<WIDTH>,
    own: Parameters<WIDTH>,
}

impl<const WIDTH: usize> Factored<WIDTH> {
    fn new(parts: Vec<Vec<usize>>, spread: f32, one: i32) -> Self {
        let count = parts.iter().flatten().max().map_or(0, |last| last + 1);
        let shared = Parameters::new(count, spread);
        let own = Parameters::new(parts.len(), 0.0);
        let zeros = own.values.clone();
        let mut table =
            Self { values: zeros.clone(), base: zeros, one: one as f32, parts, shared, own };
        table.add_up();
        table
    }

    /// A row for each pattern code, whose parts are its patterns and their pairs.
    pub fn of_codes(spread: f32, one: i32) -> Self {
        // Most cells have only the first four patterns. They start at zero, to keep the sums small.
        const WEAK_PARTS: usize = 4 * PATTERNS;
        let parts_of = |patterns: [u8; 4]| {
            let patterns = patterns.map(usize::from);
            let mut parts = patterns.map(|pattern| pattern * PATTERNS).to_vec();
            for weaker in 0..4 {
                parts.extend((0..weaker).map(|at| patterns[at] * PATTERNS + patterns[weaker]));
            }
            // A dead direction is worth nothing.
            parts.retain(|&part| part > 0);
            parts
        };
        let mut table = Self::new(codes().map(parts_of).collect(), spread, one);
        table.shared.values[..WEAK_PARTS].fill([0.0; WIDTH]);
        table.add_up();
        table
    }

    /// A row for each two threat masks, which are its parts.
    pub fn of_threat_masks(one: i32) -> Self {
        let parts_of = |row: usize| vec![row / THREAT_MASKS, THREAT_MASKS + row % THREAT_MASKS];
        Self::new((0..THREAT_MASKS * THREAT_MASKS).map(parts_of).collect(), 0.0, one)
    }

    /// Rows that share nothing.
    pub fn of_rows(count: usize, one: i32) -> Self {
        Self::new(vec![Vec::new(); count], 0.0, one)
    }

    /// The same rows, which start from `base`.
    pub fn on_top_of(self, base: Vec<[f32; WIDTH]>) -> Self {
        let mut table = Self { base, ..Self::new(self.parts, 0.0, self.one as i32) };
        table.add_up();
        table
    }

    /// Every row twice, so that each side can learn its own.
    pub fn for_each_side(self) -> Self {
        let count = self.shared.values.len();
        let mut parts = self.parts.clone();
        parts.extend(self.parts.iter().map(|row| row.iter().map(|part| count + part).collect()));
        Self::new(parts, 0.0, self.one as i32).on_top_of(self.values.repeat(2))
    }

    pub fn gradients(&mut self, row: usize) -> &mut [f32; WIDTH] {
        &mut self.own.gradients[row]
    }

    pub fn descend(&mut self, rate: f32, decay: f32) {
        for (gradients, parts) in self.own.gradients.iter().zip(&self.parts) {
            for &part in parts {
                add_scaled(&mut self.shared.gradients[part], gradients, 1.0);
            }
        }
        self.shared.descend(rate, decay / 10.0);
        self.own.descend(rate, decay);
        self.add_up();
    }

    fn add_up(&mut self) {
        for (row, parts) in self.parts.iter().enumerate() {
            let mut sums = self.own.values[row];
            add_scaled(&mut sums, &self.base[row], 1.0);
            for &part in parts {
                add_scaled(&mut sums, &self.shared.values[part], 1.0);
            }
            for sum in &mut sums {
                *sum = (*sum * self.one).round_ties_even() / self.one;
            }
            self.values[row] = sums;
        }
    }
}
