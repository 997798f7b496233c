//! How fair the bots' swap2 is, in exactly five. `GAMES` can shorten the match, and `PRESET` names
//! another game.

use std::{collections::HashSet, env, process::ExitCode, time::Instant};

use test_support::{
    players::by_swap2,
    positions::preset,
    report::{
        Report,
        Target::{AtLeast, AtMost},
        is_wanted,
    },
};
use tictactoe_engine::{
    Bot, Game, Level, Mark, Position, Rules, Skill, Solver, Swap2Choice,
    question::{EvaluationQuestion, Limits, Question, Swap2Question},
};

const HARD: Bot = Bot::Level(Level::Hard);
/// The bots were tuned on lower seeds.
const FIRST_SEED: u32 = 1_000_000;
const GAMES: u32 = 200;

fn main() -> ExitCode {
    let mut report = Report::default();
    let rules = preset(&env::var("PRESET").unwrap_or("exact_five".into()));
    if is_wanted("openings") {
        for name in ["15x15", "exact_five", "renju"] {
            openings(name, &mut report);
        }
    }
    if is_wanted("skills") {
        skills(rules, &mut report);
    }
    if is_wanted("match") {
        against_itself(rules, &mut report);
    }
    report.finish()
}

fn opening(rules: Rules, bot: Bot, seed: u32, solver: &mut Solver) -> Position {
    let start = Position::empty(rules, Mark::X);
    let question = Swap2Question::new(start, bot, Some(seed)).unwrap();
    let stones = question.answer(solver, Limits::NONE).unwrap().stones;
    stones.into_iter().fold(start, |position, cell| position.play(cell).unwrap())
}

fn score(position: Position, effort: u8, solver: &mut Solver) -> f64 {
    EvaluationQuestion { position, top: 1, effort }.answer(solver, Limits::NONE).unwrap().score
}

fn openings(name: &str, report: &mut Report) {
    let solver = &mut Solver::new();
    let began = Instant::now();
    let seeds = FIRST_SEED..FIRST_SEED + 20;
    let offered: HashSet<_> = seeds.map(|seed| opening(preset(name), HARD, seed, solver)).collect();
    println!("{name}: {:.0} ms for an opening", began.elapsed().as_secs_f64() * 1e3 / 20.0);
    let tilts = offered.iter().map(|&position| (score(position, 5, solver) - 0.5).abs());
    let worst = tilts.fold(0.0, f64::max);
    report.check(&format!("{name}: different openings of 20"), offered.len() as f64, AtLeast(15.0));
    report.check(&format!("{name}: furthest from 0.5 at effort 5"), worst, AtMost(0.15));
}

/// What each skill gives away by the stones that it offers, and by the side that it takes.
fn skills(rules: Rules, report: &mut Report) {
    const SEEDS: u32 = 40;
    let solver = &mut Solver::new();
    let mut losses_before = [f64::MAX; 2];
    for skill in [0, 4, 7, 10] {
        let bot = Bot::Skill(Skill::new(skill).unwrap());
        let mut losses = [0.0; 2];
        for seed in FIRST_SEED..FIRST_SEED + SEEDS {
            losses[0] += (score(opening(rules, bot, seed, solver), 2, solver) - 0.5).abs();
            let given = opening(rules, Bot::Level(Level::Easy), seed, solver);
            let lead = score(given, 2, solver) - 0.5;
            let question = Swap2Question::new(given, bot, Some(seed)).unwrap();
            let taken = match question.answer(solver, Limits::NONE).unwrap().choice {
                Swap2Choice::First => -lead,
                Swap2Choice::Second => lead,
                _ => 0.0,
            };
            losses[1] += lead.abs() - taken;
        }
        let losses = losses.map(|loss| 100.0 * loss / f64::from(SEEDS));
        for (nth, deed) in ["placing", "choosing"].into_iter().enumerate() {
            let what = format!("skill {skill}: % of a point lost in {deed}");
            report.check(&what, losses[nth], AtMost(losses_before[nth].min(100.0)));
        }
        losses_before = losses;
    }
}

fn against_itself(rules: Rules, report: &mut Report) {
    let solver = &mut Solver::new();
    let games = env::var("GAMES").map_or(GAMES, |games| games.parse().unwrap());
    let mut results = [0_u32; 3];
    let mut with_five_stones = 0;
    let mut moves = 0;
    let mut seconds = 0.0;
    for seed in FIRST_SEED..FIRST_SEED + games {
        let mut game: Game = by_swap2(rules, [HARD; 2], seed, solver);
        with_five_stones += u32::from(game.moves().len() == 5);
        let began = Instant::now();
        while let Some(cell) = HARD.choose(game.position(), Some(seed), solver) {
            game = game.play(cell).unwrap();
            moves += 1;
        }
        seconds += began.elapsed().as_secs_f64();
        results[game.position().winner().map_or(1, |mark| if mark == Mark::X { 0 } else { 2 })] +=
            1;
        eprint!("\r{results:?} ");
    }
    let [won, drawn, lost] = results.map(f64::from);
    println!("\rThe player who places first: {won} won, {drawn} drawn, {lost} lost");
    println!(
        "  {:.0} ms a move; {with_five_stones} games placed two more",
        1e3 * seconds / f64::from(moves)
    );
    let percent = 100.0 * (won + drawn / 2.0) / f64::from(games);
    report.check("games", games.into(), AtLeast(GAMES.into()));
    report.check("% of the points for placing first", percent, AtLeast(40.0));
    report.check("% of the points for choosing first", 100.0 - percent, AtLeast(40.0));
}
