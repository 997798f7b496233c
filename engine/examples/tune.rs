//! Learns the search's weights from nothing, by playing itself, and writes `weights.bin`.
//!
//! Each round plays games with the weights of the round before, and fits new ones to the games of
//! the last few rounds. It takes about an hour on one core.

use std::{error::Error, fs};

use tictactoe_engine::tuning::{Player, Record, fit, play};

const OUTPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/rows/weights.bin");
/// Games, and nodes for each move.
const ROUNDS: [(usize, u64); 8] = [
    (800, 600),
    (1000, 1500),
    (1200, 2000),
    (2400, 3000),
    (5000, 3000),
    (5000, 4000),
    (8000, 6000),
    (8000, 6000),
];
const KEPT_GAMES: usize = 25_000;
const PASSES: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut weights, mut records, mut seeds) = (Vec::new(), Vec::<Record>::new(), 0..);
    for (games, nodes) in ROUNDS {
        let player = Player::new(&weights, nodes);
        records.truncate((2 * games).min(KEPT_GAMES - games));
        records.extend(
            seeds.by_ref().take(games).map(|seed| play(player.opening(seed), [&player; 2])),
        );
        let mut losses = (0.0, 0.0);
        weights = fit(&mut records, PASSES, |value, appeal| losses = (value, appeal));
        println!(
            "{} games: value loss {:.4}, appeal loss {:.3}",
            records.len(),
            losses.0,
            losses.1
        );
    }
    Ok(fs::write(OUTPUT, weights)?)
}
