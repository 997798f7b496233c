//! Self-play of five in a row.

use tictactoe_engine::{
    Rules,
    internals::{
        Budget, Noise, Player, WrongWeights,
        rows::{FORMAT, Weights},
    },
};

use crate::{openings::even_cluster, record::Record, rows_fit, self_play::Trainer};

/// A game this long is given up as drawn once so many scores in a row are this near to a half.
const LONG_GAME: usize = 60;
const QUIET_MOVES: usize = 16;
const QUIET_MARGIN: f32 = 0.06;
/// Two scores in a row differ by more than this only if both sides have seen a forced win.
const AGREED_WIN: f32 = 0.997;

/// Trains the search for large boards.
pub struct RowTrainer(&'static Weights);

impl Trainer for RowTrainer {
    fn blank() -> Vec<u8> {
        FORMAT.write(vec![0; FORMAT.count])
    }

    /// A run has few rounds, so their weights are never freed.
    fn new(weights: &[u8]) -> Result<Self, WrongWeights> {
        Ok(Self(Box::leak(Box::new(Weights::from_bytes(weights)?))))
    }

    /// One game in eight is on a side of 8 to 14, and the others on 15.
    fn play(&self, seed: u64, budget: Budget) -> Record {
        let side = if seed.is_multiple_of(8) { 8 + seed / 8 % 7 } else { 15 };
        let rules = Rules::new(side as i64, Some(5)).expect("five fit on these sides");
        let mut record = Record::from(even_cluster(self.0, rules, seed, Budget(3)));
        let mut player = Player::of_rows(self.0, Budget(10 * budget.0));
        while record.game.position().turn().is_some() && !is_settled(&record.scores) {
            let (cell, score) = player.search(record.game.position(), budget, Noise::default());
            record.push(cell, score);
        }
        record
    }

    fn fit(records: &[Record], passes: usize) -> Vec<u8> {
        rows_fit::fit(records, passes)
    }
}

fn is_settled(scores: &[f32]) -> bool {
    let is_quiet = |score: &f32| (score - 0.5).abs() < QUIET_MARGIN;
    let is_drawn = scores.len() > LONG_GAME && scores.iter().rev().take(QUIET_MOVES).all(is_quiet);
    let is_won = scores.last_chunk().is_some_and(|&[a, b]: &[f32; 2]| (a - b).abs() > AGREED_WIN);
    is_drawn || is_won
}
