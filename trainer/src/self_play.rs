//! The loop of training: play games with the latest weights, and fit new weights to them.

use std::{num::NonZero, thread};

use tictactoe_engine::internals::{Budget, WrongWeights};

use crate::record::Record;

/// Plays `games` with the weights of the round before, and fits new ones to the latest games.
#[derive(Clone, Copy)]
pub struct Round {
    /// How many new games.
    pub games: usize,
    /// For each move, in thousandths of the budget of `hard`.
    pub budget: u64,
    /// How many games the fit sees.
    pub kept: usize,
    /// How often it sees each.
    pub passes: usize,
}

/// What is told of the work: a step for each game, and the weights after each round.
pub struct Progress<'a> {
    /// Called from several threads.
    pub step: &'a (dyn Fn() + Sync),
    /// Gets the contents of a `weights.bin`.
    pub learnt: &'a mut dyn FnMut(&[u8]),
}

/// One search, with weights of its own.
pub trait Trainer: Sized + Sync {
    /// The contents of a `weights.bin` that knows nothing.
    fn blank() -> Vec<u8>;

    fn new(weights: &[u8]) -> Result<Self, WrongWeights>;

    fn play(&self, seed: u64, budget: Budget) -> Record;

    fn fit(records: &[Record], passes: usize) -> Vec<u8>;
}

/// Learns from `start`, or from nothing. The result does not depend on the number of cores.
pub fn train<T: Trainer>(
    start: Option<Vec<u8>>,
    rounds: &[Round],
    progress: Progress,
) -> Result<(), WrongWeights> {
    let mut weights = start.unwrap_or_else(T::blank);
    let mut records = Vec::new();
    let mut first_seed = 0;
    for round in rounds {
        let seeds: Vec<u64> = (first_seed..).take(round.games).collect();
        first_seed += round.games as u64;
        records.extend(play_on_all_cores(
            &T::new(&weights)?,
            &seeds,
            Budget(round.budget),
            progress.step,
        ));
        records.drain(..records.len().saturating_sub(round.kept));
        weights = T::fit(&records, round.passes);
        (progress.learnt)(&weights);
    }
    Ok(())
}

fn play_on_all_cores(
    trainer: &impl Trainer,
    seeds: &[u64],
    budget: Budget,
    step: &(dyn Fn() + Sync),
) -> Vec<Record> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let play = |&seed: &u64| {
        step();
        trainer.play(seed, budget)
    };
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for share in seeds.chunks(seeds.len().div_ceil(cores)) {
            threads.push(scope.spawn(move || share.iter().map(play).collect::<Vec<_>>()));
        }
        threads.into_iter().flat_map(|thread| thread.join().expect("a game was played")).collect()
    })
}
