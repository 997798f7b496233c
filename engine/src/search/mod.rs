//! Estimates within a budget, for the games that are not solved.
//!
//! A budget counts nodes, and all arithmetic is fixed to the bit, so a new [`Searcher`] gives one
//! answer on every machine.

mod network;
mod rows;
#[cfg(feature = "tuning")]
pub mod tuning;
mod ultimate;
mod weights_file;

use foldhash::fast::FixedState;

pub(crate) use rows::WinFinder;

use crate::{
    game::{Cell, Position, Rules, SearchKind},
    nodes::NodeCounter,
    solver::Outcome,
};

/// What is known of positions, by their hashes.
type Known<T> = std::collections::HashMap<u64, T, FixedState>;

/// How much a search may do, in thousandths of what `hard` does in about a tenth of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Budget(pub u64);

impl Budget {
    pub const FULL: Self = Self(1000);
    /// For a search that a clock will stop.
    pub const ENDLESS: Self = Self(1 << 32);

    pub fn times(effort: u8) -> Self {
        Self(Self::FULL.0 * u64::from(effort))
    }

    fn of(self, full: u64) -> u64 {
        self.0.saturating_mul(full) / 1000
    }
}

/// A seeded liking for each first move, which lets one that is nearly as good come first. It never
/// outweighs a proof.
#[derive(Clone, Copy, Default)]
pub(crate) struct Noise {
    pub seed: u64,
    /// The most that a move gains, in expected points.
    pub points: f32,
}

impl Noise {
    fn on(self, cell: Cell) -> f32 {
        self.points * (scramble(self.seed ^ u64::from(cell.0)) >> 54) as f32 / 1024.0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub budget: Budget,
    /// How many moves to rank.
    pub top: usize,
    /// Whether scores, outcomes and lines matter, and not only which move comes first.
    pub explains: bool,
    pub noise: Noise,
    /// The share of its time that is left, where a clock stops the search.
    pub time_left: &'a dyn Fn() -> f32,
}

impl Limits<'_> {
    pub fn for_a_move(budget: Budget) -> Self {
        Self { budget, top: 1, explains: false, noise: Noise::default(), time_left: &|| 1.0 }
    }

    pub fn explaining(budget: Budget, top: usize) -> Self {
        Self { top, explains: true, ..Self::for_a_move(budget) }
    }
}

/// One move, for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub cell: Cell,
    /// Exact in a solved game. Elsewhere it is given only if it is proved against every defence,
    /// and its plies mean "at most".
    pub outcome: Option<Outcome>,
    /// The points to expect, from 0 to 1. Only an outcome gives 0 or 1.
    pub score: f64,
    /// The expected play, from this move on. That of a win or a loss runs to the end.
    pub line: Vec<Cell>,
}

impl Candidate {
    pub(crate) fn new(
        cell: Cell,
        outcome: Option<Outcome>,
        estimate: f32,
        line: Vec<Cell>,
    ) -> Self {
        let estimate = (f64::from(estimate) * 1000.0).round().clamp(1.0, 999.0) / 1000.0;
        Self { cell, outcome, score: outcome.map_or(estimate, Outcome::score), line }
    }
}

/// What a search makes of a position that is on.
pub(crate) struct Ranking {
    /// Best first, and never empty.
    pub moves: Vec<Candidate>,
    /// That of the first move, if no other move can have a better one.
    pub outcome: Option<Outcome>,
}

impl Ranking {
    /// The points to expect. Only an outcome gives 0.
    pub fn score(&self) -> f64 {
        self.outcome.map_or(self.moves[0].score.max(0.001), Outcome::score)
    }
}

/// A search, with what it has learnt of one game so far.
pub(crate) enum Searcher {
    Rows(rows::Searcher<'static>),
    Ultimate(ultimate::Searcher<'static>),
}

impl Searcher {
    /// With memory for searches of about this `budget`, if the game has a search.
    pub fn new(rules: Rules, budget: Budget) -> Option<Self> {
        Some(match rules.approach().search? {
            SearchKind::Rows => Self::Rows(rows::Searcher::new(&rows::WEIGHTS, budget)),
            SearchKind::Ultimate => Self::Ultimate(ultimate::Searcher::new(&ultimate::WEIGHTS)),
        })
    }

    /// How many nodes `budget` stands for in this game.
    pub fn nodes(rules: Rules, budget: Budget) -> u64 {
        match rules.approach().search {
            Some(SearchKind::Ultimate) => budget.of(ultimate::FULL_NODES),
            Some(SearchKind::Rows) | None => rows::nodes(rules, budget),
        }
    }

    /// The best that was found before the budget ran out or `effort` said stop. The game must be on.
    pub fn rank(
        &mut self,
        position: &Position,
        limits: Limits,
        counter: &mut NodeCounter,
    ) -> Ranking {
        match self {
            Self::Rows(searcher) => searcher.rank(position, limits, counter),
            Self::Ultimate(searcher) => searcher.rank(position, limits, counter),
        }
    }
}

/// Stands in for a table of random numbers.
fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
