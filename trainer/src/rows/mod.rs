//! Learns the weights of the search for large boards: values from the scores of its games, and
//! priors from its moves.

mod factored;
mod lesson;
mod network;
mod plain;
mod play;

use rayon::prelude::*;
use tictactoe_engine::internals::rows::{FORMAT, RENJU_FORMAT, numbers};

use crate::{optimiser::in_batches, record::Record};
use lesson::Lesson;
use network::Network;
use plain::Plain;
pub use play::play;

const GAMES_PER_STEP: usize = 32;

/// Weights that start from others are changed more gently.
const RENJU_PACE: f32 = 0.5;

pub fn fit(records: &[Record], passes: usize) -> Vec<u8> {
    FORMAT.write(learn(Plain::new(), Network::new(), records, passes, 1.0))
}

/// It starts from the weights of the other variants, since most of the game is the same.
pub fn fit_renju(records: &[Record], passes: usize) -> Vec<u8> {
    let file = &mut numbers();
    let plain = Plain::for_renju(file);
    let network = Network::for_renju(file);
    RENJU_FORMAT.write(learn(plain, network, records, passes, RENJU_PACE))
}

fn learn(
    mut plain: Plain,
    mut network: Network,
    records: &[Record],
    passes: usize,
    top_pace: f32,
) -> Vec<i16> {
    let mut lessons: Vec<Lesson> = records.par_iter().map(Lesson::new).collect();
    in_batches(&mut lessons, GAMES_PER_STEP, passes, |batch, pace| {
        for lesson in batch {
            network.study(lesson, &mut plain);
            plain.study_values(lesson);
        }
        plain.descend(top_pace * pace);
        network.descend(top_pace * pace);
    });
    [plain.numbers(), network.numbers()].concat()
}
