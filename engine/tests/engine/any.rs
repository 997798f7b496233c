//! Random rules and games, for the property tests.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use tictactoe_engine::{Game, Mark, Preset, Rules, Variant};

use crate::positions::rules;

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let up_to = |side: i64, variant| {
        let fitted = move |(width, height, length): (i64, i64, i64)| {
            rules(width, height, length.min(width.max(height)), variant)
        };
        (3..=side, 3..=side, prop_oneof![3..=6_i64, 3..=side]).prop_map(fitted)
    };
    prop_oneof![
        select(Rules::ALL),
        select(Preset::ALL).prop_map(|preset| preset.rules),
        up_to(15, Variant::Standard),
        up_to(20, Variant::Standard),
        up_to(6, Variant::Standard),
        up_to(4, Variant::Misere),
        (7..=20_i64, 7..=20_i64, select(&[Variant::ExactFive, Variant::Caro, Variant::Renju][..]))
            .prop_map(|(width, height, variant)| rules(width, height, 5, variant)),
    ]
}

pub fn any_mark() -> impl Strategy<Value = Mark> {
    select(&[Mark::X, Mark::O][..])
}

pub fn any_picks() -> impl Strategy<Value = Vec<Index>> {
    prop_oneof![vec(any::<Index>(), 0..=12), vec(any::<Index>(), 0..=225)]
}

/// Any game on any board, from the empty board or from a position.
pub fn any_game() -> impl Strategy<Value = Game> {
    let play = |game: Game, picks: &[Index]| {
        picks.iter().fold(game, |game, pick| {
            let free: Vec<_> = game.position().legal_moves().iter().collect();
            if free.is_empty() { game } else { game.play(*pick.get(&free)).unwrap() }
        })
    };
    (any_rules(), any_mark(), prop_oneof![Just(vec![]), any_picks()], any_picks()).prop_map(
        move |(rules, first, before, after)| {
            let earlier = play(Game::new(rules, first), &before);
            play(Game::try_from(*earlier.position()).unwrap_or(earlier), &after)
        },
    )
}
