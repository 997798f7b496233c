//! How good ranked moves and reports are. An argument picks `effort`, `planted`, `lost`, `truth`,
//! `proofs`, `cost`, `large` or `deadline`. `GAMES` shortens the first five, and `PRESET` picks one game
//! for the first four.

mod truth;

use std::{hint::black_box, process::ExitCode, time::Instant};

use rand::{SeedableRng, seq::IteratorRandom};
use test_support::{
    players::played_out,
    positions::{Rng, game, openings, preset},
    report::{DEADLINE_SECONDS, Report, Target::*, is_wanted, percentile},
};
use tictactoe_engine::{
    Cell, Game, Level, Mark, Outcome, Position, Preset, Rules, Solver,
    question::{ExplanationQuestion, Limits, Question},
};
use trainer::opening;

/// Tuning uses seeds below this.
const FIRST_SEED: u32 = 1 << 31;

fn main() -> ExitCode {
    let mut report = Report::default();
    let games = std::env::var("GAMES").map_or(100, |games| games.parse().unwrap());
    let percent = |results: &mut dyn Iterator<Item = f64>| {
        100.0 * results.take(games).sum::<f64>() / games as f64
    };
    let is_picked = |name: &str| std::env::var("PRESET").ok().is_none_or(|picked| picked == name);
    // For each game, the guard and the goal of more effort.
    for (name, guard, goal) in [("15x15", 66.0, 70.0), ("ultimate", 48.0, 60.0)] {
        let (rules, seeds) = (preset(name), || FIRST_SEED..);
        if is_wanted("effort") && is_picked(name) {
            let points = percent(&mut seeds().map(|seed| more_effort(rules, seed)));
            report.check_towards(
                &format!("{name}: % of the points, effort 10 against 1"),
                points,
                AtLeast(guard),
                goal,
            );
        }
        if is_wanted("planted") && is_picked(name) {
            let found =
                percent(&mut seeds().filter_map(|seed| finds_planted(rules, seed)).map(f64::from));
            report.check(&format!("{name}: % of planted losing moves found"), found, AtLeast(95.0));
        }
    }
    // For each game, the guards of deciding moves that hold and of games that are gradual.
    for (name, held, gradual) in
        [("15x15", 48.0, 32.0), ("caro", 61.0, 17.0), ("ultimate", 55.0, 54.0)]
    {
        if is_wanted("truth") && is_picked(name) {
            truth::slips(name, games, &mut report);
        }
        if is_wanted("lost") && is_picked(name) {
            let lost = lost_games(name, games);
            let measure = format!("{name}: % of clear deciding moves that hold at effort 10");
            report.check_towards(&measure, lost.percent_held, AtLeast(held), 90.0);
            let measure = format!("{name}: % of lost games that are gradual");
            report.check_towards(&measure, lost.percent_gradual, AtMost(gradual), 40.0);
        }
    }
    if is_wanted("proofs") {
        report.check(
            "15x15: % of effort 10's wins that effort 1 proves",
            shallow_proofs(games as u32 / 4),
            AtLeast(90.0),
        );
    }
    for name in ["3x3", "5x5"].into_iter().filter(|_| is_wanted("cost")) {
        report.check(
            &format!("{name}: an explanation, in analyses"),
            cost_of_explanations(preset(name)),
            AtMost(2.0),
        );
    }
    if is_wanted("large") {
        large_boards(&mut report);
    }
    if is_wanted("deadline") {
        dearest_questions(&mut report);
    }
    report.finish()
}

fn play_on(mut game: Game, mut choose: impl FnMut(&Game) -> Option<Cell>) -> Game {
    while let Some(cell) = choose(&game) {
        game = game.play(cell).unwrap();
    }
    game
}

fn hard(game: &Game, seed: u32) -> Option<Cell> {
    Level::Hard.choose(game.position(), Some(seed), &mut Solver::for_look_ups())
}

/// The points that `mark` can expect.
fn chance(position: &Position, mark: Mark, effort: u8) -> f64 {
    match Solver::for_look_ups().rank(position, 1, effort) {
        Some(evaluation) if position.turn() == Some(mark) => evaluation.score,
        Some(evaluation) => 1.0 - evaluation.score,
        None => position.winner().map_or(0.5, |winner| f64::from(winner == mark)),
    }
}

