//! Seeded openings, for self-play and for matches.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use tictactoe_engine::{
    Cell, Game, Mark, Rules, Variant,
    internals::{Budget, Noise, Player},
};

/// A cluster counts as even if its score is this near to a half.
const EVEN: f32 = 0.18;
const MOST_TRIES: usize = 50;

/// A few moves that leave the game about even, where a search can tell.
pub fn opening(rules: Rules, seed: u64) -> Game {
    if rules.is_solved() {
        random_moves(rules, 2, seed)
    } else if rules.variant() == Variant::Ultimate {
        random_moves(rules, 3, seed)
    } else {
        even_cluster(rules, seed, Budget(30))
    }
}

pub(crate) fn random_moves(rules: Rules, count: usize, seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(rules, if rng.random() { Mark::X } else { Mark::O });
    for _ in 0..count {
        let Some(cell) = game.position().legal_moves().iter().choose(&mut rng) else { break };
        game = game.play(cell).expect("the move is legal");
    }
    game
}

/// A few marks in a cluster, anywhere on the board, that look about even; or else the last try.
pub(crate) fn even_cluster(rules: Rules, seed: u64, budget: Budget) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(rules, Mark::X);
    for _ in 0..MOST_TRIES {
        game = cluster(rules, &mut rng);
        let (_, score) =
            Player::new(rules, budget).search(game.position(), budget, Noise::default());
        if (score - 0.5).abs() < EVEN {
            break;
        }
    }
    game
}

/// It has too few marks for a line.
fn cluster(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Game {
    let cells: Vec<Cell> = rules.cells().iter().collect();
    let (row, col) = rules.row_col(cells[usize::from(rng.random_range(0..cells.len() as u16))]);
    let reach = rng.random_range(2..=4);
    let is_near = |&cell: &Cell| {
        let place = rules.row_col(cell);
        place.0.abs_diff(row).max(place.1.abs_diff(col)) <= reach
    };
    let near: Vec<Cell> = cells.into_iter().filter(is_near).collect();
    let mut game = Game::new(rules, Mark::X);
    for _ in 0..rng.random_range(3..=8).min(2 * rules.win_length() - 2) {
        // A cell that is drawn twice makes the opening a move shorter.
        if let Ok(next) = game.play(near[rng.random_range(0..near.len())]) {
            game = next;
        }
    }
    game
}
