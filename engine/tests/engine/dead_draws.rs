//! Dead draws, against trying every way to play on.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use tictactoe_engine::{Position, Variant};

use crate::{
    naive::every_classic_position,
    positions::{Rng, game, preset, random_game, rules},
};

fn can_be_won(position: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(&can) = known.get(position) {
        return can;
    }
    let mut later = position.legal_moves().iter().map(|cell| position.play(cell).unwrap());
    let can = position.winner().is_some() || later.any(|later| can_be_won(&later, known));
    *known.entry(*position).or_insert(can)
}

#[test]
fn on_three_by_three_exactly_the_games_that_nobody_can_win_are_dead() {
    let known = &mut HashMap::new();
    for game in every_classic_position() {
        let position = game.position();
        assert_eq!(
            position.is_dead(),
            position.turn().is_some() && !can_be_won(position, known),
            "{}",
            game.id()
        );
    }
}

#[test]
fn no_ending_that_can_still_be_won_is_dead() {
    let rng = &mut Rng::seed_from_u64(1);
    let endings = [
        (preset("4x4"), 6..16, 3000),
        (preset("5x5"), 18..25, 200),
        (rules(4, 4, 4, Variant::Misere), 8..16, 200),
        (rules(7, 7, 5, Variant::ExactFive), 42..49, 100),
        (rules(7, 7, 5, Variant::Caro), 42..49, 100),
        (rules(7, 7, 5, Variant::Renju), 42..49, 300),
        (preset("ultimate"), 62..66, 60),
    ];
    for (rules, marks, games) in endings {
        let known = &mut HashMap::new();
        let games = (0..games).map(|_| random_game(rules, rng.random_range(marks.clone()), rng));
        let dead: Vec<_> = games.filter(|game| game.position().is_dead()).collect();
        assert!(!dead.is_empty(), "{rules:?}");
        for game in dead {
            assert!(!can_be_won(game.position(), known), "{}", game.id());
        }
    }
}

#[test]
fn a_vanishing_game_dies_just_before_its_move_limit() {
    let known = &mut HashMap::new();
    let cycle = [1, 2, 3, 5, 8, 7, 4, 6];
    let dead = (0..60).filter(|&length| {
        let position =
            *game(preset("vanishing"), cycle.into_iter().cycle().take(length)).position();
        assert_eq!(position.is_dead(), !can_be_won(&position, known), "{length}");
        position.is_dead()
    });
    assert!(dead.count() > 0);
}
