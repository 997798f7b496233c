//! How good ranked moves, reports and puzzles are. An argument picks `effort`, `planted`, `lost`,
//! `puzzles` or `sound`, and `GAMES` shortens the first three.

use std::{collections::HashSet, process::ExitCode, time::Instant};

use rand::{SeedableRng, seq::IteratorRandom};
use test_support::{
    positions::{Rng, game, openings, preset},
    puzzles::assert_sound,
    report::{Report, Target::*, is_wanted, percentile},
};
use tictactoe_engine::{Bot, Cell, Game, Level, Mark, Position, Preset, Rules, Skill, Solver};
use trainer::opening;

/// Tuning uses seeds below this.
const FIRST_SEED: u32 = 1 << 31;

fn main() -> ExitCode {
    let mut report = Report::default();
    let games = std::env::var("GAMES").map_or(100, |games| games.parse().unwrap());
    let percent = |results: &mut dyn Iterator<Item = f64>| {
        100.0 * results.take(games).sum::<f64>() / games as f64
    };
    // For each game, the guard and the goal of more effort, and the guard of deciding moves.
    for (name, [guard, goal], holding) in
        [("15x15", [66.0, 70.0], 62.0), ("ultimate", [48.0, 60.0], 42.0)]
    {
        let (rules, seeds) = (preset(name), || FIRST_SEED..);
        if is_wanted("effort") {
            let points = percent(&mut seeds().map(|seed| more_effort(rules, seed)));
            report.check_towards(
                &format!("{name}: % of the points, effort 10 against 1"),
                points,
                AtLeast(guard),
                goal,
            );
        }
        if is_wanted("planted") {
            let found =
                percent(&mut seeds().filter_map(|seed| finds_planted(rules, seed)).map(f64::from));
            report.check(&format!("{name}: % of planted losing moves found"), found, AtLeast(95.0));
        }
        if is_wanted("lost") {
            let held = percent(
                &mut seeds().filter_map(|seed| deciding_move_holds(rules, seed)).map(f64::from),
            );
            report.check_towards(
                &format!("{name}: % of deciding moves that hold at effort 10"),
                held,
                AtLeast(holding),
                90.0,
            );
        }
    }
    if is_wanted("puzzles") {
        puzzles(&mut report);
    }
    for preset in Preset::ALL.iter().filter(|_| is_wanted("sound")) {
        let (lengths, seeds) = match preset.rules.cells().len() {
            ..=25 => (2..=4, 5),
            26..=100 => (2..=3, 5),
            _ => (2..=3, 1),
        };
        for (win_in, seed) in lengths.flat_map(|win_in| (0..seeds).map(move |seed| (win_in, seed)))
        {
            let puzzle = Solver::new().puzzle(preset.rules, win_in, seed);
            puzzle.iter().for_each(|puzzle| assert_sound(puzzle, win_in.into()));
        }
        println!("    ok  {}: puzzles are sound by a naive search", preset.name);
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

/// `None` unless the skill loses. A game with no deciding move must be lost from the start.
fn deciding_move_holds(rules: Rules, seed: u32) -> Option<bool> {
    let (loser, skill) = (side(seed), Bot::Skill(Skill::new(3 + i64::from(seed % 5)).unwrap()));
    let end = play_on(Game::new(rules, Mark::X), |game| match game.position().turn()? == loser {
        true => skill.choose(game.position(), Some(seed), &mut Solver::for_look_ups()),
        false => hard(game, seed),
    });
    (end.position().winner() == Some(loser.opponent())).then_some(())?;
    let is_fair = |length: usize| {
        let moves = end.moves()[..length].iter().map(|cell| cell.number().into());
        chance(game(rules, moves).position(), loser, 10) >= 0.2
    };
    let deciding = Solver::for_look_ups().report(&end).deciding_move;
    let after = deciding.unwrap_or(usize::from(loser == Mark::O));
    Some(
        deciding.is_none_or(|number| is_fair(number - 1))
            && !(after..end.moves().len()).any(is_fair),
    )
}

fn puzzles(report: &mut Report) {
    let began = Instant::now();
    let moves = openings().iter().take(20).filter_map(|game| hard(game, 1)).count();
    let hard_move = began.elapsed() / moves as u32;
    println!("A move of hard takes {hard_move:.0?}");
    for (&Preset { name, rules, .. }, win_in) in
        Preset::ALL.iter().flat_map(|preset| [(preset, 2), (preset, 3)])
    {
        let (mut times, mut boards, mut blocks, mut found) = (Vec::new(), HashSet::new(), 0, 0);
        for seed in 20270101..20270101 + 365 {
            let began = Instant::now();
            let puzzle = Solver::for_look_ups().puzzle(rules, win_in, seed);
            times.push(began.elapsed().div_duration_f64(hard_move));
            let Ok(puzzle) = puzzle else {
                if times.len() == 5 && found == 0 { break } else { continue }
            };
            let position = puzzle.game.position();
            blocks += usize::from(is_forced(position));
            boards.insert(up_to_symmetry(position));
            found += 1;
        }
        let label = format!("{name}, win in {win_in}");
        if found == 0 {
            println!("        {label}: no such puzzles");
            continue;
        }
        println!(
            "        {label}: {} differ, and {blocks} begin with a forced block",
            boards.len()
        );
        report.check(
            &format!("{label}: seeds of 365 with a puzzle"),
            f64::from(found),
            AtLeast(365.0),
        );
        report.check(
            &format!("{label}: median time, in moves of hard"),
            percentile(times, 50),
            AtMost(3.0),
        );
        if rules.cells().len() >= 25 {
            report.check(
                &format!("{label}: % that differ"),
                boards.len() as f64 / 3.65,
                AtLeast(95.0),
            );
        }
    }
}

/// Whether all moves but one let the opponent win at once.
fn is_forced(position: &Position) -> bool {
    let ends = |at: &Position| {
        at.legal_moves().iter().map(|cell| at.play(cell).unwrap()).collect::<Vec<_>>()
    };
    let is_safe = |after: &&Position| ends(after).iter().all(|end| end.winner() != after.turn());
    ends(position).iter().filter(is_safe).count() == 1
}

/// The least of the board's images. Every preset is square.
fn up_to_symmetry(position: &Position) -> Vec<u8> {
    let marks: Vec<u8> = position
        .board()
        .marks()
        .map(|mark| mark.map_or(0, |mark| 1 + u8::from(Some(mark) == position.turn())))
        .collect();
    let side = marks.len().isqrt();
    let image = |symmetry: usize| {
        let source = |at: usize| {
            let flip = |place: usize, bit: usize| {
                if symmetry & bit == 0 { place } else { side - 1 - place }
            };
            let (row, col) = (flip(at / side, 1), flip(at % side, 2));
            marks[if symmetry & 4 == 0 { row * side + col } else { col * side + row }]
        };
        (0..marks.len()).map(source).collect()
    };
    (0..8).map(image).min().unwrap()
}
