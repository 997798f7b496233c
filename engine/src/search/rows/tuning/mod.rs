//! Learns the weights from the search's own games of five in a row.

mod fit;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Searcher,
    weights::{FORMAT, WEIGHTS, Weights},
};
use crate::{
    game::{Cell, Game, Mark, Position, Rules},
    nodes::NodeCounter,
    search::{
        Budget, Limits,
        tuning::{Record, Trainer},
        weights_file::WrongWeights,
    },
};

pub(in crate::search) struct Rows(Weights);

impl Trainer for Rows {
    fn blank() -> Vec<u8> {
        FORMAT.write(vec![0; FORMAT.count])
    }

    fn new(weights: &[u8]) -> Result<Self, WrongWeights> {
        Weights::from_bytes(weights).map(Self)
    }

    fn play(&self, seed: u64, budget: Budget) -> Record {
        let size = if seed.is_multiple_of(8) { 8 + (seed / 8 % 7) as u8 } else { 15 };
        let mut record = Record::from(even_cluster(&self.0, Rules::of(size, 5), seed, Budget(3)));
        let mut searcher = Searcher::new(&self.0, Budget(10 * budget.0));
        while record.game.position().turn().is_some() && !is_settled(&record.scores) {
            let (cell, score) = think(&mut searcher, record.game.position(), budget);
            record.push(cell, score);
        }
        record
    }

    fn fit(records: &[Record], passes: usize) -> Vec<u8> {
        fit::fit(records, passes)
    }
}

pub(in crate::search) fn opening(rules: Rules, seed: u64) -> Game {
    even_cluster(&WEIGHTS, rules, seed, Budget(30))
}

/// A few marks in a cluster, anywhere on the board, that look about even; or else the last try.
fn even_cluster(weights: &Weights, rules: Rules, seed: u64, budget: Budget) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let shape = rules.shape();
    let mut game = Game::new(rules, Mark::X);
    for _ in 0..50 {
        let centre = Cell(rng.random_range(0..shape.area()));
        let reach = rng.random_range(2..=4);
        let cluster: Vec<_> =
            shape.cells().those(|cell| shape.distance(cell, centre) <= reach).iter().collect();
        game = Game::new(rules, Mark::X);
        for _ in 0..rng.random_range(3..=8).min(2 * rules.win_length() - 2) {
            game = game.play(cluster[rng.random_range(0..cluster.len())]).unwrap_or(game);
        }
        if (think(&mut Searcher::new(weights, budget), game.position(), budget).1 - 0.5).abs()
            < 0.18
        {
            break;
        }
    }
    game
}

fn think(searcher: &mut Searcher, position: &Position, budget: Budget) -> (Cell, f32) {
    let found = searcher.rank(
        position,
        Limits::explaining(budget, 1),
        &mut NodeCounter::new(&mut 0, &|| true),
    );
    (found.moves[0].cell, found.moves[0].score as f32)
}

/// Whether both sides have seen a forced win, or nothing has happened for a long time.
fn is_settled(scores: &[f32]) -> bool {
    let is_dead =
        scores.len() > 60 && scores.iter().rev().take(16).all(|score| (score - 0.5).abs() < 0.06);
    is_dead || scores.last_chunk().is_some_and(|&[a, b]: &[f32; 2]| (a - b).abs() > 0.997)
}
