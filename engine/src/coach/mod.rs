//! Explains games: what went wrong in one, and positions to practise on.

mod estimates;
mod puzzle;
mod report;
mod win_search;

use crate::game::Game;

pub use puzzle::{NoPuzzle, Puzzle};
pub use report::{Grade, Report, ReportedMove};

/// A report or a puzzle costs at most as much as this many moves of `hard`.
pub(crate) const EFFORT: u8 = 10;

/// What the report on an unsolved game may cost: no more than a move of `hard` for each position.
pub(crate) fn report_effort(game: &Game) -> u8 {
    (game.moves().len() + 1).min(EFFORT.into()) as u8
}
