//! The yardstick: alpha-beta on bitboards with a table, centre-first ordering, immediate wins and
//! forced blocks. It plays 5×5 with four in a row.

use tictactoe_engine::{CellSet, Outcome, Position};

const CELLS: i8 = 25;
const SLOT_BITS: u32 = 22;

/// A score is one more than the cells left free at the end; negative for a loss, zero for a draw.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    lower: i8,
    upper: i8,
}

pub struct Textbook {
    lines: Vec<u32>,
    centre_first: Vec<u32>,
    table: Vec<Entry>,
    pub nodes: u64,
}

fn bits(cells: CellSet) -> u32 {
    cells.iter().map(|cell| 1 << cell.index()).sum()
}

impl Textbook {
    pub fn new(position: &Position) -> Self {
        let mut cells: Vec<i32> = (0..CELLS.into()).collect();
        cells.sort_by_key(|cell| (cell / 5 - 2).pow(2) + (cell % 5 - 2).pow(2));
        Self {
            lines: position.rules().lines().iter().copied().map(bits).collect(),
            centre_first: cells.iter().map(|cell| 1 << cell).collect(),
            table: vec![Entry { key: u64::MAX, ..Entry::default() }; 1 << SLOT_BITS],
            nodes: 0,
        }
    }

    /// For each cell, the outcome of taking it.
    pub fn outcomes(&mut self, position: &Position) -> Vec<Option<Outcome>> {
        let turn = position.turn().unwrap();
        let [own, other] =
            [turn, turn.opponent()].map(|mark| bits(position.board().cells_of(mark)));
        let free = CELLS - (own | other).count_ones() as i8;
        let mut outcome = |cell: u32| {
            let wins = self.winning_cells(own, other) & cell != 0;
            let score = if wins { free } else { -self.negamax(other, own | cell, -CELLS, CELLS) };
            let plies = (free + 1 - score.abs()) as u8;
            [Outcome::Loss { plies }, Outcome::Draw, Outcome::Win { plies }]
                [(score.signum() + 1) as usize]
        };
        (0..CELLS).map(|n| ((own | other) >> n & 1 == 0).then(|| outcome(1 << n))).collect()
    }

    fn winning_cells(&self, own: u32, other: u32) -> u32 {
        let lacking = self.lines.iter().map(|line| line & !own);
        lacking
            .fold(0, |all, cells| all | if cells & cells.wrapping_sub(1) == 0 { cells } else { 0 })
            & !other
    }

    fn negamax(&mut self, own: u32, other: u32, alpha: i8, beta: i8) -> i8 {
        self.nodes += 1;
        let free = CELLS - (own | other).count_ones() as i8;
        if free == 0 || self.winning_cells(own, other) != 0 {
            return free;
        }
        let key = u64::from(own) << 32 | u64::from(other);
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
        let unknown = Entry { key, lower: -free, upper: free };
        let mut entry = if self.table[slot].key == key { self.table[slot] } else { unknown };
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        if entry.upper <= alpha {
            return entry.upper;
        }
        let (alpha, beta) = (alpha.max(entry.lower), beta.min(entry.upper));

        let blocks = self.winning_cells(other, own);
        let moves = if blocks == 0 { !(own | other) } else { blocks };
        let mut best = -CELLS;
        for nth in 0..self.centre_first.len() {
            let cell = self.centre_first[nth];
            if moves & cell != 0 {
                best = best.max(-self.negamax(other, own | cell, -beta, -alpha.max(best)));
                if best >= beta {
                    break;
                }
            }
        }
        if best > alpha {
            entry.lower = best;
        }
        if best < beta {
            entry.upper = best;
        }
        self.table[slot] = entry;
        best
    }
}
