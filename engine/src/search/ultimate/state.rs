//! The ultimate game in a few words, for trying moves millions of times a second.
//!
//! A set of places and a set of sub-boards are the same nine bits, so "the moves that send the
//! opponent to these sub-boards" needs no conversion.

use crate::game::{
    Cell, Position, SubBoard,
    ultimate::{self, ALL_NINE, LINES},
};
use crate::search::scramble;

/// For each set of nine, the places that would complete a line with it.
const COMPLETING: [u16; 512] = {
    let mut table = [0; 512];
    let mut at = 0;
    while at < 512 * LINES.len() {
        let lacking = LINES[at / 512] & !(at as u16 % 512);
        if lacking.is_power_of_two() {
            table[at % 512] |= lacking;
        }
        at += 1;
    }
    table
};

/// For each set of nine, its members in a nibble each, and in the top nibble how many there are.
const MEMBERS: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 1_usize;
    while set < 512 {
        let rest = table[set & (set - 1)] << 4;
        table[set] = (set.count_ones() as u64) << 60 | rest | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

/// For each set of nine, whether it holds a line.
const HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut at = 0;
    while at < 512 * LINES.len() {
        table[at % 512] |= LINES[at / 512] & !(at as u16 % 512) == 0;
        at += 1;
    }
    table
};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move {
    pub sub: u8,
    pub place: u8,
}

impl Move {
    pub fn cell(self) -> Cell {
        ultimate::cell_at(self.sub, self.place)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Side {
    pub marks: [u16; 9],
    pub won: u16,
    /// The sub-boards that it has won or still could.
    pub hopes: u16,
    /// The sub-boards in which one move makes a line.
    pub winnable: u16,
}

/// Only [`Self::is_over`] is to be asked of a game that is won.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub sides: [Side; 2],
    pub mover: usize,
    pub open: u16,
    /// The sub-boards in which the next move may go.
    pub allowed: u16,
}

fn completing(set: u16) -> u16 {
    COMPLETING[usize::from(set & ALL_NINE)]
}

fn members(set: u16) -> impl Iterator<Item = u8> {
    let members = MEMBERS[usize::from(set & ALL_NINE)];
    (0..members >> 60).map(move |nth| (members >> (4 * nth) & 15) as u8)
}

fn or(set: u16, otherwise: u16) -> u16 {
    if set == 0 { otherwise } else { set }
}

impl State {
    pub fn new(position: &Position) -> Self {
        let mut state = Self::default();
        let (mover, waiter) = position.sides();
        for (sub, standing) in (0..).zip(position.sub_boards().into_iter().flatten()) {
            for (side, cells) in state.sides.iter_mut().zip([mover, waiter]) {
                side.marks[usize::from(sub)] = ultimate::places(cells, sub);
            }
            match standing {
                SubBoard::Open => state.open |= 1 << sub,
                SubBoard::Won(mark) => {
                    state.sides[usize::from(position.turn() != Some(mark))].won |= 1 << sub
                }
                SubBoard::Drawn => {}
            }
            state.update_sub_board(sub);
        }
        state.allowed =
            or(ultimate::sent_to(position).map_or(0, |sub| 1 << sub) & state.open, state.open);
        state
    }

    /// Whether `side` could still get a line of sub-boards, with any help.
    pub fn can_win(&self, side: usize) -> bool {
        HAS_LINE[usize::from(self.sides[side & 1].hopes & ALL_NINE)]
    }

    /// Whether the last move has won.
    pub fn is_over(&self) -> bool {
        HAS_LINE[usize::from(self.sides[!self.mover & 1].won & ALL_NINE)]
    }

    pub fn is_drawn(&self) -> bool {
        !self.can_win(0) && !self.can_win(1)
    }

    /// The cells that can still be played, sooner or later.
    pub fn room(&self) -> u32 {
        members(self.open).map(|sub| self.free(sub).count_ones()).sum()
    }

    /// The same for all states that differ only within closed sub-boards.
    pub fn hash(&self) -> u64 {
        let own = &self.sides[self.mover & 1];
        let other = &self.sides[!self.mover & 1];
        let whole = [own.won, other.won, self.open, self.allowed]
            .into_iter()
            .fold(0, |all, set| all << 9 | u64::from(set));
        members(self.open).map(usize::from).fold(scramble(whole), |hash, sub| {
            (hash.rotate_left(23) ^ u64::from(own.marks[sub]) << 9 ^ u64::from(other.marks[sub]))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }

    pub fn after(mut self, step: Move) -> Self {
        self.play(step);
        self
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        members(self.allowed)
            .flat_map(|sub| members(self.free(sub)).map(move |place| Move { sub, place }))
    }

    /// Whether there is a [winning move](Self::winning_move).
    #[inline(always)]
    pub fn wins_at_once(&self) -> bool {
        self.decisive(self.mover) & self.allowed != 0
    }

    #[inline(always)]
    pub fn winning_move(&self) -> Option<Move> {
        let sub = members(self.decisive(self.mover) & self.allowed).next()?;
        Some(Move { sub, place: members(self.closing(self.mover, sub)).next()? })
    }

    #[inline(always)]
    pub fn play(&mut self, Move { sub, place }: Move) {
        let side = &mut self.sides[self.mover & 1];
        let wins = completing(side.marks[usize::from(sub)]) >> place & 1;
        side.marks[usize::from(sub)] |= 1 << place;
        side.won |= wins << sub;
        self.open &= !((wins | u16::from(self.free(sub) == 0)) << sub);
        self.update_sub_board(sub);
        self.allowed = or(1 << place & self.open, self.open);
        self.mover ^= 1;
    }

    fn free(&self, sub: u8) -> u16 {
        ALL_NINE & !(self.sides[0].marks[usize::from(sub)] | self.sides[1].marks[usize::from(sub)])
    }

    /// The places that win `sub` for `side`.
    fn closing(&self, side: usize, sub: u8) -> u16 {
        completing(self.sides[side & 1].marks[usize::from(sub)]) & self.free(sub)
    }

    /// The sub-boards in which one move wins the game for `side`.
    fn decisive(&self, side: usize) -> u16 {
        let side = &self.sides[side & 1];
        completing(side.won) & side.winnable & self.open
    }

    #[inline(always)]
    fn update_sub_board(&mut self, sub: u8) {
        for side in 0..2 {
            let is_winnable = u16::from(self.closing(side, sub) != 0);
            let has_room =
                HAS_LINE[usize::from(ALL_NINE & !self.sides[1 - side].marks[usize::from(sub)])];
            let own = &mut self.sides[side];
            own.winnable = own.winnable & !(1 << sub) | is_winnable << sub;
            own.hopes = own.hopes & !(1 << sub) | u16::from(has_room) << sub & self.open | own.won;
        }
    }
}
