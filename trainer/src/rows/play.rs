//! Self-play of five in a row.

use tictactoe_engine::{
    Rules, Shape, Variant,
    internals::{Budget, Noise, Player},
};

use crate::{openings::even_cluster, record::Record};

/// A game this long is given up as drawn once so many scores in a row are this near to a half.
const LONG_GAME: usize = 60;
const QUIET_MOVES: usize = 16;
const QUIET_MARGIN: f32 = 0.06;
/// Two scores in a row differ by more than this only if both sides have seen a forced win.
const AGREED_WIN: f32 = 0.997;

pub fn play(variant: Variant, seed: u64, budget: Budget) -> Record {
    let shape = Shape::new(side(seed), side(seed)).expect("there are such boards");
    let rules = Rules::custom(shape, Some(5), variant).expect("five fit on these sides");
    let mut record = Record::from(even_cluster(rules, seed, Budget(3)));
    let mut player = Player::new(rules, Budget(10 * budget.0));
    while record.game.position().turn().is_some() && !is_settled(&record.scores) {
        let (cell, score) = player.search(record.game.position(), budget, Noise::default());
        record.push(cell, score);
    }
    record
}

/// Most games are on 15×15, one in eight is on 20×20, and one in eight on a side of 8 to 19.
fn side(seed: u64) -> i64 {
    match seed % 8 {
        0 => 20,
        1 => 8 + (seed / 8 % 12) as i64,
        _ => 15,
    }
}

fn is_settled(scores: &[f32]) -> bool {
    let is_quiet = |score: &f32| (score - 0.5).abs() < QUIET_MARGIN;
    let is_drawn = scores.len() > LONG_GAME && scores.iter().rev().take(QUIET_MOVES).all(is_quiet);
    let is_won = scores.last_chunk().is_some_and(|&[a, b]: &[f32; 2]| (a - b).abs() > AGREED_WIN);
    is_drawn || is_won
}
