//! Exact answers about wins within a few moves, in any game.
//!
//! It does without the solver, whose work depends on what it was asked before. A budget therefore
//! runs out at the same place on every server.

use crate::{
    game::{CellSet, Position, Variant},
    nodes::{NodeCounter, Stopped},
    search::WinFinder,
};

pub(crate) struct WinSearch<'a> {
    counter: NodeCounter<'a>,
    rows: WinFinder,
}

impl<'a> WinSearch<'a> {
    pub(super) fn new(counter: NodeCounter<'a>) -> Self {
        Self { counter, rows: WinFinder::default() }
    }

    /// Whether the side on turn wins within `plies`. To be quick, it may miss a quiet win.
    pub fn sees_a_win(&mut self, position: &Position, plies: u8) -> Result<bool, Stopped> {
        if plies == 0 {
            return Ok(false);
        }
        if is_proved_by_patterns(position) {
            return self.rows.sees_a_win(position, plies, &mut self.counter);
        }
        Ok(!self.wins(position, plies, 1)?.is_empty())
    }

    /// The moves that win within `plies`, up to `most` of them.
    pub fn wins(
        &mut self,
        position: &Position,
        plies: u8,
        most: usize,
    ) -> Result<CellSet, Stopped> {
        if is_proved_by_patterns(position) {
            return self.rows.wins(position, plies, most, &mut self.counter);
        }
        let mut wins = CellSet::EMPTY;
        for (cell, after) in position.successors() {
            self.counter.visit()?;
            let has_won = match after.turn() {
                None => after.winner() == position.turn(),
                Some(_) => self.loses(&after, plies - 1)?,
            };
            if has_won {
                wins = wins | cell;
            }
            if wins.len() == most {
                break;
            }
        }
        Ok(wins)
    }

    fn loses(&mut self, position: &Position, plies: u8) -> Result<bool, Stopped> {
        if plies == 0 {
            return Ok(false);
        }
        for (_, after) in position.successors() {
            self.counter.visit()?;
            let has_lost = match after.turn() {
                None => after.winner().is_some_and(|winner| Some(winner) != position.turn()),
                Some(_) => plies > 1 && !self.wins(&after, plies - 1, 1)?.is_empty(),
            };
            if !has_lost {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Elsewhere every move is tried on the referee.
fn is_proved_by_patterns(position: &Position) -> bool {
    match position.rules().variant() {
        Variant::Standard | Variant::ExactFive | Variant::Caro | Variant::Renju => true,
        Variant::Misere | Variant::Vanishing | Variant::Ultimate => false,
    }
}
