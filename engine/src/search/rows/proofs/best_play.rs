//! The best play once a win or a loss is proved: the shortest win, the longest defence, and their line.

use super::{
    Win,
    prover::{Breadth, Prover},
};
use crate::{
    game::{Cell, CellSet},
    search::rows::{board::tactics::Blocks, evaluation::policy::PolicyBucket, params::SHARES},
    solver::Outcome,
};

/// The threats on the board settle every shorter win without a search.
const SHORTEST_SEARCHED_WIN: u8 = 5;
/// Trying every move for a longer win than this hardly ever ends in time.
const LONGEST_QUIET_WIN: u8 = 11;

impl Prover<'_> {
    /// The play from `first` to the end, with the longest defence, once its outcome is proved.
    pub fn line(&mut self, first: Cell, wins: bool) -> Vec<Cell> {
        let start = self.board.ply();
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(cell) = next {
            line.push(cell);
            if self.board.ends_the_game(cell) {
                break;
            }
            self.board.play(Some(cell));
            let attacks = wins == line.len().is_multiple_of(2);
            next = if attacks { self.recall().map(|win| win.cell) } else { self.longest_defence() };
        }
        self.board.rewind_to(start);
        line
    }

    /// The defence that lasts longest, once the side on turn is proved to lose. A proof only bounds
    /// a defence's length, so the longest bound is tightened until it stands or the budget ends.
    pub fn longest_resistance(&mut self) -> Option<Cell> {
        // The proof may have left out the replies that the same VCF refutes.
        for cell in self.board.free().iter() {
            if self.recall_move(cell).is_none() {
                self.within(Breadth::VCF, self.counter.left()).loss_by(cell, u8::MAX).ok()??;
            }
        }
        for breadth in [Breadth::Vct, Breadth::All] {
            let mut prover = self.sharing(breadth, SHARES.longest_resistance);
            while let Some(cell) = prover.longest_defence()
                && let Some(Outcome::Loss { plies }) = prover.recall_move(cell)
                && let Ok(Some(_)) = prover.loss_by(cell, plies.saturating_sub(2))
            {}
        }
        self.longest_defence()
    }

    /// The defence whose proof is longest, once the side on turn is proved to lose.
    fn longest_defence(&mut self) -> Option<Cell> {
        let blocks =
            self.board.best_tries().into_iter().flat_map(Blocks::iter).collect::<CellSet>();
        let tries = blocks.or(self.board.moves()).or(self.board.free());
        let replies = self.by_prior(tries, PolicyBucket::Threatened);
        replies.into_iter().rev().max_by_key(|&cell| {
            self.board.play(Some(cell));
            let win = self.recall();
            self.board.undo();
            win.map(|win| win.plies)
        })
    }

    /// A reply that is not known to lose, the likeliest first.
    pub fn unrefuted_defence(&mut self) -> Option<Cell> {
        let replies = self.by_prior(self.board.free(), PolicyBucket::Threatened);
        replies.into_iter().find(|&cell| self.recall_move(cell).is_none())
    }

    /// Looks for a shorter win than `win` until the budget ends: by threats, and then by every move.
    pub fn shortest_win(&mut self, win: Win) -> Win {
        let mut by_threats = self.sharing(Breadth::Vct, SHARES.shorter_win);
        let win = by_threats.win_shorter_than(win.plies).unwrap_or(win);
        let mut by_all = self.within(Breadth::All, self.counter.left());
        by_all.win_shorter_than(win.plies.min(LONGEST_QUIET_WIN + 2)).unwrap_or(win)
    }

    /// The shortest of this breadth, if it is found in time.
    fn win_shorter_than(&mut self, plies: u8) -> Option<Win> {
        for within in (SHORTEST_SEARCHED_WIN..plies).step_by(2) {
            if let Some(win) = self.win(within).ok()? {
                return Some(win);
            }
        }
        None
    }
}
