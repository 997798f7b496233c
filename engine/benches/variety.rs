//! Whether `hard` can be beaten by rote, and what its variety costs. An argument picks `openings`,
//! `rote` or `cost`, and `GAMES` shortens the last.

use std::{collections::HashSet, process::ExitCode, time::Instant};

use test_support::{
    positions::preset,
    report::{Report, Target::*, is_wanted},
};
use tictactoe_engine::{Bot, Game, Level, Mark, Preset, Skill, Solver};
use trainer::opening;

const HARD: Bot = Bot::Level(Level::Hard);

fn skill(skill: i64) -> Bot {
    Bot::Skill(Skill::new(skill).unwrap())
}

/// `players` are X and O, each with its seed.
fn play(mut game: Game, players: [(Bot, u32); 2], most_moves: usize) -> Game {
    let mut solver = Solver::for_look_ups();
    while let Some(turn) = game.position().turn().filter(|_| game.moves().len() < most_moves) {
        let (bot, seed) = players[usize::from(turn == Mark::O)];
        game = game.play(bot.choose(game.position(), Some(seed), &mut solver).unwrap()).unwrap();
    }
    game
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let unsolved = Preset::ALL.iter().filter(|preset| !preset.rules.is_solved());
    for &Preset { name, rules, .. } in unsolved.filter(|_| is_wanted("openings")) {
        let classic = ("classic", (Bot::Level(Level::Classic), 0));
        let middling = ("skill 6", (skill(6), 1));
        for (name_of_bot, bot, (name_of_opponent, opponent)) in
            [("hard", HARD, classic), ("hard", HARD, middling), ("skill 9", skill(9), classic)]
        {
            let different = |first| {
                let start = |seed| play(Game::new(rules, first), [(bot, seed), opponent], 10);
                (0..50).map(start).collect::<HashSet<_>>().len()
            };
            let measure = format!(
                "{name}, {name_of_bot} against {name_of_opponent}: different first ten moves of 50"
            );
            let fewest = different(Mark::X).min(different(Mark::O)) as f64;
            if opponent == classic.1 || ["9x9", "15x15"].contains(&name) {
                report.check(&measure, fewest, AtLeast(40.0));
            } else {
                println!("{measure}: {fewest}");
            }
        }
    }
    if is_wanted("rote") {
        let games = (1..)
            .map(|seed| play(Game::new(preset("15x15"), Mark::X), [(HARD, 0), (HARD, seed)], 40));
        let wins = games.filter(|game| game.position().winner() == Some(Mark::X));
        let most =
            wins.take(4).map(|win| (100..150).filter(|&seed| replays(&win, seed)).count()).max();
        report.check(
            "seeds of 50 for which a recorded win replays, worst of 4",
            most.unwrap() as f64,
            AtMost(2.0),
        );
    }
    for name in ["15x15", "ultimate"].into_iter().filter(|_| is_wanted("cost")) {
        let (began, mut moves, mut points) = (Instant::now(), 0, 0.0);
        let games = std::env::var("GAMES").map_or(400, |games| games.parse().unwrap());
        for nth in 0..games {
            // Seed 0 has no variety.
            let (mut players, varied) = ([(HARD, 0); 2], [Mark::X, Mark::O][nth % 2]);
            players[nth % 2].1 = nth as u32 + 1;
            let end = play(opening(preset(name), (1 << 31) + nth as u64 / 2), players, usize::MAX);
            points += end.position().winner().map_or(0.5, |winner| f64::from(winner == varied));
            moves += end.moves().len() as u32;
        }
        println!("{name}: {:.0?} a move", began.elapsed() / moves);
        report.check(
            &format!("{name}: % of the points with variety against none"),
            100.0 * points / games as f64,
            AtLeast(47.0),
        );
    }
    report.finish()
}

/// Whether X's moves of `win` are all legal against `hard` with this `seed`, and win again.
fn replays(win: &Game, seed: u32) -> bool {
    let again = win.moves().iter().step_by(2).try_fold(win.truncated(0), |game, &cell| {
        let game = game.play(cell).ok()?;
        Some(play(game, [(HARD, seed); 2], game.moves().len() + 1))
    });
    again.is_some_and(|game| game.position().winner() == Some(Mark::X))
}
