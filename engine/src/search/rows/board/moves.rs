//! Making a move and taking it back, with the patterns and threats that it changes.

use fearless_simd::dispatch;

use super::{
    CellPatterns, PatternBoard, Summary,
    geometry::slot,
    pattern::{Codes, PatternCode, Reader, Threat},
    zobrist,
};
use crate::game::{Cell, Shape};

/// A move changes its own cell, and at most the rest of four lines.
const MOST_CHANGES: usize = (4 * Shape::MAX_SIDE as usize).next_power_of_two();

/// What a move did to a free cell.
#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    old: CellPatterns,
    /// The opener's code and the other side's.
    pub new: [PatternCode; 2],
    /// Where the cell lies from the move.
    pub direction: u8,
    pub steps: i8,
}

impl Change {
    /// The cell is taken, so it has no codes any more.
    fn taking(cell: Cell, old: CellPatterns) -> Self {
        Self { cell, old, new: Default::default(), direction: 0, steps: 0 }
    }

    pub fn old_codes(&self) -> [PatternCode; 2] {
        self.old.codes
    }
}

impl PatternBoard {
    /// The side on turn takes `cell`, or passes.
    pub fn play(&mut self, cell: Option<Cell>) {
        dispatch!(self.level, _ => self.advance(cell));
    }

    #[inline(always)]
    fn advance(&mut self, cell: Option<Cell>) {
        self.earlier.push(self.now);
        if let Some(cell) = cell {
            self.put(self.mover, cell);
        }
        self.now.last_two = [cell, self.now.last_two[0]];
        self.now.hash = !self.now.hash;
        self.mover ^= 1;
    }

    pub fn undo(&mut self) {
        dispatch!(self.level, _ => self.take_back());
    }

    #[inline(always)]
    fn take_back(&mut self) {
        let Some(before) = self.earlier.last() else { return };
        for change in &self.changes[before.changes..self.now.changes] {
            self.cell_patterns[slot(change.cell)] = change.old;
        }
        let last = self.now.last_two[0];
        self.now = *before;
        self.earlier.pop();
        self.mover ^= 1;
        if let Some(cell) = last {
            self.flip(self.mover, cell);
        }
    }

    /// Takes back every move, as after a search that was stopped.
    pub fn rewind_to(&mut self, ply: i32) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// What the move that led to `ply` changed, with its own cell first.
    #[inline(always)]
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        let first = self.earlier[ply - 1].changes;
        let end = self.earlier.get(ply).unwrap_or(&self.now).changes;
        &self.changes[first..end]
    }

    /// Sets the patterns of a cell on the empty board.
    pub(super) fn read_empty(&mut self, cell: Cell) {
        let mut patterns = 0;
        for (direction, (line, bit)) in self.geometry[slot(cell)].lines.into_iter().enumerate() {
            patterns |=
                spread(self.reader.read(self.lines[usize::from(line)], bit)) << (4 * direction);
        }
        let new = CellPatterns::new(patterns, self.code_of);
        self.cell_patterns[slot(cell)] = new;
        self.now
            .recount(&Change { new: new.codes, ..Change::taking(cell, CellPatterns::default()) });
    }

    #[inline(always)]
    pub(super) fn put(&mut self, side: usize, cell: Cell) {
        self.flip(side, cell);
        self.now.near = self.now.near | self.around[cell.index()];
        self.now.hash ^= zobrist(side, cell);
        // Each arm gets a loop of its own, with no choice of reader inside it.
        match self.reader {
            Reader::Near(table) => self.refresh(cell, Reader::Near(table)),
            reader => self.refresh(cell, reader),
        }
    }

    #[inline(always)]
    fn flip(&mut self, side: usize, cell: Cell) {
        self.free.toggle(cell);
        self.marks[side & 1].toggle(cell);
        for (line, bit) in self.geometry[slot(cell)].lines {
            self.lines[usize::from(line)][side & 1] ^= 1 << bit;
        }
    }

    /// Reads afresh the patterns around a mark that was just put on `origin`. The search spends a
    /// third of its time here, so the loop has no branch.
    #[inline(always)]
    fn refresh(&mut self, origin: Cell, reader: Reader) {
        let first = self.now.changes;
        let taken = Change::taking(origin, self.cell_patterns[slot(origin)]);
        if self.changes.len() < first + MOST_CHANGES {
            self.changes.resize(first + MOST_CHANGES, taken);
        }
        let neighbours = [
            self.free_neighbours(origin, 0),
            self.free_neighbours(origin, 1),
            self.free_neighbours(origin, 2),
            self.free_neighbours(origin, 3),
        ];
        let code_of = self.code_of;
        let changes = &mut self.changes[first..][..MOST_CHANGES];
        changes[0] = taken;
        let mut count = 1;
        // A bit for each change, the last lowest: whether it makes or ends a threat, as few do.
        let mut of_threats: u128 = 1;
        for (direction, cells) in neighbours.into_iter().enumerate() {
            let (line, own_bit) = self.geometry[slot(origin)].lines[direction];
            let marks = self.lines[usize::from(line)];
            let shift = 4 * direction;
            for (cell, bit) in cells {
                let old = self.cell_patterns[slot(cell)];
                let kept = old.patterns & !(spread(u8::MAX) << shift);
                let new =
                    CellPatterns::new(kept | spread(reader.read(marks, bit)) << shift, code_of);
                self.cell_patterns[slot(cell)] = new;
                changes[count % MOST_CHANGES] = Change {
                    cell,
                    old,
                    new: new.codes,
                    direction: direction as u8,
                    steps: bit.wrapping_sub(own_bit) as i8,
                };
                of_threats = 2 * of_threats
                    + u128::from(PatternCode::differ_in_threat(old.codes, new.codes));
                count += 1;
            }
        }
        while of_threats != 0 {
            let at = count - 1 - of_threats.trailing_zeros() as usize;
            self.now.recount(&changes[at % MOST_CHANGES]);
            of_threats &= of_threats - 1;
        }
        self.now.changes += count;
    }
}

/// Moves the two nibbles of a [`Reader`] to where [`CellPatterns`] has its first direction.
fn spread(both: u8) -> u32 {
    (u32::from(both) * 0x1001) & 0x000F_000F
}

impl CellPatterns {
    #[inline(always)]
    fn new(patterns: u32, code_of: [&Codes; 2]) -> Self {
        let codes = [code_of[0][patterns as usize & 0xFFFF], code_of[1][patterns as usize >> 16]];
        Self { patterns, codes }
    }
}

impl Summary {
    /// Counts the threats that a change has made and ended.
    #[inline(always)]
    fn recount(&mut self, change: &Change) {
        for side in 0..2 {
            let old = change.old.codes[side].threat();
            let new = change.new[side].threat();
            let counts = &mut self.counts[side];
            counts[old as usize] = counts[old as usize].wrapping_sub(1);
            counts[new as usize] = counts[new as usize].wrapping_add(1);
            let has_flipped = (old >= Threat::BareFour) != (new >= Threat::BareFour);
            self.forcing[side].toggle_if(change.cell, has_flipped);
        }
    }
}
