//! The board as the search sees it: the patterns of every free cell, kept up to date move by move.
//!
//! Side 0 is the opener. It knows the tactics, and nothing of what a pattern is worth.

mod fouls;
pub(crate) mod geometry;
mod moves;
pub(crate) mod pattern;
mod spoilers;
pub(crate) mod tactics;
pub(crate) mod vicinity;

use fearless_simd::Level;

use crate::{
    game::{Cell, CellSet, DIRECTIONS, Position, Role, Shape, Variant, Winning},
    search::{scramble, vectors},
};
use geometry::{CellGeometry, OFFSETS, SLOTS, around, slot};
pub(super) use moves::Change;
use pattern::{CODES, Codes, OPENERS_CODES, PatternCode, Reader, THREATS, Threat};
use vicinity::Vicinity;

const OPENER: usize = 0;

/// One for each set of the threats between none and a five.
pub const THREAT_MASKS: usize = 1 << (THREATS - 2);

/// What each side would make on a free cell.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct CellPatterns {
    /// A nibble for each direction, with the opener's in the low half.
    patterns: u32,
    codes: [PatternCode; 2],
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
    /// Whether this is renju.
    pub has_fouls: bool,
    shape: Shape,
    reader: Reader,
    /// For each side.
    code_of: [&'static Codes; 2],
    geometry: [CellGeometry; SLOTS],
    /// The cells around each cell.
    around: Vec<CellSet>,
    /// Each side's marks along each line. Cells off the board are held by both.
    lines: [[u64; 2]; 256],
    cell_patterns: [CellPatterns; SLOTS],
    marks: [CellSet; 2],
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
        let winning = position.rules().winning(Role::Opener);
        let has_fouls = position.rules().variant() == Variant::Renju;
        let opener = position.first();
        let mut board = Self {
            mover: usize::from(position.turn() == Some(opener.opponent())),
            length,
            level: vectors::level(),
            steps: DIRECTIONS.map(|(down, right)| {
                (down as u16 * u16::from(shape.width)).wrapping_add_signed(right.into())
            }),
            reach: length - u8::from(winning == Winning::ANY_RUN),
            has_far_defences: !winning.if_blocked,
            has_fouls,
            shape,
            reader: Reader::new(position.rules()),
            code_of: [if has_fouls { &OPENERS_CODES } else { &CODES }, &CODES],
            geometry: [CellGeometry::default(); _],
            around: shape.cells().iter().map(|cell| around(shape, cell)).collect(),
            lines: [[u64::MAX; 2]; _],
            cell_patterns: [CellPatterns::default(); _],
            marks: [CellSet::EMPTY; 2],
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
        for (side, mark) in [opener, opener.opponent()].into_iter().enumerate() {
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

    /// The hash as it was at a `ply` up to this one.
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.earlier.get(ply).unwrap_or(&self.now).hash
    }

    pub fn free(&self) -> CellSet {
        self.free
    }

    /// The free cells that are no foul of the side on turn.
    pub fn moves(&self) -> CellSet {
        self.fair(self.free)
    }

    /// Whether `cell` is one of those.
    pub fn can_play(&self, cell: Cell) -> bool {
        self.free.contains(cell) && !self.is_foul(cell)
    }

    /// The moves near the marks, or all of them if none is near.
    pub fn nearby(&self) -> CellSet {
        let near = self.fair(self.now.near & self.free);
        if near.is_empty() { self.moves() } else { near }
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

    /// The codes at `cell`: the mover's, and the waiter's.
    pub fn codes(&self, cell: Cell) -> [PatternCode; 2] {
        let codes = &self.cell_patterns[slot(cell)].codes;
        [codes[self.mover & 1], codes[!self.mover & 1]]
    }

    pub fn codes_by_side(&self, cell: Cell) -> [PatternCode; 2] {
        self.cell_patterns[slot(cell)].codes
    }

    /// Whether `a` and `b` could be part of one line.
    pub fn are_in_line(&self, a: Cell, b: Cell) -> bool {
        let (rows, cols) = self.offset(a, b);
        (rows == 0 || cols == 0 || rows == cols) && rows.max(cols) < self.length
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

    pub fn vicinities(&self, cell: Cell) -> [Vicinity; 4] {
        let lines = self.geometry[slot(cell)].lines;
        lines.map(|(line, bit)| Vicinity::of(self.lines[usize::from(line)], bit))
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

    /// The other free cells that are in reach of `cell`, each with its bit in their line.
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
        let in_reach: u64 = ((2 << (2 * reach)) - 1) << (own_bit - reach);
        let mut free = in_reach & !(first | second | 1 << own_bit);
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
}

fn zobrist(side: usize, cell: Cell) -> u64 {
    scramble(u64::from(cell.0) * 2 + side as u64 + 1)
}
