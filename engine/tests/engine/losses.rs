//! What the evaluation says of lost positions.

use rand::{SeedableRng, seq::IteratorRandom};
use tictactoe_engine::{
    Bot, Game, Level, Mark, Outcome, Position, Rules, Skill, Solver, SubBoard, Variant,
};

use crate::{
    naive::Minimax,
    positions::{Rng, assert_line_ends_in, game, preset, rules},
};

/// The free cells that can still be played, sooner or later.
fn room(position: &Position) -> usize {
    let free = position.rules().cells() - position.board().taken();
    let is_open = |index: usize| match position.sub_boards() {
        Some(sub_boards) => sub_boards[index / 27 * 3 + index % 9 / 3] == SubBoard::Open,
        None => true,
    };
    free.iter().filter(|cell| is_open(cell.index())).count()
}

/// A position with at most ten cells to play, in which the last move left no win at once.
fn ending(rules: Rules, rng: &mut Rng) -> Position {
    let start = Position::empty(rules, Mark::X);
    let mut position = start;
    while room(&position) > 10 || position == start {
        let next = position.legal_moves().iter().map(|cell| position.play(cell).unwrap());
        position = next.filter(|next| next.turn().is_some()).choose(rng).unwrap_or(start);
    }
    position
}

#[test]
fn the_plies_of_a_loss_bound_every_defence_and_the_best_move_lasts_longest() {
    let mut rng = Rng::seed_from_u64(1);
    let mut solver = Solver::new();
    for rules in [
        rules(7, 4, 4, Variant::Standard),
        rules(7, 7, 5, Variant::Standard),
        rules(7, 7, 5, Variant::ExactFive),
        rules(7, 7, 5, Variant::Caro),
        rules(7, 7, 5, Variant::Renju),
        rules(4, 4, 3, Variant::Misere),
        preset("ultimate"),
    ] {
        let mut losses = 0;
        while losses < 25 {
            let position = ending(rules, &mut rng);
            let evaluation = solver.evaluate(&position).unwrap();
            // A loss in two needs no search, and would crowd out the others.
            let Some(claim @ Outcome::Loss { plies: 3.. }) = evaluation.outcome else { continue };
            let mut minimax = Minimax::default();
            let truth = minimax.outcome(&position);
            let played = minimax.outcome_of(&position, evaluation.line[0]);
            assert!(truth <= claim, "{claim}, but {truth}\n{}", position.text());
            assert_eq!(played, truth, "{}", position.text());
            losses += 1;
        }
    }
}

#[test]
fn in_caro_a_lost_side_blocks_an_open_three() {
    let lost = game(preset("caro"), [128, 144, 158, 160, 143, 159, 142]);
    let evaluation = Solver::new().evaluate(lost.position()).unwrap();
    let outcome = evaluation.outcome.unwrap();
    assert!(matches!(outcome, Outcome::Loss { plies: 10.. }), "{outcome}");
    assert_line_ends_in(outcome, &evaluation.line, lost.position());
}

#[test]
fn in_lost_games_no_defence_outlasts_the_bound_and_hard_plays_the_best_move() {
    let mut solver = Solver::new();
    let player = Bot::Skill(Skill::new(5).unwrap());
    for name in ["15x15", "exact_five", "caro"] {
        let mut losses = 0;
        for seed in 1..=3 {
            let mut game = Game::new(preset(name), Mark::X);
            while let Some(cell) = player.choose(game.position(), Some(seed), &mut solver) {
                game = game.play(cell).unwrap();
            }
            for earlier in std::iter::successors(game.previous(), Game::previous).take(8) {
                let position = earlier.position();
                let evaluation = solver.evaluate(position).unwrap();
                let Some(Outcome::Loss { plies }) = evaluation.outcome else { continue };
                assert_eq!(
                    Level::Hard.choose(position, Some(0), &mut solver),
                    Some(evaluation.line[0])
                );
                for cell in position.legal_moves().iter().filter(|_| plies <= 4) {
                    let after = solver.evaluate(&position.play(cell).unwrap()).unwrap();
                    assert!(
                        after.outcome >= Some(Outcome::Win { plies: plies - 1 }),
                        "{}",
                        earlier.id()
                    );
                }
                losses += 1;
            }
        }
        assert!(losses >= 3, "{name}: {losses}");
    }
}
