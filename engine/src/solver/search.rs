//! Alpha-beta with a null window, which leaves one question with a yes or no for an answer:
//! can the *attacker* force a line within so many of its own moves?
//!
//! The defender succeeds by blocking or by completing a line first. Lines that a side cannot
//! complete in the moves it has left cannot affect the answer, so every rule below ignores them.

use super::{
    Outcome,
    grid::{COMPLETE, Grid, LineSet},
    pairing,
    side::{Potential, Side},
    table::{Key, Table},
};
use crate::game::{Cell, CellSet, Mark, Position};

/// About a tenth of a millisecond of work.
const NODES_BETWEEN_CHECKS: u64 = 1024;

pub(super) struct Search<'a, E> {
    pub grid: &'static Grid,
    pub table: &'a mut Table,
    pub nodes: &'a mut u64,
    /// Asked now and then whether to go on. An interrupted search stores nothing unproved.
    pub go_on: &'a dyn Fn() -> Result<(), E>,
}

impl<E> Search<'_, E> {
    /// The exact outcome for `turn`, who is to move in `position`.
    pub fn outcome(&mut self, position: &Position, turn: Mark) -> Result<Outcome, E> {
        let cells_of = |mark| position.board().cells_of(mark);
        let mover = Side::new(self.grid, cells_of(turn), cells_of(turn.opponent()));
        let waiter = Side::new(self.grid, cells_of(turn.opponent()), cells_of(turn));
        let free = position.legal_moves().len() as u8;

        if let Some(moves) = fewest(free.div_ceil(2), |n| self.attack(&mover, &waiter, n))? {
            return Ok(Outcome::Win { plies: 2 * moves - 1 });
        }
        let loss = fewest(free / 2, |n| self.defend(&waiter, &mover, n))?;
        Ok(loss.map_or(Outcome::Draw, |moves| Outcome::Loss { plies: 2 * moves }))
    }

    /// Whether the attacker, who is to move, wins within `moves`, which is at least 1.
    fn attack(&mut self, attacker: &Side, defender: &Side, moves: u8) -> Result<bool, E> {
        self.visit()?;
        let grid = self.grid;
        if attacker.can_win_now() {
            return Ok(true);
        }
        // Any move but a block lets the defender win next, and one mark blocks only one cell.
        let blocks = defender.wins(grid);
        if moves == 1 || blocks.has_several() {
            return Ok(false);
        }
        if let Some(cell) = blocks.first() {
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
        let enough = |&cell: &Cell| potential.total + potential.at(cell) >= COMPLETE;
        let candidates: CellSet = free.iter().filter(enough).collect();
        if candidates.is_empty() {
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
            for cell in worth_trying(grid, candidates, lines, &potential, &opposing) {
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
    fn defend(&mut self, attacker: &Side, defender: &Side, moves: u8) -> Result<bool, E> {
        self.visit()?;
        let grid = self.grid;
        if defender.can_win_now() {
            return Ok(false);
        }
        // Any move but a block lets the attacker win next, and one mark blocks only one cell.
        let blocks = attacker.wins(grid);
        if blocks.has_several() {
            return Ok(true);
        }
        if let Some(cell) = blocks.first() {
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
        for cell in worth_trying(grid, candidates, lines, &potential, &opposing) {
            if !self.defend_at(cell, attacker, defender, moves)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn attack_at(
        &mut self,
        cell: Cell,
        attacker: &Side,
        defender: &Side,
        moves: u8,
    ) -> Result<bool, E> {
        self.defend(
            &attacker.taking(self.grid, cell),
            &defender.blocked(self.grid, cell),
            moves - 1,
        )
    }

    fn defend_at(
        &mut self,
        cell: Cell,
        attacker: &Side,
        defender: &Side,
        moves: u8,
    ) -> Result<bool, E> {
        self.attack(&attacker.blocked(self.grid, cell), &defender.taking(self.grid, cell), moves)
    }

    fn free(&self, attacker: &Side, defender: &Side) -> CellSet {
        self.grid.rules.cells() - attacker.marks - defender.marks
    }

    /// A cell on no open line is entered as held by both sides. That changes no line from open
    /// to closed or back, so positions that differ only in such cells share an entry.
    fn key(&self, attacker: &Side, defender: &Side) -> Key {
        let rules = self.grid.rules;
        let dead = rules.cells() - self.grid.cells(attacker.open_lines() | defender.open_lines());
        Key::new(rules, attacker.marks | dead, defender.marks | dead)
    }

    fn visit(&mut self) -> Result<(), E> {
        *self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) { (self.go_on)() } else { Ok(()) }
    }
}

/// The fewest moves, up to `most`, that are enough to win. Most positions are draws, which the
/// first question settles.
fn fewest<E>(most: u8, mut wins_in: impl FnMut(u8) -> Result<bool, E>) -> Result<Option<u8>, E> {
    if most == 0 || !wins_in(most)? {
        return Ok(None);
    }
    for moves in 1..most {
        if wins_in(moves)? {
            return Ok(Some(moves));
        }
    }
    Ok(Some(most))
}

/// The moves that do not lose to a fork by `waiter`, where neither side has a win in hand.
///
/// Sound because a move that makes no threat and touches no cell of some fork leaves the
/// opponent free to play that fork, and then to take whichever of its wins is not blocked.
fn answers_to_forks(grid: &Grid, mover: &Side, waiter: &Side) -> CellSet {
    waiter.forks(grid).fold(grid.rules.cells(), |answers, fork| answers & fork)
        | mover.threats(grid)
}

/// `candidates`, heaviest first, without those that a cell already tried dominates.
///
/// A cell dominates another if it lies on all of `lines` that the other lies on. It is then at
/// least as good for either side: copy any plan for the other cell with the two cells swapped,
/// and every line of the plan is completed or blocked no later. Every cell dominates a cell on
/// no line, so such a cell is never tried.
fn worth_trying(
    grid: &Grid,
    mut candidates: CellSet,
    lines: LineSet,
    attacker: &Potential,
    defender: &Potential,
) -> impl Iterator<Item = Cell> {
    let mut elsewhere = lines;
    std::iter::from_fn(move || {
        candidates = candidates & grid.cells(elsewhere);
        let cell = candidates.iter().max_by_key(|&at| 3 * attacker.at(at) + 2 * defender.at(at))?;
        candidates = candidates - cell;
        elsewhere = lines & !grid.through(cell);
        Some(cell)
    })
}
