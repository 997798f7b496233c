//! Finds every win within a few moves, for puzzles.

use super::{
    Proofs,
    prover::{Breadth, Prover},
};
use crate::{
    game::{CellSet, MEDIUM_BOARD, Position, Rules},
    nodes::{NodeCounter, Stopped},
    search::rows::{
        alpha_beta::transposition::TranspositionTable, board::PatternBoard,
        evaluation::weights::Weights,
    },
};

/// It remembers its proofs, so it serves one game.
pub(crate) struct WinFinder {
    proofs: Proofs,
    empty_table: TranspositionTable,
}

impl Default for WinFinder {
    fn default() -> Self {
        Self { proofs: Proofs::default(), empty_table: TranspositionTable::for_nodes(0) }
    }
}

impl WinFinder {
    /// Whether threats alone win within `plies`.
    pub fn sees_a_win(
        &mut self,
        position: &Position,
        plies: u8,
        counter: &mut NodeCounter,
    ) -> Result<bool, Stopped> {
        // On a small board, trying every move costs little more and finds the quiet wins.
        let breadth = if position.rules().shape().area() <= MEDIUM_BOARD {
            Breadth::All
        } else {
            Breadth::Vct
        };
        let board = &mut PatternBoard::new(position);
        Ok(self.prover(position.rules(), board, breadth, counter)?.win(plies)?.is_some())
    }

    /// The moves that win within `plies`, up to `most` of them.
    pub fn wins(
        &mut self,
        position: &Position,
        plies: u8,
        most: usize,
        counter: &mut NodeCounter,
    ) -> Result<CellSet, Stopped> {
        let board = &mut PatternBoard::new(position);
        self.prover(position.rules(), board, Breadth::All, counter)?.wins(plies, most)
    }

    fn prover<'a>(
        &'a mut self,
        rules: Rules,
        board: &'a mut PatternBoard,
        breadth: Breadth,
        counter: &'a mut NodeCounter,
    ) -> Result<Prover<'a>, Stopped> {
        // Setting up the board takes about a node's time for each cell.
        counter.spend(board.free().len() as u64)?;
        let table = &self.empty_table;
        let proofs = &mut self.proofs;
        let weights = Weights::of(rules);
        Ok(Prover { board, weights, table, proofs, counter: counter.reborrow(), breadth })
    }
}
