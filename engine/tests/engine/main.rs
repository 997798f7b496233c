//! The library, with no server.

mod boards;
mod bots;
mod ids;
mod rules;
mod solver;

use test_support::{forgery, naive, positions};

use proptest::test_runner::{Config, RngSeed};
use tictactoe_engine::CellSet;

/// Seeded, so a failure repeats. `PROPTEST_CASES` asks for a longer run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn numbers(cells: CellSet) -> Vec<u8> {
    cells.iter().map(|cell| cell.number()).collect()
}
