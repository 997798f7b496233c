//! Positions for tests and benchmarks: written out, random, or from `solved.txt`.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use tictactoe_engine::{Board, Game, Mark, Outcome, Position, Rules};

pub type Rng = Xoshiro256PlusPlus;

/// One line of `solved.txt`.
pub struct Solved {
    pub board: &'static str,
    pub position: Position,
    /// For each cell; `None` where it is taken.
    pub outcomes: Vec<Option<Outcome>>,
}

pub fn solved() -> Vec<Solved> {
    let lines = include_str!("../../data/solved.txt").lines().filter(|line| !line.starts_with('#'));
    let solved = lines.map(|line| {
        let [win_length, board, results] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        let position = position(board, win_length.parse().unwrap(), Mark::X);
        Solved { board, position, outcomes: results.split(',').map(outcome).collect() }
    });
    solved.collect()
}

fn outcome(text: &str) -> Option<Outcome> {
    match text.split_at(1) {
        (".", _) => None,
        ("D", _) => Some(Outcome::Draw),
        ("W", plies) => Some(Outcome::Win { plies: plies.parse().unwrap() }),
        ("L", plies) => Some(Outcome::Loss { plies: plies.parse().unwrap() }),
        _ => panic!("{text} is no result"),
    }
}

pub fn position(board: &str, win_length: i64, first: Mark) -> Position {
    let board: Board = board.parse().unwrap();
    let rules = Rules::new(board.size().into(), Some(win_length)).unwrap();
    Position::new(rules, board, Some(first), None).unwrap()
}

/// A game of `marks` random moves that is still going on.
pub fn random_game(rules: Rules, marks: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, Mark::X);
    while game.moves().len() < marks {
        let free = game.position().legal_moves();
        game = game.play(free.iter().nth(rng.random_range(0..free.len())).unwrap()).unwrap();
        if game.position().turn().is_none() {
            game = Game::new(rules, Mark::X);
        }
    }
    game
}
