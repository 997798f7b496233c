//! Learns the weights of the search for large boards: values from the scores of its games, and
//! priors from its moves.

mod factored;
mod lesson;
mod network;
mod plain;
mod play;

use rayon::prelude::*;
use tictactoe_engine::internals::rows::FORMAT;

use crate::{optimiser::in_batches, record::Record};
use lesson::Lesson;
use network::Network;
use plain::Plain;
pub use play::play;

const GAMES_PER_STEP: usize = 32;

pub fn fit(records: &[Record], passes: usize) -> Vec<u8> {
    let mut lessons: Vec<Lesson> = records.par_iter().map(Lesson::new).collect();
    let mut plain = Plain::new();
    let mut network = Network::new();
    in_batches(&mut lessons, GAMES_PER_STEP, passes, |batch, pace| {
        for lesson in batch {
            network.study(lesson, &mut plain);
            plain.study_values(lesson);
        }
        plain.descend(pace);
        network.descend(pace);
    });
    FORMAT.write(plain.numbers().into_iter().chain(network.numbers()))
}
