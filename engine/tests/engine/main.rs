//! The library, with no server.

mod any;
mod boards;
mod bots;
mod claims;
mod coach;
mod dead_draws;
mod five;
mod ids;
mod large;
mod losses;
mod pictures;
mod reasons;
mod records;
mod renju;
mod rules;
mod skills;
mod solver;
mod strength;
mod truth;
mod variants;
mod words;

use test_support::{forgery, naive, positions, referee};

use proptest::test_runner::{Config, RngSeed};
use tictactoe_engine::CellSet;

/// Seeded, so a failure repeats. `PROPTEST_CASES` asks for a longer run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn numbers(cells: CellSet) -> Vec<u16> {
    cells.iter().map(|cell| cell.number()).collect()
}
