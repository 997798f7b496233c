//! Learns the weights from the search's own games of five in a row. It is no part of the API.

mod fit;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    field::Field,
    root_moves,
    search::{DECIDED, Search},
    weights::Weights,
};
use crate::{
    effort::Effort,
    game::{Cell, Game, Mark, Position, Rules},
};
pub use fit::fit;

/// A game, with the search's score before each of the moves after its opening.
pub struct Record {
    /// The game. It ends where the search saw a forced win.
    pub game: Game,
    /// For the side on turn, in points.
    pub scores: Vec<i32>,
}

/// A search with weights of its own.
pub struct Player {
    weights: Weights,
    nodes: u64,
}

impl Player {
    /// Takes the contents of a `weights.bin`; with none, it knows only tactics.
    pub fn new(weights: &[u8], nodes: u64) -> Self {
        Self { weights: Weights::from_bytes(weights), nodes }
    }

    fn think(&self, position: &Position) -> Option<(Cell, i32)> {
        let mut count = 0;
        let mut effort = Effort::new(&mut count, &|| true);
        let field = Field::new(position, &self.weights);
        let moves = root_moves(position, &field);
        let nodes = if moves.has_several() { self.nodes } else { self.nodes / 8 };
        let mut search = Search::new(field, nodes, &mut effort);
        search.deepen(moves);
        search.best
    }

    /// A few marks in a cluster, anywhere on the board, that this player finds about even.
    pub fn opening(&self, seed: u64) -> Game {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        loop {
            let rules =
                Rules::of(if rng.random_ratio(1, 8) { rng.random_range(8..15) } else { 15 }, 5);
            let (shape, reach) = (rules.shape(), rng.random_range(2..=4));
            let (centre, mut game) =
                (Cell(rng.random_range(0..shape.area())), Game::new(rules, Mark::X));
            let cluster: Vec<_> =
                shape.cells().those(|cell| shape.distance(cell, centre) <= reach).iter().collect();
            for _ in 0..rng.random_range(3..=8) {
                game = game.play(cluster[rng.random_range(0..cluster.len())]).unwrap_or(game);
            }
            if self.think(game.position()).is_some_and(|(_, score)| score.abs() < 150) {
                return game;
            }
        }
    }
}

/// Plays on from `game`, with `players[0]` on turn.
pub fn play(mut game: Game, players: [&Player; 2]) -> Record {
    let mut scores: Vec<i32> = Vec::new();
    while game.position().turn().is_some() && !is_decided(&scores) && !is_dead(&scores) {
        let Some((cell, score)) = players[scores.len() % 2].think(game.position()) else { break };
        scores.push(score);
        game = game.play(cell).unwrap_or(game);
    }
    Record { game, scores }
}

fn is_decided(scores: &[i32]) -> bool {
    scores
        .last_chunk()
        .is_some_and(|&[a, b]| a < -DECIDED && b > DECIDED || a > DECIDED && b < -DECIDED)
}

fn is_dead(scores: &[i32]) -> bool {
    scores.len() > 60 && scores.iter().rev().take(16).all(|score| score.abs() < 50)
}

impl Record {
    /// What the player who moved first after the opening got: 1, 0.5 or 0.
    pub fn points(&self) -> f32 {
        let last_mover_won = match self.scores.last() {
            _ if self.game.position().winner().is_some() => true,
            Some(&score) if is_decided(&self.scores) => score > 0,
            _ => return 0.5,
        };
        f32::from(last_mover_won == (self.scores.len() % 2 == 1))
    }
}
