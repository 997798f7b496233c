//! Learns the searches' weights from their own games, and deals openings. It is no part of the API.

use std::{num::NonZero, thread};

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IteratorRandom, SliceRandom},
};

pub use super::weights_file::WrongWeights;
use super::{Budget, rows, ultimate};
use crate::game::{Cell, Game, Mark, Rules, SearchKind, Variant};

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

/// Learns the weights of the search on large boards, from `start` or from nothing.
pub fn learn_rows(
    start: Option<Vec<u8>>,
    rounds: &[Round],
    progress: Progress,
) -> Result<(), WrongWeights> {
    learn::<rows::tuning::Rows>(start, rounds, progress)
}

/// The same for the ultimate game.
pub fn learn_ultimate(
    start: Option<Vec<u8>>,
    rounds: &[Round],
    progress: Progress,
) -> Result<(), WrongWeights> {
    learn::<ultimate::tuning::Ultimate>(start, rounds, progress)
}

/// A few moves that leave the game about even, where a search can tell.
pub fn opening(rules: Rules, seed: u64) -> Game {
    match rules.approach().search {
        Some(SearchKind::Rows) if !rules.is_solved() => rows::tuning::opening(rules, seed),
        Some(SearchKind::Rows) | None => random_moves(rules, 2, seed),
        Some(SearchKind::Ultimate) => random_moves(rules, 3, seed),
    }
}

pub(super) fn random_ultimate(seed: u64) -> Game {
    random_moves(Rules::of(9, 3).played_as(Variant::Ultimate), 1 + seed as usize % 8, seed)
}

fn random_moves(rules: Rules, count: usize, seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let start = Game::new(rules, if rng.random() { Mark::X } else { Mark::O });
    (0..count).fold(start, |game, _| {
        let cell = game.position().legal_moves().iter().choose(&mut rng);
        cell.and_then(|cell| game.play(cell).ok()).unwrap_or(game)
    })
}

/// A search with weights of its own.
pub(super) trait Trainer: Sized + Sync {
    /// Weights that know nothing.
    fn blank() -> Vec<u8>;

    fn new(weights: &[u8]) -> Result<Self, WrongWeights>;

    fn play(&self, seed: u64, budget: Budget) -> Record;

    fn fit(records: &[Record], passes: usize) -> Vec<u8>;
}

/// The result does not depend on the number of cores.
fn learn<P: Trainer>(
    start: Option<Vec<u8>>,
    rounds: &[Round],
    progress: Progress,
) -> Result<(), WrongWeights> {
    let mut weights = start.unwrap_or_else(P::blank);
    let mut records = Vec::new();
    let mut first_seed = 0;
    for round in rounds {
        let trainer = &P::new(&weights)?;
        let step = progress.step;
        let seeds: Vec<u64> = (first_seed..).take(round.games).collect();
        let share = round.games.div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
        let play = |&seed: &u64| {
            step();
            trainer.play(seed, Budget(round.budget))
        };
        thread::scope(|scope| {
            let shares = seeds
                .chunks(share)
                .map(|seeds| scope.spawn(move || seeds.iter().map(play).collect::<Vec<_>>()));
            for share in shares.collect::<Vec<_>>() {
                records.extend(share.join().expect("a game was played"));
            }
        });
        first_seed += round.games as u64;
        records.drain(..records.len().saturating_sub(round.kept));
        weights = P::fit(&records, round.passes);
        (progress.learnt)(&weights);
    }
    Ok(())
}

/// A game, with the search's opinion before each of the moves after its opening.
pub(super) struct Record {
    /// It may end where the search saw the result.
    pub game: Game,
    /// The points that the side on turn could expect.
    pub scores: Vec<f32>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, scores: Vec::new() }
    }
}

impl Record {
    pub fn push(&mut self, cell: Cell, score: f32) {
        self.game = self.game.play(cell).expect("the search plays legal moves");
        self.scores.push(score);
    }

    pub fn opening(&self) -> usize {
        self.game.moves().len() - self.scores.len()
    }

    /// What to expect before each move: its score, drawn towards the later ones. The smaller
    /// `fading` is, the further ahead that looks.
    pub fn targets(&self, fading: f32) -> Vec<f32> {
        let mut targets = self.scores.clone();
        for at in (1..targets.len()).rev() {
            targets[at - 1] += (1.0 - fading) * (1.0 - targets[at] - targets[at - 1]);
        }
        targets
    }
}

/// Numbers that are learnt by Adam's method.
pub(super) struct Parameters {
    pub values: Vec<f32>,
    /// Added to during a batch, and cleared by [`Self::descend`].
    pub gradients: Vec<f32>,
    /// The running means of each gradient and of its square.
    means: Vec<[f32; 2]>,
}

impl Parameters {
    /// They start at random within `spread` of zero.
    pub fn new(count: usize, spread: f32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(count as u64);
        let values = (0..count).map(|_| spread * rng.random_range(-1.0..1.0)).collect();
        Self { values, gradients: vec![0.0; count], means: vec![[0.0; 2]; count] }
    }

    /// `decay` pulls each value towards zero, against the gradients of a batch.
    pub fn descend(&mut self, rate: f32, decay: f32) {
        for ((value, gradient), [mean, energy]) in
            self.values.iter_mut().zip(&mut self.gradients).zip(&mut self.means)
        {
            // The small terms keep the means from becoming subnormal, which is very slow.
            let gradient = std::mem::take(gradient) + decay * *value;
            *mean += 0.1 * (gradient - *mean) + 1e-20;
            *energy += 0.01 * (gradient * gradient - *energy) + 1e-20;
            *value -= rate * *mean / (energy.sqrt() + 1e-3);
        }
    }

    pub fn rounded(&self, scale: f32) -> impl Iterator<Item = i16> {
        self.values.iter().map(move |value| (value * scale).round() as i16)
    }
}

/// Deals `cases` in shuffled batches, each with the pace at which to learn from it.
pub(super) fn in_batches<T>(
    cases: &mut [T],
    size: usize,
    passes: usize,
    mut study: impl FnMut(&[T], f32),
) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let steps = passes * cases.len().div_ceil(size);
    let mut paces =
        (1..=steps).map(|step| (step as f32 / 50.0).min(1.0 - (step - 1) as f32 / steps as f32));
    for _ in 0..passes {
        cases.shuffle(&mut rng);
        cases.chunks(size).zip(&mut paces).for_each(|(batch, pace)| study(batch, pace));
    }
}

pub(super) fn add_scaled(sums: &mut [f32], row: &[f32], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}
