//! What the trainer needs of the searches: the networks' inputs and layouts, and play with
//! any budget. It is no part of the API.

pub use crate::{
    coach::spare_puzzles,
    engine::Player,
    search::{Budget, Noise, network::logistic, weights_file::WeightReader},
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
                FEATURE_ONE, FEATURES, FORMAT, POINTS_PER_LOGIT, PRIOR_ONE, RENJU_FORMAT, SUM_ONE,
                UNITS, WEIGHT_ONE, numbers,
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
