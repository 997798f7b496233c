//! What the trainer needs of the searches: the networks' inputs and layouts, and play with
//! any budget. It is no part of the API.

pub use crate::{
    coach::spare_puzzles,
    search::{Budget, Noise, network::logistic},
};
use crate::{
    game::{Cell, Position, Rules},
    nodes::NodeCounter,
    search::{SearchLimits, Searcher},
};

pub mod rows {
    pub use crate::search::rows::{
        board::{
            PatternBoard, THREAT_MASKS,
            pattern::{PATTERN_CODES, PATTERNS, codes},
            tactics::Situation,
            vicinity::VIEWS,
        },
        evaluation::{
            policy::{NEARNESS, POLICY_BUCKETS, PolicyBucket, nearness},
            weights::{
                FEATURE_ONE, FEATURES, FORMAT, POINTS_PER_LOGIT, PRIOR_ONE, SUM_ONE, UNITS,
                WEIGHT_ONE,
            },
        },
    };
}

pub mod ultimate {
    pub use crate::search::ultimate::{
        evaluator::{
            BUCKETS, FORMAT, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_ONE, PER_SUB_BOARD, bucket,
            features, inputs,
        },
        state::State,
    };
}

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
