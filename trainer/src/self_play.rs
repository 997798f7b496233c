//! The two halves of training: a search plays itself, and new weights are fitted to its games.

use std::ops::Range;

use rayon::prelude::*;
use tictactoe_engine::{Variant, internals::Budget};

use crate::{record::Record, rows, ultimate};

/// A search that has weights to learn.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Search {
    /// For marks in a row on large boards.
    Rows,
    /// The same search in renju.
    Renju,
    /// For the ultimate game.
    Ultimate,
}

impl Search {
    /// A game for each seed, with the present weights. They do not depend on the number of cores.
    pub fn play(self, seeds: Range<u64>, budget: Budget) -> Vec<Record> {
        let play = |seed| match self {
            Self::Rows => rows::play(Variant::Standard, seed, budget),
            Self::Renju => rows::play(Variant::Renju, seed, budget),
            Self::Ultimate => ultimate::play(seed, budget),
        };
        seeds.into_par_iter().map(play).collect()
    }

    /// The contents of a file of weights, learnt in so many `passes` over the games.
    pub fn fit(self, records: &[Record], passes: usize) -> Vec<u8> {
        match self {
            Self::Rows => rows::fit(records, passes),
            Self::Renju => rows::fit_renju(records, passes),
            Self::Ultimate => ultimate::fit(records, passes),
        }
    }
}
