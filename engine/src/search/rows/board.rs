//! The board as the search sees it: the patterns of every free cell, kept up to date move by move.
//!
//! Side 0 is X. It knows the tactics, and nothing of what a pattern is worth.

use fearless_simd::{Level, dispatch};

use super::{
    geometry::{CellGeometry, OFFSETS, SLOTS, around, slot},
    pattern::{CODE_OF, Pattern, PatternCode, Reader, THREATS, Threat},
    window::Window,
};
use crate::{
    game::{Cell, CellSet, DIRECTIONS, Mark, Position, Shape, Winning},
    search::{scramble, vectors},
};

/// One for each set of the threats between none and a five.
pub const THREAT_MASKS: usize = 1 << (THREATS - 2);
/// A move changes its own cell, and at most the rest of four lines.
const MOST_CHANGES: usize = (4 * Shape::MAX_SIDE as usize).next_power_of_two();

/// What each side would make on a free cell.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct CellPatterns {
    /// A nibble for each direction, with X's in the low half.
    patterns: u32,
    codes: [PatternCode; 2],
}

/// What a move did to a free cell.
#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    old: CellPatterns,
    /// X's code and O's.
    pub(super) new: [PatternCode; 2],
    /// Where the cell lies from the move.
    pub(super) direction: u8,
    pub(super) steps: i8,
}

impl Change {
    /// The cell is taken, so it has no codes any more.
    fn taking(cell: Cell, old: CellPatterns) -> Self {
        Self { cell, old, new: Default::default(), direction: 0, steps: 0 }
    }

    pub(super) fn old_codes(&self) -> [PatternCode; 2] {
        self.old.codes
    }
}

/// What is cheaper to copy back than to undo. Past 256 bytes, a copy would become a call.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The cells around the marks, taken or not.
    near: CellSet,
    /// For each side, the cells that make a four or more.
    forcing: [CellSet; 2],
    /// For each side, how many cells make each threat. The count of `Threat::None` means nothing.
    counts: [[u16; THREATS]; 2],
    hash: u64,
    last_two: [Option<Cell>; 2],
    /// How many of the board's changes lead here.
    changes: usize,
}

pub struct PatternBoard {
    pub mover: usize,
    pub length: u8,
    pub(super) level: Level,
    steps: [u16; 4],
    /// How far along a line a mark changes the patterns.
    reach: u8,
    /// Whether a mark past the end of a five can spoil it.
    pub has_far_defences: bool,
    reader: Reader,
    code_of: &'static [PatternCode; 1 << 16],
    geometry: [CellGeometry; SLOTS],
    /// The cells around each cell.
    around: Vec<CellSet>,
    /// Each side's marks along each line. Cells off the board are held by both.
    lines: [[u64; 2]; 256],
    cell_patterns: [CellPatterns; SLOTS],
    free: CellSet,
    now: Summary,
    earlier: Vec<Summary>,
    /// Past those that lead to `now`, it has room for the next move's.
    changes: Vec<Change>,
}

impl PatternBoard {
    pub fn new(position: &Position) -> Self {
        let shape = position.rules().shape();
        let length = position.rules().win_length();
        let winning = position.rules().winning();
        let mut board = Self {
            mover: usize::from(position.turn() == Some(Mark::O)),
            length,
            level: vectors::level(),
            steps: DIRECTIONS.map(|(down, right)| {
                (down as u16 * u16::from(shape.width)).wrapping_add_signed(right.into())
            }),
            reach: length - u8::from(winning == Winning::ANY_RUN),
            has_far_defences: !winning.if_blocked,
            reader: Reader::new(length, winning),
            code_of: &CODE_OF,
            geometry: [CellGeometry::default(); _],
            around: shape.cells().iter().map(|cell| around(shape, cell)).collect(),
            lines: [[u64::MAX; 2]; _],
            cell_patterns: [CellPatterns::default(); _],
            free: shape.cells(),
            now: Summary::default(),
            earlier: Vec::new(),
            changes: Vec::new(),
        };
        for cell in shape.cells().iter() {
            board.geometry[slot(cell)] = CellGeometry::new(shape, cell);
            for (line, bit) in board.geometry[slot(cell)].lines {
                board.lines[usize::from(line)].iter_mut().for_each(|marks| *marks &= !(1 << bit));
            }
        }
        for cell in shape.cells().iter() {
            board.read_empty(cell);
        }
        for (side, mark) in [Mark::X, Mark::O].into_iter().enumerate() {
            for cell in position.board().cells_of(mark).iter() {
                board.put(side, cell);
                board.now.changes = 0;
            }
        }
        if board.mover == 1 {
            board.now.hash = !board.now.hash;
        }
        board
    }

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