fn side(seed: u32) -> Mark {
    [Mark::X, Mark::O][seed as usize % 2]
}

fn more_effort(rules: Rules, seed: u32) -> f64 {
    let end = play_on(opening(rules, (FIRST_SEED + (seed - FIRST_SEED) / 2).into()), |game| {
        let effort = if game.position().turn() == Some(side(seed)) { 10 } else { 1 };
        Some(Solver::for_look_ups().rank(game.position(), 1, effort)?.line[0])
    });
    chance(end.position(), side(seed), 1)
}

/// `None` unless the game is level at the chosen move, and one that loses can be planted there.
fn finds_planted(rules: Rules, seed: u32) -> Option<bool> {
    let start = opening(rules, seed.into());
    let length =
        start.moves().len() + seed as usize % 12 + if rules == preset("ultimate") { 30 } else { 0 };
    let level = play_on(start, |game| hard(game, seed).filter(|_| game.moves().len() < length));
    let loser = level.position().turn()?;
    (0.35..0.65).contains(&chance(level.position(), loser, 1)).then_some(())?;
    let cells =
        level.position().legal_moves().iter().sample(&mut Rng::seed_from_u64(seed.into()), 6);
    let mut tries = cells.into_iter().map(|cell| level.play(cell).unwrap());
    let planted = tries.find(|game| chance(game.position(), loser, 1) < 0.05)?;
    let end = play_on(planted, |game| hard(game, seed));
    (end.position().winner() == Some(loser.opponent())).then_some(())?;
    Some(Solver::for_look_ups().report(&end).deciding_move == Some(length + 1))
}

struct LostGames {
    percent_held: f64,
    percent_gradual: f64,
}

/// Games that the skills from 3 to 7 lose to `hard`.
fn lost_games(name: &str, games: usize) -> LostGames {
    let solver = &mut Solver::for_look_ups();
    let (mut lost, mut gradual, mut decided, mut held) = (0, 0, 0, 0);
    for seed in FIRST_SEED.. {
        let loser = side(seed);
        let skill = 3 + i64::from(seed % 5);
        let end = played_out(
            preset(name),
            if loser == Mark::X { [skill, 10] } else { [10, skill] },
            seed,
            solver,
        );
        if end.position().winner() != Some(loser.opponent()) {
            continue;
        }
        lost += 1;
        let story = solver.report(&end);
        gradual += usize::from(story.gradual);
        if let Some(number) = story.deciding_move {
            decided += 1;
            held += usize::from(!story.gradual && holds(&end, number, loser));
        }
        if lost == games {
            break;
        }
    }
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    LostGames {
        percent_held: percent(held, decided - gradual),
        percent_gradual: percent(gradual, lost),
    }
}

/// Whether at effort 10 the `loser` has a fair chance before the move of this `number`, and none from
/// there to the first proof of its loss.
fn holds(end: &Game, number: usize, loser: Mark) -> bool {
    let chance = |length: usize| chance(end.truncated(length).position(), loser, 10);
    let mut later = (number..end.moves().len()).map(chance).take_while(|&chance| chance > 0.0);
    chance(number - 1) >= 0.2 && later.all(|chance| chance < 0.2)
}

/// In games of the skills from 4 to 7. Effort 10 is asked only where effort 1 leaves the mover ahead.
fn shallow_proofs(games: u32) -> f64 {
    let solver = &mut Solver::for_look_ups();
    let (mut shallow, mut deep_only) = (0.0, 0.0);
    for seed in FIRST_SEED..FIRST_SEED + games {
        let game = played_out(preset("15x15"), [4 + i64::from(seed % 4); 2], seed, solver);
        for length in 4..game.moves().len() {
            let position = *game.truncated(length).position();
            let first = solver.rank(&position, 1, 1).unwrap();
            if first.outcome > Some(Outcome::Draw) {
                shallow += 1.0;
            } else if first.score > 0.5
                && solver.rank(&position, 1, 10).unwrap().outcome > Some(Outcome::Draw)
            {
                deep_only += 1.0;
            }
        }
    }
    100.0 * shallow / (shallow + deep_only)
}

