//! Alpha-beta with a null window, which leaves one question with a yes or no for an answer:
//! can the *attacker* force a line within so many of its own moves?
//!
//! The defender succeeds by blocking or by completing a line first. Lines that a side cannot
//! complete in the moves it has left cannot affect the answer, so every rule below ignores them.

use super::{
    grid::{COMPLETE, Grid},
    pairing,
    side::Side,
};
use crate::{
    nodes::{NodeCounter, Stopped},
    solver::{
        bits::{Bits, Cells},
        goal::Goal,
        transposition::{Key, TranspositionTable},
    },
};

/// How much the attacker's and the defender's potential on a cell count in the order of moves.
struct OrderWeights {
    attacker: u32,
    defender: u32,
}

impl OrderWeights {
    fn of(&self, attackers: u32, defenders: u32) -> u32 {
        self.attacker * attackers + self.defender * defenders
    }
}

// These only order the moves. They were tuned for the fewest nodes, and change no answer.
const ATTACK_ORDER: OrderWeights = OrderWeights { attacker: 3, defender: 1 };
const DEFENCE_ORDER: OrderWeights = OrderWeights { attacker: 2, defender: 3 };
/// For an attacking move that must be answered.
const THREAT_BONUS: u32 = 60;
/// For such a defending move, less what its block is worth to the attacker.
const TEMPO_BONUS: u32 = 300;
const BLOCK_WORTH: OrderWeights = OrderWeights { attacker: 2, defender: 2 };

/// An interrupted search stores nothing unproved.
pub(super) struct Search<'a, L> {
    pub grid: &'a Grid<L>,
    pub table: &'a mut TranspositionTable,
    pub counter: NodeCounter<'a>,
}

