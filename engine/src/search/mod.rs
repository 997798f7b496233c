//! Estimates within a budget, for the games that are not solved.
//!
//! A budget counts nodes, and all arithmetic is fixed to the bit, so a new [`Searcher`] gives one
//! answer on every machine.

pub(crate) mod network;
pub(crate) mod rows;
pub(crate) mod ultimate;
mod vectors;
pub(crate) mod weights_file;

use foldhash::fast::FixedState;

use rows::RowSearcher;
pub(crate) use rows::WinFinder;
use ultimate::UltimateSearcher;

use crate::{
    game::{Cell, Position, Rules, Variant},
    nodes::{NodeCounter, Share, Stopped},
    solver::Outcome,
};

/// Only an outcome gives 0 or 1.
pub(crate) const LEAST_ESTIMATE: f64 = 0.001;

/// What is known of positions, by their hashes.
type Known<T> = std::collections::HashMap<u64, T, FixedState>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SearchKind {
    Rows,
    Ultimate,
}

impl SearchKind {
    pub fn of(rules: Rules) -> Self {
        match rules.variant() {
            Variant::Standard | Variant::ExactFive | Variant::Caro | Variant::Renju => Self::Rows,
            Variant::Ultimate => Self::Ultimate,
            // These are solved on all their boards, so the kind only counts their budgets.
            Variant::Misere | Variant::Vanishing => Self::Rows,
        }
    }
}

/// How much a search may do, in thousandths of what `hard` does in about a tenth of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(pub u64);

impl Budget {
    pub const HARD: Self = Self(1000);
    /// For a search that a clock will stop.
    pub const ENDLESS: Self = Self(1 << 32);

    /// An `effort` of 0 counts as 1.
    pub fn of_effort(effort: u8) -> Self {
        Self(Self::HARD.0 * u64::from(effort.max(1)))
    }

    pub(crate) fn share(self, share: Share) -> Self {
        Self(share.of(self.0))
    }

    /// How many nodes it stands for in this game.
    pub fn nodes(self, rules: Rules) -> u64 {
        match SearchKind::of(rules) {
            SearchKind::Rows => self.nodes_at(rows::HARD_NODES) / rows::cost_of_a_node(rules),
            SearchKind::Ultimate => self.nodes_at(ultimate::HARD_NODES),
        }
    }

    /// Where `hard` has so many.
    fn nodes_at(self, hard_nodes: u64) -> u64 {
        self.0.saturating_mul(hard_nodes) / Self::HARD.0
    }
}

/// A seeded bonus for each first move, which lets one that is nearly as good come first. It never
/// outweighs a proof.
#[derive(Clone, Copy, Default)]
pub struct Noise {
    pub seed: u64,
    /// The most that a move gains, in expected points.
    pub points: f32,
}

impl Noise {
    fn on(self, cell: Cell) -> f32 {
        self.points * (scramble(self.seed ^ u64::from(cell.0)) >> 54) as f32 / 1024.0
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// Only which move comes first matters.
    Move,
    /// Scores, outcomes and lines matter too.
    Evaluation,
}

#[derive(Clone, Copy)]
pub(crate) struct SearchLimits<'a> {
    pub budget: Budget,
    /// How many moves to rank.
    pub top: usize,
    pub aim: Aim,
    pub noise: Noise,
    /// The share of its time that is left, where a clock stops the search.
    pub time_left: &'a dyn Fn() -> f32,
}

impl SearchLimits<'_> {
    pub fn for_a_move(budget: Budget) -> Self {
        Self { budget, top: 1, aim: Aim::Move, noise: Noise::default(), time_left: &|| 1.0 }
    }

    pub fn for_an_evaluation(budget: Budget, top: usize) -> Self {
        Self { top, aim: Aim::Evaluation, ..Self::for_a_move(budget) }
    }

    /// An evaluation keeps a share of its `nodes` for the `other_moves`.
    fn nodes_for_the_best_move(&self, nodes: u64, other_moves: Share) -> u64 {
        match self.aim {
            Aim::Move => nodes,
            Aim::Evaluation => other_moves.rest_of(nodes),
        }
    }

    /// The `other_moves` may also use what the best one has left, up to a move of `hard`. With all of
    /// it, a long evaluation would hardly fit the server's deadline.
    fn most_nodes_for_other_moves(&self, rules: Rules, other_moves: Share) -> u64 {
        self.budget.share(other_moves).max(Budget::HARD).nodes(rules)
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
    /// The outcome of `best`, if it has one, must be that of the position.
    fn of(best: Candidate) -> Self {
        Self { outcome: best.outcome, moves: vec![best] }
    }

    /// The other moves had less work than the best, so none may claim to be better.
    fn add_others(&mut self, others: impl Iterator<Item = Candidate>) {
        let best = &self.moves[0];
        let capped = |mut other: Candidate| {
            match best.outcome {
                // The plies of a proof are a bound, and a longer bound holds too.
                Some(Outcome::Win { .. }) => other.outcome = other.outcome.min(best.outcome),
                // The loss of a position bounds that of every move, though its line is not at hand.
                Some(Outcome::Loss { .. }) => other.score = 0.0,
                Some(Outcome::Draw) | None if other.score > best.score => {
                    other.outcome = None;
                    other.score = best.score;
                }
                Some(Outcome::Draw) | None => {}
            }
            other
        };
        let mut others: Vec<_> = others.map(capped).collect();
        others.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.outcome.cmp(&a.outcome)));
        self.moves.extend(others);
    }

    /// The points to expect. Only an outcome gives 0.
    pub fn score(&self) -> f64 {
        self.outcome.map_or(self.moves[0].score.max(LEAST_ESTIMATE), Outcome::score)
    }
}

/// What may be true of the side on turn, within so many plies.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    WinsWithin(u8),
    LosesWithin(u8),
}

/// A search, with what it has learnt of one game so far.
pub(crate) enum Searcher {
    Rows(RowSearcher),
    Ultimate(UltimateSearcher),
}

impl Searcher {
    /// With a transposition table for searches of about this `budget`.
    pub fn new(rules: Rules, budget: Budget) -> Self {
        match SearchKind::of(rules) {
            SearchKind::Rows => Self::Rows(RowSearcher::new(rules, budget)),
            SearchKind::Ultimate => Self::Ultimate(UltimateSearcher::new(&ultimate::WEIGHTS)),
        }
    }

    /// The best that was found before the budget ran out or `counter` said stop. The game must be on.
    pub fn rank(
        &mut self,
        position: &Position,
        limits: SearchLimits,
        counter: &mut NodeCounter,
    ) -> Ranking {
        let nodes = limits.budget.nodes(position.rules());
        let counter = counter.within(nodes);
        match self {
            Self::Rows(searcher) => searcher.rank(position, limits, nodes, counter),
            Self::Ultimate(searcher) => searcher.rank(position, limits, nodes, counter),
        }
    }

    /// Whether the `claim` holds. Every move is tried, so "no" is proved too.
    pub fn settle(
        &mut self,
        claim: Claim,
        position: &Position,
        counter: NodeCounter,
    ) -> Result<bool, Stopped> {
        match self {
            Self::Rows(searcher) => searcher.settle(claim, position, counter),
            Self::Ultimate(searcher) => searcher.settle(claim, position, counter),
        }
    }
}

/// Stands in for a table of random numbers.
fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
