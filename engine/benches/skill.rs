//! The ladder of skills, by seeded play. An argument picks the games whose name holds it.

use std::process::ExitCode;

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use test_support::{
    players::beginner,
    positions::{Rng, immediate_wins, preset},
    report::{Report, Target::*, is_wanted},
};
use tictactoe_engine::{Bot, Cell, Mark, Position, Preset, Rules, Skill, Solver};

/// Tuning uses seeds below this.
const FIRST_SEED: u32 = 1_000_000;

fn main() -> ExitCode {
    let (mut solver, mut report) = (Solver::new(), Report::default());
    println!(
        "Each skill from 1 to 10 against the one below: % of the points, and two standard errors"
    );
    for Preset { name, rules, .. } in Preset::ALL.iter().filter(|preset| is_wanted(preset.name)) {
        let rungs = (1..=10).map(|skill| {
            let games = match (rules.is_solved(), rules.cells().len(), skill) {
                (true, ..=16, _) => 40_000,
                (true, ..=25, _) => 4000,
                (true, ..) => 1000,
                (false, _, ..=9) => 200,
                (false, ..) => 40,
            };
            let (own, below) = (player(skill), player(skill - 1));
            score(*rules, games, &mut solver, &own, &below)
        });
        let rungs: Vec<_> = rungs.collect();
        let row: String =
            rungs.iter().map(|(percent, error)| format!(" {percent:4.1}±{error:.1}")).collect();
        println!("{name:10}{row}");
        let least = rungs.iter().map(|rung| rung.0).fold(100.0, f64::min);
        report.check(&format!("{name}: the smallest step"), least, AtLeast(53.0));
        if !has_gentle_steps(*rules) {
            continue;
        }
        let most = rungs[1..].iter().map(|rung| rung.0).fold(0.0, f64::max);
        report.check(&format!("{name}: the largest step from skill 2 up"), most, AtMost(90.0));
    }
    println!(
        "Each skill from 0 to 10 against a player who takes 95% of wins and blocks 85% of threats"
    );
    for name in ["3x3", "5x5"].into_iter().filter(|name| is_wanted(name)) {
        let against = |skill| score(preset(name), 4000, &mut solver, &player(skill), &fallible).0;
        let scores: Vec<f64> = (0..=10).map(against).collect();
        println!("{name:10}{scores:5.1?}");
        let steps = || scores.windows(2).map(|pair| pair[1] - pair[0]);
        report.check(
            &format!("{name}: the smallest step"),
            steps().fold(100.0, f64::min),
            AtLeast(0.0),
        );
        report.check(
            &format!("{name}: the largest step"),
            steps().fold(0.0, f64::max),
            AtMost(20.0),
        );
    }
    println!("The beginner against each skill from 0 to 5");
    for Preset { name, rules, .. } in Preset::ALL.iter().filter(|preset| is_wanted(preset.name)) {
        let beginner = |position: &Position, seed, _: &mut Solver| beginner(position, seed);
        let against = |skill| score(*rules, 400, &mut solver, &beginner, &player(skill)).0;
        let scores: Vec<f64> = (0..=5).map(against).collect();
        println!("{name:10}{scores:5.1?}");
        let steps = || scores.windows(2).map(|pair| pair[0] - pair[1]);
        if has_gentle_steps(*rules) {
            let largest = steps().fold(0.0, f64::max);
            report.check(&format!("{name}: the beginner's largest step"), largest, AtMost(35.0));
        } else {
            let smallest = steps().fold(100.0, f64::min);
            report.check(&format!("{name}: the beginner's smallest step"), smallest, AtLeast(0.0));
        }
    }
    report.finish()
}

/// In five in a row, eleven skills span random play to a tournament engine. There a step need only rise.
fn has_gentle_steps(rules: Rules) -> bool {
    rules.win_length() != 5
}

type Player<'a> = &'a dyn Fn(&Position, u32, &mut Solver) -> Option<Cell>;

fn player(skill: i64) -> impl Fn(&Position, u32, &mut Solver) -> Option<Cell> {
    let bot = Bot::Skill(Skill::new(skill).unwrap());
    move |position, seed, solver| bot.choose(position, Some(seed), solver)
}

/// Where it neither wins nor blocks it plays as `medium` would if it saw no threat.
fn fallible(position: &Position, seed: u32, _: &mut Solver) -> Option<Cell> {
    let (turn, board) = (position.turn()?, position.board());
    let mut rng = Rng::seed_from_u64(u64::from(seed) << 8 | board.taken().len() as u64);
    let seen = [(turn, 95), (turn.opponent(), 85)]
        .into_iter()
        .filter(|&(_, percent)| rng.random_ratio(percent, 100));
    let urgent: Vec<_> = seen.map(|(side, _)| immediate_wins(position, side)).collect();
    let building = [2, 3]
        .into_iter()
        .flat_map(|marks| [(turn, marks), (turn.opponent(), marks)])
        .map(|(side, marks)| {
            let open = position
                .rules()
                .lines()
                .iter()
                .filter(|&&line| (line & board.cells_of(side.opponent())).is_empty());
            open.map(|&line| line - board.taken())
                .filter(|lacking| lacking.len() == marks)
                .collect()
        });
    let cells = urgent.into_iter().chain(building).find(|cells| !cells.is_empty());
    cells.unwrap_or(position.legal_moves()).iter().choose(&mut rng)
}

/// The percentage of the points that `own` takes, opening every other game, and its uncertainty.
fn score(rules: Rules, games: u32, solver: &mut Solver, own: Player, other: Player) -> (f64, f64) {
    let play = |seed: u32| {
        let mut position =
            Position::empty(rules, if seed.is_multiple_of(2) { Mark::X } else { Mark::O });
        while let Some(turn) = position.turn() {
            let player = if turn == Mark::X { own } else { other };
            position = position.play(player(&position, seed, solver).unwrap()).unwrap();
        }
        position.winner().map_or(50.0, |winner| if winner == Mark::X { 100.0 } else { 0.0 })
    };
    let (points, count): (Vec<f64>, f64) =
        ((FIRST_SEED..FIRST_SEED + games).map(play).collect(), games.into());
    let mean = points.iter().sum::<f64>() / count;
    let variance = points.iter().map(|points| (points - mean).powi(2)).sum::<f64>() / count;
    (mean, 2.0 * (variance / count).sqrt())
}