    /// How many moves have been played since the search began.
    pub fn ply(&self) -> i32 {
        self.earlier.len() as i32
    }

    pub fn hash(&self) -> u64 {
        self.now.hash
    }

    /// The hash once the side on turn has taken `cell`.
    pub fn hash_after(&self, cell: Cell) -> u64 {
        !(self.now.hash ^ zobrist(self.mover, cell))
    }

    /// Takes back every move, as after a search that was stopped.
    pub fn rewind_to(&mut self, ply: i32) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// The hash as it was at a `ply` up to this one.
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.earlier.get(ply).unwrap_or(&self.now).hash
    }

    /// What the move that led to `ply` changed, with its own cell first.
    #[inline(always)]
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        let first = self.earlier[ply - 1].changes;
        let end = self.earlier.get(ply).unwrap_or(&self.now).changes;
        &self.changes[first..end]
    }

    pub fn free(&self) -> CellSet {
        self.free
    }

    /// The free cells near the marks, or all of them if none is near.
    pub fn nearby(&self) -> CellSet {
        (self.now.near & self.free).or(self.free)
    }

    pub fn last_two(&self) -> [Option<Cell>; 2] {
        self.now.last_two
    }

    /// The cells on which `side` makes a four or more.
    pub fn forcing(&self, side: usize) -> CellSet {
        self.now.forcing[side & 1]
    }

    /// On how many cells `side` makes just this threat.
    pub fn count_of(&self, side: usize, threat: Threat) -> u16 {
        self.now.counts[side & 1][threat as usize]
    }

    pub fn threat(&self, side: usize, cell: Cell) -> Threat {
        self.cell_patterns[slot(cell)].codes[side & 1].threat()
    }

    /// Whether the side on turn, by taking `cell`, comes within a move of a four or better.
    pub fn prepares_a_four(&self, cell: Cell) -> bool {
        self.makes_at_least(cell, Pattern::BlockedThree)
    }

    /// The codes at `cell`: the mover's, and the waiter's.
    pub fn codes(&self, cell: Cell) -> [PatternCode; 2] {
        let codes = &self.cell_patterns[slot(cell)].codes;
        [codes[self.mover & 1], codes[!self.mover & 1]]
    }

    pub fn codes_of_x_and_o(&self, cell: Cell) -> [PatternCode; 2] {
        self.cell_patterns[slot(cell)].codes
    }

    /// Whether `a` and `b` could be part of one line.
    pub fn are_in_line(&self, a: Cell, b: Cell) -> bool {
        let (rows, cols) = self.offset(a, b);
        (rows == 0 || cols == 0 || rows == cols) && rows.max(cols) < self.length
    }

    /// Whether the side on turn makes such a pattern on `cell`, in any direction.
    pub fn makes_at_least(&self, cell: Cell, least: Pattern) -> bool {
        (0..4).any(|direction| self.pattern(self.mover, cell, direction) >= least as u16)
    }

    /// The free cells in reach of `cell`, in each direction in which `side` makes at least `least` there.
    pub fn cells_along(&self, side: usize, cell: Cell, least: Pattern) -> CellSet {
        let directions =
            (0..4).filter(|&direction| self.pattern(side, cell, direction) >= least as u16);
        directions
            .flat_map(|direction| self.free_neighbours(cell, direction))
            .map(|(near, _)| near)
            .collect()
    }

    fn pattern(&self, side: usize, cell: Cell, direction: usize) -> u16 {
        (self.cell_patterns[slot(cell)].patterns >> (16 * side + 4 * direction) & 15) as u16
    }

    /// For each direction in which `side` makes at least `least` on `cell`, the other cells on
    /// which an opposing mark would make that less.
    pub fn spoilers(
        &self,
        side: usize,
        cell: Cell,
        least: Pattern,
    ) -> impl Iterator<Item = CellSet> {
        (0..4).filter_map(move |direction| {
            let (line, own_bit) = self.geometry[slot(cell)].lines[direction];
            let pattern = |added: u64| {
                let mut marks = self.lines[usize::from(line)];
                marks[!side & 1] |= added;
                self.reader.read(marks, own_bit) >> (4 * side) & 15
            };
            let spoilers = self
                .free_neighbours(cell, direction)
                .filter(|&(_, bit)| pattern(1 << bit) < pattern(0));
            (pattern(0) >= least as u8).then(|| spoilers.map(|(cell, _)| cell).collect())
        })
    }

    /// The cells that could stop the fork of `side` on `cell`; perhaps a few more.
    pub fn fork_cells(&self, side: usize, cell: Cell) -> CellSet {
        if self.has_far_defences {
            return self.spoilers(side, cell, Pattern::Four).collect::<CellSet>() | cell;
        }
        let makes_four = |cell: Cell, direction: usize| {
            self.pattern(side, cell, direction) >= Pattern::Four as u16
        };
        let along = |direction| {
            let neighbours = self.free_neighbours(cell, direction).map(|(neighbour, _)| neighbour);
            neighbours.filter(move |&neighbour| makes_four(neighbour, direction))
        };
        (0..4).filter(|&direction| makes_four(cell, direction)).flat_map(along).collect::<CellSet>()
            | cell
    }

    /// Which threats the mover can make, short of a five, and which the opponent can.
    #[inline(always)]
    pub fn threat_masks(&self) -> [usize; 2] {
        let present = |side: usize| {
            let counts = &self.now.counts[side & 1][1..THREATS - 1];
            counts.iter().fold(0, |bits, &count| bits << 1 | usize::from(count > 0))
        };
        [present(self.mover), present(self.mover ^ 1)]
    }

    pub fn windows(&self, cell: Cell) -> [Window; 4] {
        let lines = self.geometry[slot(cell)].lines;
        lines.map(|(line, bit)| Window::of(self.lines[usize::from(line)], bit))
    }

    /// The offset of `cell` from each of the last two moves, or 0 where there was none.
    #[inline(always)]
    pub fn offsets(&self, cell: Cell) -> [usize; 2] {
        let from = |last: Option<Cell>| {
            let origin = self.geometry[slot(last.unwrap_or(cell))].point;
            usize::from(self.geometry[slot(cell)].point.wrapping_sub(origin)) % OFFSETS
        };
        [from(self.now.last_two[0]), from(self.now.last_two[1])]
    }

    fn offset(&self, a: Cell, b: Cell) -> (u8, u8) {
        let a = self.geometry[slot(a)].place;
        let b = self.geometry[slot(b)].place;
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    /// Sets the patterns of a cell on the empty board.
    fn read_empty(&mut self, cell: Cell) {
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
    fn put(&mut self, side: usize, cell: Cell) {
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
        for (line, bit) in self.geometry[slot(cell)].lines {
            self.lines[usize::from(line)][side & 1] ^= 1 << bit;
        }
    }

    /// The other free cells that share a window with `cell`, each with its bit in their line.
    #[inline(always)]
    fn free_neighbours(
        &self,
        cell: Cell,
        direction: usize,
    ) -> impl Iterator<Item = (Cell, u8)> + use<> {
        let (line, own_bit) = self.geometry[slot(cell)].lines[direction];
        let step = self.steps[direction];
        let [first, second] = self.lines[usize::from(line)];
        let reach = self.reach;
        let window: u64 = ((2 << (2 * reach)) - 1) << (own_bit - reach);
        let mut free = window & !(first | second | 1 << own_bit);
        std::iter::from_fn(move || {
            if free == 0 {
                return None;
            }
            let bit = free.trailing_zeros() as u8;
            free &= free - 1;
            let steps = u16::from(bit).wrapping_sub(own_bit.into());
            Some((Cell(cell.0.wrapping_add(steps.wrapping_mul(step))), bit))
        })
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

fn zobrist(side: usize, cell: Cell) -> u64 {
    scramble(u64::from(cell.0) * 2 + side as u64 + 1)
}

/// Moves the two nibbles of a [`Reader`] to where [`CellPatterns`] has its first direction.
fn spread(both: u8) -> u32 {
    (u32::from(both) * 0x1001) & 0x000F_000F
}

impl CellPatterns {
    #[inline(always)]
    fn new(patterns: u32, code_of: &[PatternCode; 1 << 16]) -> Self {
        let codes = [code_of[patterns as usize & 0xFFFF], code_of[patterns as usize >> 16]];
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
