use rand::SeedableRng;
use tictactoe_engine::{Bot, Level, Mark, Position, Preset, Skill, Solver};

use crate::positions::{Rng, preset, random_game};

fn skill(number: i64) -> Bot {
    Bot::Skill(Skill::new(number).unwrap())
}

#[test]
fn the_ends_of_the_dial_are_easy_and_hard_and_a_seed_fixes_every_skill() {
    let (mut rng, mut solver) = (Rng::seed_from_u64(1), Solver::new());
    for Preset { rules, .. } in Preset::ALL {
        let position = *random_game(*rules, 4, &mut rng).position();
        let moves = |solver: &mut Solver| {
            (0..=10).map(|n| skill(n).choose(&position, Some(7), solver)).collect::<Vec<_>>()
        };
        let chosen = moves(&mut solver);
        assert_eq!(chosen, moves(&mut Solver::new()));
        assert!(chosen.iter().all(|cell| position.play(cell.unwrap()).is_ok()));
        assert_eq!(
            [chosen[0], chosen[10]],
            [Level::Easy, Level::Hard].map(|level| level.choose(&position, Some(7), &mut solver))
        );
    }
}

#[test]
fn from_skill_three_up_no_win_in_one_is_missed() {
    let mut solver = Solver::new();
    for Preset { rules, name, .. } in Preset::ALL.iter().filter(|preset| preset.name != "misere") {
        let mut chances = 0;
        for seed in 0..25 {
            let mut position = Position::empty(*rules, Mark::X);
            while let Some(cell) = skill(1).choose(&position, Some(seed), &mut solver) {
                let wins = |cell| position.play(cell).unwrap().winner() == position.turn();
                if position.legal_moves().iter().any(wins) {
                    chances += 1;
                    assert!(
                        (3..=10).all(|n| wins(
                            skill(n).choose(&position, Some(seed), &mut solver).unwrap()
                        )),
                        "{name}"
                    );
                }
                position = position.play(cell).unwrap();
            }
        }
        assert!(chances > 5, "{name}");
    }
}

#[test]
fn over_whole_games_a_lower_skill_searches_less() {
    for (name, games) in [("5x5", 10), ("6x6", 10), ("15x15", 1), ("ultimate", 1)] {
        let mut positions = Vec::new();
        for seed in 0..games {
            let (mut position, mut solver) =
                (Position::empty(preset(name), Mark::X), Solver::new());
            while let Some(cell) = skill(5).choose(&position, Some(seed), &mut solver) {
                positions.push((position, seed));
                position = position.play(cell).unwrap();
            }
        }
        let nodes = |number| {
            let mut solver = Solver::new();
            for (position, seed) in &positions {
                skill(number).choose(position, Some(*seed), &mut solver);
            }
            solver.nodes()
        };
        let costs = [2, 6, 9, 10].map(nodes);
        assert!(costs.is_sorted() && costs[0] < costs[3], "{name}: {costs:?}");
    }
}
