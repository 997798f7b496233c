//! The board as the search sees it: the patterns of every free cell, kept up to date move by move.
//!
//! Side 0 is X. It knows the tactics, and nothing of what a pattern is worth.

use super::pattern::{CODE_OF, Pattern, PatternCode, Reader, THREATS, Threat};
use crate::game::{Cell, CellSet, DIRECTIONS, Mark, Position, Shape, Winning};
use crate::search::scramble;

/// Where a line's first cell lies in its word, so that every window around a cell fits.
const MARGIN: u8 = Shape::MAX_SIDE + 1;
/// An array by cell has so many places, which spares it the bounds checks. See [`slot`].
pub(super) const SLOTS: usize = Shape::MAX_CELLS.next_power_of_two();

/// What each side would make on a free cell.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct CellPatterns {
    /// A nibble for each direction.
    patterns: [u16; 2],
    codes: [PatternCode; 2],
}

#[derive(Clone, Copy)]
struct Change {
    cell: Cell,
    old: CellPatterns,
    new: [PatternCode; 2],
}

/// What is cheaper to copy back than to undo.
#[derive(Clone, Copy, Default)]
struct Summary {
    free: CellSet,
    /// The cells around the marks, taken or not.
    near: CellSet,
    /// For each side, the cells that make a four or more.
    forcing: [CellSet; 2],
    /// For each side, how many cells make each threat. The count of `Threat::None` means nothing.
    counts: [[u16; THREATS]; 2],
    hash: u64,
    last_two: [Option<Cell>; 2],
    changes: usize,
}

/// What never changes about a cell.
#[derive(Clone, Copy, Default)]
struct CellGeometry {
    place: (u8, u8),
    /// For each direction: which line it lies on, and at which bit.
    lines: [(u8, u8); 4],
}

