//! Learns the searches' weights by self-play, and writes each `weights.bin` after every round.

use std::{error::Error, fs};

use clap::{Parser, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use trainer::{Progress, Round, RowTrainer, UltimateTrainer, train};

#[derive(Parser)]
struct Options {
    /// Which search learns [default: both]
    search: Option<Search>,
    /// Start from the present weights, and play only the last so many rounds
    #[arg(long, value_name = "ROUNDS")]
    resume: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Search {
    Rows,
    Ultimate,
}

const fn round(games: usize, budget: u64, kept: usize, passes: usize) -> Round {
    Round { games, budget, kept, passes }
}

const ROWS: &[Round] = &[
    round(800, 2, 800, 8),
    round(1200, 5, 2000, 8),
    round(2400, 10, 4000, 8),
    round(5000, 12, 8000, 8),
    round(8000, 15, 14_000, 8),
    round(12_000, 15, 20_000, 10),
    round(12_000, 15, 30_000, 12),
    round(12_000, 15, 36_000, 14),
];
const ULTIMATE: &[Round] = &[
    round(2000, 1, 2000, 10),
    round(4000, 1, 4000, 10),
    round(8000, 1, 10_000, 10),
    round(16_000, 2, 20_000, 10),
    round(24_000, 2, 40_000, 12),
    round(32_000, 3, 70_000, 16),
];

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    for (search, folder, rounds) in
        [(Search::Rows, "rows", ROWS), (Search::Ultimate, "ultimate", ULTIMATE)]
    {
        if options.search.is_some_and(|chosen| chosen != search) {
            continue;
        }
        let file =
            format!("{}/../engine/src/search/{folder}/weights.bin", env!("CARGO_MANIFEST_DIR"));
        let start = options.resume.map(|_| fs::read(&file)).transpose()?;
        let rounds = &rounds[options.resume.map_or(0, |last| rounds.len().saturating_sub(last))..];
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} games, {eta} left")?;
        let games = rounds.iter().map(|round| round.games as u64).sum();
        let bar = ProgressBar::new(games).with_style(style).with_message(folder);
        let mut written = Ok(());
        let mut learnt = |weights: &[u8]| written = fs::write(&file, weights);
        let learn =
            if search == Search::Rows { train::<RowTrainer> } else { train::<UltimateTrainer> };
        learn(start, rounds, Progress { step: &|| bar.inc(1), learnt: &mut learnt })?;
        written?;
        bar.finish();
    }
    Ok(())
}