impl<L: Bits> Search<'_, L> {
    pub fn proves(
        &mut self,
        goal: Goal,
        movers_marks: Cells,
        waiters_marks: Cells,
    ) -> Result<bool, Stopped> {
        let mover = Side::new(self.grid, movers_marks, waiters_marks);
        let waiter = Side::new(self.grid, waiters_marks, movers_marks);
        match goal {
            Goal::WinWithin(0) | Goal::LossWithin(0 | 1) => Ok(false),
            Goal::WinWithin(plies) => self.attack(&mover, &waiter, plies.div_ceil(2)),
            Goal::LossWithin(plies) => self.defend(&waiter, &mover, plies / 2),
        }
    }

    /// Whether the attacker, who is to move, wins within `moves`, which is at least 1.
    fn attack(
        &mut self,
        attacker: &Side<L>,
        defender: &Side<L>,
        moves: u8,
    ) -> Result<bool, Stopped> {
        self.counter.visit()?;
        let grid = self.grid;
        if attacker.can_win_now() {
            return Ok(true);
        }
        // Any move but a block lets the defender win next, and one mark blocks only one cell.
        let blocks = defender.wins(grid);
        if moves == 1 || blocks.has_several() {
            return Ok(false);
        }
        if let Some(cell) = blocks.indexes().next() {
            return self.attack_at(cell, attacker, defender, moves);
        }
        // The defender has no win in hand, so a fork wins in two moves, and nothing else does.
        let can_fork = attacker.can_fork(grid);
        if can_fork || moves == 2 {
            return Ok(can_fork);
        }

        // A move doubles the weight of the lines through it. If the total still falls short of
        // a complete line, the bound in `defend` refutes the move.
        let potential = attacker.potential(grid, moves);
        let lines = attacker.within(moves) | defender.within(moves - 1);
        let free = self.free(attacker, defender);
        let enough = |&cell: &usize| potential.total + potential.at(cell) >= COMPLETE;
        let candidates = free.indexes().filter(enough).fold(0, |cells, cell| cells | 1 << cell);
        if candidates == 0 {
            return Ok(false);
        }
        let key = self.key(attacker, defender);
        if let Some(known) = self.table.get(key, moves) {
            return Ok(known);
        }

        let mut wins = false;
        if !pairing::exists(grid, attacker.within(moves), free) {
            let candidates = candidates & answers_to_forks(grid, attacker, defender);
            let opposing = defender.potential(grid, moves - 1);
            let threats = attacker.threats(grid);
            let promise = |at| {
                ATTACK_ORDER.of(potential.at(at), opposing.at(at))
                    + THREAT_BONUS * (threats >> at & 1) as u32
            };
            for cell in worth_trying(grid, candidates, lines, promise) {
                wins = self.attack_at(cell, attacker, defender, moves)?;
                if wins {
                    break;
                }
            }
        }
        self.table.put(key, moves, wins);
        Ok(wins)
    }

    /// Whether the attacker wins within `moves`, which is at least 1, though the defender moves.
    fn defend(
        &mut self,
        attacker: &Side<L>,
        defender: &Side<L>,
        moves: u8,
    ) -> Result<bool, Stopped> {
        self.counter.visit()?;
        let grid = self.grid;
        if defender.can_win_now() {
            return Ok(false);
        }
        // Any move but a block lets the attacker win next, and one mark blocks only one cell.
        let blocks = attacker.wins(grid);
        if blocks.has_several() {
            return Ok(true);
        }
        if let Some(cell) = blocks.indexes().next() {
            return self.defend_at(cell, attacker, defender, moves);
        }
        // The attacker has no win in hand, so one move is too few, and a fork beats it.
        if moves == 1 || defender.can_fork(grid) {
            return Ok(false);
        }
        // Erdős–Selfridge: by always taking the heaviest cell, the defender removes at least as
        // much weight as the attacker's next move adds, so the total never reaches a whole line.
        let potential = attacker.potential(grid, moves);
        if potential.total < COMPLETE {
            return Ok(false);
        }

        let lines = attacker.within(moves) | defender.within(moves);
        let candidates = self.free(attacker, defender) & answers_to_forks(grid, defender, attacker);
        let opposing = defender.potential(grid, moves);
        // A threat uses up a move of the attacker's, and is best if the block is of no use to it.
        let threats = defender.threats(grid);
        let tempo = |at| {
            let block = defender.block_of(grid, at);
            TEMPO_BONUS.saturating_sub(BLOCK_WORTH.of(potential.at(block), opposing.at(block)))
        };
        let promise = |at| {
            DEFENCE_ORDER.of(potential.at(at), opposing.at(at))
                + if threats >> at & 1 == 1 { tempo(at) } else { 0 }
        };
        for cell in worth_trying(grid, candidates, lines, promise) {
            if !self.defend_at(cell, attacker, defender, moves)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn attack_at(
        &mut self,
        cell: usize,
        attacker: &Side<L>,
        defender: &Side<L>,
        moves: u8,
    ) -> Result<bool, Stopped> {
        self.defend(
            &attacker.taking(self.grid, cell),
            &defender.blocked(self.grid, cell),
            moves - 1,
        )
    }

    fn defend_at(
        &mut self,
        cell: usize,
        attacker: &Side<L>,
        defender: &Side<L>,
        moves: u8,
    ) -> Result<bool, Stopped> {
        self.attack(&attacker.blocked(self.grid, cell), &defender.taking(self.grid, cell), moves)
    }

    fn free(&self, attacker: &Side<L>, defender: &Side<L>) -> Cells {
        self.grid.all_cells & !(attacker.marks | defender.marks)
    }

    /// A cell on no open line is entered as held by both sides. That changes no line from open
    /// to closed or back, so positions that differ only in such cells share an entry.
    fn key(&self, attacker: &Side<L>, defender: &Side<L>) -> Key {
        let Grid { rules, all_cells, .. } = *self.grid;
        let dead = all_cells & !self.grid.cells(attacker.open_lines() | defender.open_lines());
        Key::new(rules, attacker.marks | dead, defender.marks | dead)
    }
}

/// The moves that do not lose to a fork by `waiter`, where neither side has a win in hand.
///
/// Sound because a move that makes no threat and touches no cell of some fork leaves the
/// opponent free to play that fork, and then to take whichever of its wins is not blocked.
fn answers_to_forks<L: Bits>(grid: &Grid<L>, mover: &Side<L>, waiter: &Side<L>) -> Cells {
    waiter.forks(grid).fold(grid.all_cells, |answers, fork| answers & fork) | mover.threats(grid)
}

/// `candidates`, most promising first, without those that a cell already tried dominates.
///
/// A cell dominates another if it lies on all of `lines` that the other lies on. It is then at
/// least as good for either side: copy any plan for the other cell with the two cells swapped,
/// and every line of the plan is completed or blocked no later. Every cell dominates a cell on
/// no line, so such a cell is never tried.
fn worth_trying<L: Bits>(
    grid: &Grid<L>,
    mut candidates: Cells,
    lines: L,
    promise: impl Fn(usize) -> u32,
) -> impl Iterator<Item = usize> {
    let mut elsewhere = lines;
    std::iter::from_fn(move || {
        candidates &= grid.cells(elsewhere);
        let cell = candidates.indexes().max_by_key(|&at| promise(at))?;
        candidates &= !(1 << cell);
        elsewhere = lines & !grid.through(cell);
        Some(cell)
    })
}