pub struct PatternBoard {
    pub mover: usize,
    pub length: u8,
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
    now: Summary,
    earlier: Vec<Summary>,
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
            now: Summary { free: shape.cells(), ..Summary::default() },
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
            for (direction, (_, bit)) in board.geometry[slot(cell)].lines.into_iter().enumerate() {
                board.refresh(cell, direction, [(cell, bit)].into_iter());
            }
        }
        board.recount(0);
        for (side, mark) in [Mark::X, Mark::O].into_iter().enumerate() {
            position.board().cells_of(mark).iter().for_each(|cell| board.put(side, cell));
        }
        if board.mover == 1 {
            board.now.hash = !board.now.hash;
        }
        board.changes.clear();
        board
    }

    /// The side on turn takes `cell`, or passes.
    pub fn play(&mut self, cell: Option<Cell>) {
        self.now.changes = self.changes.len();
        self.earlier.push(self.now);
        if let Some(cell) = cell {
            self.put(self.mover, cell);
        }
        self.now.last_two = [cell, self.now.last_two[0]];
        self.now.hash = !self.now.hash;
        self.mover ^= 1;
    }

    pub fn undo(&mut self) {
        let Some(before) = self.earlier.pop() else { return };
        self.mover ^= 1;
        if let Some(cell) = self.now.last_two[0] {
            self.flip(self.mover, cell);
        }
        for Change { cell, old, .. } in self.changes.drain(before.changes..) {
            self.cell_patterns[slot(cell)] = old;
        }
        self.now = before;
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

    /// A cell's codes before and after each change since an earlier `ply`.
    pub fn changes_since(&self, ply: usize) -> impl Iterator<Item = [[PatternCode; 2]; 2]> {
        let first = self.earlier.get(ply).map_or(self.changes.len(), |then| then.changes);
        self.changes[first..].iter().map(|change| [change.old.codes, change.new])
    }

    pub fn free(&self) -> CellSet {
        self.now.free
    }

    /// The free cells near the marks, or all of them if none is near.
    pub fn nearby(&self) -> CellSet {
        (self.now.near & self.now.free).or(self.now.free)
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
        self.cell_patterns[slot(cell)].patterns[side & 1] >> (4 * direction) & 15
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
            self.cell_patterns[slot(cell)].patterns[side & 1] >> (4 * direction) & 15
                >= Pattern::Four as u16
        };
        let along = |direction| {
            let neighbours = self.free_neighbours(cell, direction).map(|(neighbour, _)| neighbour);
            neighbours.filter(move |&neighbour| makes_four(neighbour, direction))
        };
        (0..4).filter(|&direction| makes_four(cell, direction)).flat_map(along).collect::<CellSet>()
            | cell
    }

    /// Which threats each side can make, short of a five.
    pub fn threat_mask(&self) -> usize {
        let present = |side: usize| {
            let counts = &self.now.counts[side & 1][1..THREATS - 1];
            counts.iter().fold(0, |bits, &count| bits << 1 | usize::from(count > 0))
        };
        present(self.mover) << 6 | present(self.mover ^ 1)
    }

    /// How `cell` lies to each of the last two moves.
    #[inline(always)]
    pub fn nearness(&self, cell: Cell) -> [usize; 2] {
        let of = |age: usize| {
            let (rows, cols) =
                self.now.last_two[age].map_or((0, 0), |last| self.offset(cell, last));
            (age * 6 + usize::from(rows.min(5))) * 6 + usize::from(cols.min(5))
        };
        [of(0), of(1)]
    }

    fn offset(&self, a: Cell, b: Cell) -> (u8, u8) {
        let a = self.geometry[slot(a)].place;
        let b = self.geometry[slot(b)].place;
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    fn put(&mut self, side: usize, cell: Cell) {
        self.flip(side, cell);
        self.now.free.toggle(cell);
        self.now.near = self.now.near | self.around[cell.index()];
        self.now.hash ^= zobrist(side, cell);
        let old = self.cell_patterns[slot(cell)];
        let first = self.changes.len();
        self.changes.push(Change { cell, old, new: Default::default() });
        for direction in 0..4 {
            self.refresh(cell, direction, self.free_neighbours(cell, direction));
        }
        self.recount(first);
    }

    fn flip(&mut self, side: usize, cell: Cell) {
        for (line, bit) in self.geometry[slot(cell)].lines {
            self.lines[usize::from(line)][side & 1] ^= 1 << bit;
        }
    }

    /// The other free cells that share a window with `cell`, each with its bit in their line.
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

    /// Reads afresh the patterns of `cells`, which lie on one line with `origin`. The search spends
    /// half its time here.
    #[inline(always)]
    fn refresh(&mut self, origin: Cell, direction: usize, cells: impl Iterator<Item = (Cell, u8)>) {
        let Self { reader, code_of, .. } = *self;
        let marks = self.lines[usize::from(self.geometry[slot(origin)].lines[direction].0)];
        let shift = 4 * direction;
        for (cell, bit) in cells {
            let both = reader.read(marks, bit);
            let old = self.cell_patterns[slot(cell)];
            let with = |side: usize| {
                old.patterns[side] & !(15 << shift) | u16::from(both >> (4 * side) & 15) << shift
            };
            let patterns = [with(0), with(1)];
            let codes = [code_of[usize::from(patterns[0])], code_of[usize::from(patterns[1])]];
            self.changes.push(Change { cell, old, new: codes });
            self.cell_patterns[slot(cell)] = CellPatterns { patterns, codes };
        }
    }

    /// Counts the threats that the changes from `first` on have made and ended. Within
    /// [`Self::refresh`], these branches would hold up its look-ups.
    fn recount(&mut self, first: usize) {
        for &Change { cell, old, new } in &self.changes[first..] {
            for (side, (old, new)) in old.codes.into_iter().zip(new).enumerate() {
                if old.threat() != new.threat() {
                    self.now.count_threat(cell, side, old.threat(), -1);
                    self.now.count_threat(cell, side, new.threat(), 1);
                }
            }
        }
    }
}

pub(super) fn slot(cell: Cell) -> usize {
    cell.index() % SLOTS
}

fn zobrist(side: usize, cell: Cell) -> u64 {
    scramble(u64::from(cell.0) * 2 + side as u64 + 1)
}

impl Summary {
    fn count_threat(&mut self, cell: Cell, side: usize, threat: Threat, sign: i16) {
        let count = &mut self.counts[side][threat as usize];
        *count = count.wrapping_add_signed(sign);
        if threat >= Threat::BareFour {
            self.forcing[side].toggle(cell);
        }
    }
}

impl CellGeometry {
    fn new(shape: Shape, cell: Cell) -> Self {
        let (row, col) = shape.place(cell);
        let lines = [
            (row, col),
            (32 + col, row),
            (64 + Shape::MAX_SIDE + col - row, row),
            (128 + row + col, row),
        ];
        Self { place: (row, col), lines: lines.map(|(line, at)| (line, MARGIN + at)) }
    }
}

/// Up to three steps along a line, or a knight's move.
fn around(shape: Shape, cell: Cell) -> CellSet {
    let arms = DIRECTIONS.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]);
    let leaps = [1, -1].into_iter().flat_map(|sign| [(sign, 2), (sign, -2), (2, sign), (-2, sign)]);
    let mut cells = CellSet::EMPTY;
    arms.flat_map(|step| shape.ray(cell, step).take(3)).for_each(|near| cells.toggle(near));
    leaps.flat_map(|step| shape.ray(cell, step).take(1)).for_each(|near| cells.toggle(near));
    cells
}
