//! The two steps of `make tune`: a search plays itself, and weights are fitted to the games.

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use tictactoe_engine::internals::Budget;
use trainer::{Record, Search};

/// Games are printed so many at a time, so a run that is stopped loses little.
const BATCH: u64 = 200;

#[derive(Parser)]
enum Command {
    /// Print games of self-play, one to a line
    Play {
        search: Search,
        #[arg(long)]
        games: u64,
        /// For each move, in thousandths of the budget of `hard`
        #[arg(long)]
        budget: u64,
        /// The seed of the first game; each later one takes the next
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Learn weights from files of games
    Fit {
        search: Search,
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// How often each game is seen
        #[arg(long)]
        passes: usize,
        /// The file to write
        #[arg(long)]
        output: PathBuf,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Play { search, games, budget, seed } => play(search, games, Budget(budget), seed),
        Command::Fit { search, files, passes, output } => fit(search, &files, passes, &output),
    }
}

fn play(search: Search, games: u64, budget: Budget, seed: u64) -> Result<(), Box<dyn Error>> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(games).with_style(style);
    let end = seed + games;
    for first in (seed..end).step_by(BATCH as usize) {
        for record in search.play(first..end.min(first + BATCH), budget) {
            writeln!(io::stdout(), "{record}")?;
            bar.inc(1);
        }
    }
    bar.finish();
    Ok(())
}

fn fit(
    search: Search,
    files: &[PathBuf],
    passes: usize,
    output: &Path,
) -> Result<(), Box<dyn Error>> {
    let mut records: Vec<Record> = Vec::new();
    for file in files {
        for line in fs::read_to_string(file)?.lines() {
            records.push(line.parse()?);
        }
    }
    fs::write(output, search.fit(&records, passes))?;
    Ok(())
}
