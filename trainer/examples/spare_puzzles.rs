//! Prints the engine's `spares.txt`. Each run gives the same lines.

use rayon::prelude::*;
use tictactoe_engine::{Preset, Puzzle, internals::spare_puzzles};

fn main() {
    let lengths =
        |preset: &'static Preset| Puzzle::lengths(preset.rules).map(move |win_in| (preset, win_in));
    let kinds: Vec<_> = Preset::ALL.iter().flat_map(lengths).collect();
    let lines: String = kinds
        .into_par_iter()
        .with_max_len(1)
        .map(|(preset, win_in)| spare_puzzles(preset, win_in))
        .collect();
    print!("{lines}");
}
