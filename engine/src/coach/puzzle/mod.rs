//! Puzzles: listed in full where the game has few, and else found in games of middling players.

mod catalogue;
mod from_games;
mod lengths;
mod solution;
mod spares;

use std::ops::RangeInclusive;

use super::params::SHARES;
use crate::{
    engine::{Engine, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, CellSet, Game, Preset, Rules},
    nodes::Stopped,
    search::Budget,
};
#[cfg(feature = "internals")]
pub use spares::generate::spare_puzzles;

/// A puzzle costs at most as much as this many moves of `hard`.
const EFFORT: u8 = 10;

/// A position in which the side on turn can force a win, in just one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The moves that lead to it from the empty board.
    pub game: Game,
    /// The winner's moves and the longest defence in turn, to the end of the game. At each of the
    /// winner's turns but the last, no other move wins as soon.
    pub solution: Vec<Cell>,
    /// Every cell that wins at the winner's last turn.
    pub finishing_moves: CellSet,
}

impl Puzzle {
    /// In moves of the winner.
    pub const LENGTHS: RangeInclusive<u8> = 1..=5;

    /// The lengths that these rules have puzzles of. A [`Preset`] has one of each for every seed;
    /// in other games the longest may be too rare to find.
    pub fn lengths(rules: Rules) -> RangeInclusive<u8> {
        1..=lengths::longest(rules)
    }
}

/// Asks for a [`Puzzle`]. Within a release, it always gets the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleQuestion {
    /// The game.
    pub rules: Rules,
    /// The side on turn wins with this many moves of its own, and not with fewer.
    pub win_in: u8,
    /// Chooses the puzzle. Seeds in a row, and dates such as 20261231 in a row, give different ones.
    pub seed: u32,
}

impl Question for PuzzleQuestion {
    type Answer = Puzzle;

    fn cost(&self) -> Cost {
        if Puzzle::lengths(self.rules).contains(&self.win_in) {
            Cost::LongSearch
        } else {
            Cost::LookUp
        }
    }

    fn effort(&self) -> u8 {
        EFFORT
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Puzzle, QuestionError> {
        if !Puzzle::LENGTHS.contains(&self.win_in) {
            return Err(QuestionError::PuzzleLength);
        }
        let longest = lengths::longest(self.rules);
        if self.win_in > longest {
            return Err(QuestionError::NoSuchPuzzle { longest });
        }
        let found = self.search(&mut solver.engine(self.rules, limits.keep_going))?;
        found.or_else(|| spares::pick(self)).ok_or(QuestionError::NoPuzzle)
    }
}

impl PuzzleQuestion {
    /// `None` if the budget runs out first.
    fn search(&self, engine: &mut Engine) -> Result<Option<Puzzle>, Stopped> {
        if catalogue::covers(self.rules) {
            return catalogue::pick(self, engine);
        }
        let whole = Budget::of_effort(EFFORT).nodes(self.rules);
        let nodes =
            if self.preset().is_some() { SHARES.puzzle_of_a_preset.of(whole) } else { whole };
        engine.attempt(nodes, |engine| from_games::find(self, engine))
    }

    fn preset(&self) -> Option<&'static Preset> {
        Preset::ALL.iter().find(|preset| preset.rules == self.rules)
    }

    /// Both sides' moves to the end.
    fn plies(&self) -> u8 {
        2 * self.win_in - u8::from(self.rules.variant().is_won_by_the_last_mover())
    }

    /// The seed, but for a date its count of days, so that the next day always has the next number.
    fn number(&self) -> u32 {
        let year = self.seed / 10_000;
        let month = self.seed / 100 % 100;
        if !(1900..3000).contains(&year) || !(1..=12).contains(&month) {
            return self.seed;
        }
        // With years that begin in March, the leap day comes last.
        let years = year - u32::from(month < 3);
        let months = (month + 9) % 12;
        let leap_days = years / 4 - years / 100 + years / 400;
        365 * years + leap_days + (153 * months + 2) / 5 + self.seed % 100
    }
}
