use crate::{
    game::{Cell, Position, Rules},
    nodes::NodeCounter,
    search::{Budget, Noise, SearchLimits, Searcher},
};

/// A searcher for one game of self-play.
pub struct Player(Searcher);

impl Player {
    /// With a transposition table for searches of about this `budget`.
    pub fn new(rules: Rules, budget: Budget) -> Self {
        Self(Searcher::new(rules, budget))
    }

    /// The best move in a position that is on, and the points to expect from it.
    pub fn search(&mut self, position: &Position, budget: Budget, noise: Noise) -> (Cell, f32) {
        let limits = SearchLimits { noise, ..SearchLimits::for_an_evaluation(budget, 1) };
        let ranking = self.0.rank(position, limits, &mut NodeCounter::new(&mut 0, &|| true));
        (ranking.moves[0].cell, ranking.moves[0].score as f32)
    }
}
