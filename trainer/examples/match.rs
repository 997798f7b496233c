//! Plays two builds of `player` against each other, each opening from both sides, until a
//! sequential test says whether the first is stronger.

use std::{
    error::Error,
    io::{BufRead, BufReader, Lines, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, ExitCode, Stdio},
    time::{Duration, Instant},
};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use tictactoe_engine::{Game, Mark, Rules, RulesError, Shape, Variant};
use trainer::opening;

/// The log-likelihood ratio at which either error has a chance of 5%.
const BOUND: f64 = 2.94;
/// The variance of fewer pairs is too rough to stop on.
const LEAST_PAIRS: usize = 30;
/// Tuning uses seeds below this.
const FIRST_SEED: u64 = 1 << 30;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    new: PathBuf,
    old: PathBuf,
    #[arg(long, default_value = "standard")]
    variant: Variant,
    /// [default: 15, or the variant's own]
    #[arg(long)]
    width: Option<i64>,
    /// [default: the width]
    #[arg(long)]
    height: Option<i64>,
    #[arg(long)]
    win_length: Option<i64>,
    /// A level, a skill, or a time for each move such as 50ms
    #[arg(long, default_value = "hard")]
    budget: String,
    /// The gain to tell from none
    #[arg(long, default_value_t = 20.0)]
    elo: f64,
    /// Give up after so many
    #[arg(long, default_value_t = 4000)]
    games: u64,
}

struct Player {
    process: Child,
    replies: Lines<BufReader<ChildStdout>>,
    moves: u32,
    thought: Duration,
}

impl Player {
    fn start(program: &Path, budget: &str) -> Outcome<Self> {
        let mut process = Command::new(program)
            .arg(budget)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or("no pipe")?).lines();
        Ok(Self { process, replies, moves: 0, thought: Duration::ZERO })
    }

    fn play(&mut self, game: &Game, seed: u64) -> Outcome<Game> {
        let began = Instant::now();
        writeln!(self.process.stdin.as_ref().ok_or("no pipe")?, "{} {seed}", game.id())?;
        let cell: i64 = self.replies.next().ok_or("a player has quit")??.parse()?;
        (self.moves, self.thought) = (self.moves + 1, self.thought + began.elapsed());
        Ok(game.play(cell)?)
    }
}

fn elo(points: f64) -> f64 {
    400.0 * (points.clamp(0.001, 0.999) / (1.0 - points.clamp(0.001, 0.999))).log10()
}

/// The log-likelihood ratio of a `gain` against none, and a summary. `pairs` holds mean points.
fn judge(pairs: &[f64], gain: f64) -> (f64, String) {
    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let variance =
        (pairs.iter().map(|points| (points - mean).powi(2)).sum::<f64>() / count).max(1e-3);
    let (hoped, error) =
        (1.0 / (1.0 + 10_f64.powf(-gain / 400.0)), 1.96 * (variance / count).sqrt());
    let ratio = count * (hoped - 0.5) * (2.0 * mean - hoped - 0.5) / (2.0 * variance);
    let margin = (elo(mean + error) - elo(mean - error)) / 2.0;
    let summary = format!(
        "{:.1}%, {:+.0} ± {margin:.0} Elo, LLR {ratio:.2} of ±{BOUND}",
        100.0 * mean,
        elo(mean)
    );
    (ratio, summary)
}

fn main() -> Outcome<ExitCode> {
    let options = Options::parse();
    let usual = if options.variant == Variant::default() {
        15
    } else {
        options.variant.default_shape().width()
    };
    let width = options.width.unwrap_or(usual.into());
    let shape = Shape::new(width, options.height.unwrap_or(width)).ok_or(RulesError::Size)?;
    let rules = Rules::custom(shape, options.win_length, options.variant)?;
    let mut players = [
        Player::start(&options.new, &options.budget)?,
        Player::start(&options.old, &options.budget)?,
    ];
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} at most: {msg}")?;
    let (bar, mut pairs, mut verdict) =
        (ProgressBar::new(options.games).with_style(style), Vec::new(), None);
    for seed in (FIRST_SEED..).take(options.games.div_ceil(2) as usize) {
        let (start, mut points) = (opening(rules, seed), 0.0);
        for own in [Mark::X, Mark::O] {
            let mut game = start;
            while let Some(turn) = game.position().turn() {
                game = players[usize::from(turn != own)].play(&game, seed)?;
            }
            points += game.position().winner().map_or(0.5, |winner| f64::from(winner == own));
        }
        pairs.push(points / 2.0);
        let (ratio, summary) = judge(&pairs, options.elo);
        bar.inc(2);
        bar.set_message(summary);
        if ratio.abs() >= BOUND && pairs.len() >= LEAST_PAIRS {
            verdict = Some(ratio > 0.0);
            break;
        }
    }
    bar.finish_and_clear();
    let [new, old] = players.each_ref().map(|player| player.thought / player.moves.max(1));
    let word = verdict
        .map_or("undecided", |is_stronger| if is_stronger { "stronger" } else { "not stronger" });
    println!(
        "{word} after {} games: {}; {new:.1?} a move against {old:.1?}",
        2 * pairs.len(),
        bar.message()
    );
    Ok(if verdict == Some(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