/// The time to explain each move of some games, against that to analyse the position before it.
fn cost_of_explanations(rules: Rules) -> f64 {
    let solver = &mut Solver::new();
    let games: Vec<Game> = (FIRST_SEED..FIRST_SEED + 100)
        .map(|seed| played_out(rules, [3, 4], seed, solver))
        .collect();
    let moves: Vec<(Position, Game)> = games
        .iter()
        .flat_map(|game| {
            (0..game.moves().len())
                .map(|length| (*game.truncated(length).position(), game.truncated(length + 1)))
        })
        .collect();
    let seconds = |work: &dyn Fn(&mut Solver, &(Position, Game))| {
        let solver = &mut Solver::new();
        let began = Instant::now();
        moves.iter().for_each(|played| work(solver, played));
        began.elapsed().as_secs_f64()
    };
    let explaining = || seconds(&|solver, (_, game)| drop(black_box(solver.explain(game))));
    let analysing = || seconds(&|solver, (before, _)| drop(black_box(solver.analyse(before))));
    percentile((0..5).map(|_| explaining() / analysing()), 50)
}

/// The same openings on 15×15 and in the middle of 20×20, and a report on a full board.
fn large_boards(report: &mut Report) {
    let mut seconds = [0.0; 2];
    for opening in openings() {
        let place = |index: usize| ((index / 15 + 2) * 20 + index % 15 + 3) as i64;
        let shifted = game(preset("20x20"), opening.moves().iter().map(|cell| place(cell.index())));
        for (total, start) in seconds.iter_mut().zip([opening, shifted]) {
            let began = Instant::now();
            black_box(hard(&start, 1));
            *total += began.elapsed().as_secs_f64();
        }
    }
    report.check(
        "a move of hard on 20×20, in moves on 15×15",
        seconds[1] / seconds[0],
        AtMost(1.3),
    );

    // No line of five: each row repeats XXOO, two cells on from the row above.
    let marks =
        |side| (0..400).filter(move |at| (at % 20 / 2 + at / 20) % 2 == side).map(|at| at + 1);
    let full = game(preset("20x20"), marks(0).zip(marks(1)).flat_map(|(x, o)| [x, o]));
    let began = Instant::now();
    black_box(Solver::for_look_ups().report(&full));
    report.check(
        "a report of 400 moves, in default deadlines",
        began.elapsed().as_secs_f64() / DEADLINE_SECONDS,
        AtMost(0.5),
    );
}

/// At the most effort that the server offers by default, early and late in two games of each preset.
fn dearest_questions(report: &mut Report) {
    // The lesser of two tries leaves out what else the machine does.
    let deadlines = |ask: &dyn Fn(&mut Solver)| {
        let once = || {
            let began = Instant::now();
            ask(&mut Solver::for_look_ups());
            began.elapsed().as_secs_f64() / DEADLINE_SECONDS
        };
        once().min(once())
    };
    for Preset { name, rules, .. } in Preset::ALL.iter().filter(|preset| !preset.rules.is_solved())
    {
        let mut longest = [0.0_f64; 3];
        for seed in FIRST_SEED..FIRST_SEED + 2 {
            let whole = played_out(*rules, [8, 8], seed, &mut Solver::for_look_ups());
            for length in [2, 8, whole.moves().len() / 2] {
                let game = whole.truncated(length);
                let explanation = ExplanationQuestion { game, effort: 10 };
                let times = [
                    deadlines(&|solver| drop(black_box(solver.rank(game.position(), 10, 10)))),
                    deadlines(&|solver| drop(black_box(explanation.answer(solver, Limits::NONE)))),
                    deadlines(&|solver| drop(black_box(solver.report(&game)))),
                ];
                longest = [0, 1, 2].map(|kind| longest[kind].max(times[kind]));
            }
        }
        for (kind, time) in ["evaluation", "explanation", "report"].into_iter().zip(longest) {
            report.check(
                &format!("{name}: the longest {kind}, in default deadlines"),
                time,
                AtMost(0.67),
            );
        }
    }
}
