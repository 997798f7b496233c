//! The plain policy: a learnt prior for each move, by which the searches order and reduce them. The
//! [network](super::network) corrects it.

use crate::{
    game::Cell,
    search::rows::{
        board::{
            PatternBoard,
            geometry::{OFFSETS, distances},
            pattern::PatternCode,
        },
        params::PARAMS,
    },
};

/// One for each distance in rows and in columns up to 5, from each of the last two moves.
pub const NEARNESS: usize = 2 * 6 * 6;
pub const POLICY_BUCKETS: usize = PolicyBucket::Threatened as usize + 1;

/// Which moves are worth playing depends on how the side on turn stands.
#[derive(Clone, Copy, PartialEq)]
pub enum PolicyBucket {
    Behind,
    Even,
    Ahead,
    Threatened,
}

impl PolicyBucket {
    pub fn of(value: i32, is_threatened: bool) -> Self {
        if is_threatened {
            Self::Threatened
        } else if value < PARAMS.behind_below {
            Self::Behind
        } else if value > PARAMS.ahead_above {
            Self::Ahead
        } else {
            Self::Even
        }
    }
}

/// The weights of one bucket.
pub(crate) struct Policy {
    /// For the mover's pattern code on a cell, and for the opponent's.
    pub by_code: [[i16; 2]; PatternCode::SLOTS],
    /// For a cell's offset from the last move, and from the one before.
    pub by_offset: [[i16; OFFSETS]; 2],
}

impl Policy {
    #[inline(always)]
    pub fn prior(&self, board: &PatternBoard, cell: Cell) -> i32 {
        let [own, theirs] = board.codes(cell);
        let [from_last, from_own_last] = board.offsets(cell);
        i32::from(self.by_code[own.number()][0])
            + i32::from(self.by_code[theirs.number()][1])
            + i32::from(self.by_offset[0][from_last])
            + i32::from(self.by_offset[1][from_own_last])
    }
}

/// Which learnt weight stands for an `offset` from the last move, or at `age` 1 from the one before.
pub fn nearness(age: usize, offset: usize) -> usize {
    let (rows, cols) = distances(offset);
    (age * 6 + rows.min(5)) * 6 + cols.min(5)
}
