//! The two halves of training: a search plays itself, and new weights are fitted to its games.

use std::ops::Range;

use rayon::prelude::*;
use tictactoe_engine::internals::Budget;

use crate::{record::Record, rows, ultimate};

/// A search that has weights to learn.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Search {
    /// For marks in a row on large boards.
    Rows,
    /// For the ultimate game.
    Ultimate,
}

impl Search {
    /// A game for each seed, with the present weights. They do not depend on the number of cores.
    pub fn play(self, seeds: Range<u64>, budget: Budget) -> Vec<Record> {
        let play = match self {
            Self::Rows => rows::play,
            Self::Ultimate => ultimate::play,
        };
        seeds.into_par_iter().map(|seed| play(seed, budget)).collect()
    }

    /// The contents of a `weights.bin`, learnt from nothing in so many `passes` over the games.
    pub fn fit(self, records: &[Record], passes: usize) -> Vec<u8> {
        match self {
            Self::Rows => rows::fit(records, passes),
            Self::Ultimate => ultimate::fit(records, passes),
        }
    }
}
