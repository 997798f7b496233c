//! Our strongest play against other programs, at equal mean time per move. The environment names
//! them, and `GAMES` can shorten the matches.
//!
//! An argument picks the matches whose name holds it.

mod peers;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use peers::{Gomocup, Peer, Ultimate};
use test_support::{
    positions::{game, openings, preset},
    report::{Report, Target::AtLeast, is_wanted},
};
use tictactoe_engine::{Game, Level, Mark, Solver, Thinker};

/// Neither tuning nor `make match` uses these seeds.
const FIRST_SEED: u64 = 1 << 31;

struct Match {
    name: &'static str,
    variable: &'static str,
    preset: &'static str,
    /// The most seconds for a move, as `gomocup` plays it. Without, `hard` plays.
    seconds: Option<f32>,
    games: usize,
    /// Percentages of the points.
    guard: f64,
    goal: f64,
}

const MATCHES: [Match; 8] = [
    Match {
        name: "Rapfi on 15×15",
        variable: "RAPFI",
        preset: "15x15",
        seconds: None,
        games: 200,
        guard: 76.0,
        goal: 85.0,
    },
    Match {
        name: "Rapfi on 20×20",
        variable: "RAPFI",
        preset: "20x20",
        seconds: None,
        games: 100,
        guard: 60.0,
        goal: 70.0,
    },
    Match {
        name: "Rapfi by the clock",
        variable: "RAPFI",
        preset: "15x15",
        seconds: Some(1.2),
        games: 100,
        guard: 65.0,
        goal: 72.0,
    },
    Match {
        name: "Rapfi in exact_five",
        variable: "RAPFI",
        preset: "exact_five",
        seconds: None,
        games: 100,
        guard: 70.0,
        goal: 60.0,
    },
    Match {
        name: "Rapfi in renju",
        variable: "RAPFI",
        preset: "renju",
        seconds: None,
        games: 200,
        guard: 65.0,
        goal: 65.0,
    },
    Match {
        name: "figrid in caro",
        variable: "FIGRID",
        preset: "caro",
        seconds: None,
        games: 100,
        guard: 92.0,
        goal: 85.0,
    },
    Match {
        name: "UTTT_player",
        variable: "UTTT_PLAYER",
        preset: "ultimate",
        seconds: None,
        games: 200,
        guard: 60.0,
        goal: 70.0,
    },
    Match {
        name: "crossfish",
        variable: "CROSSFISH",
        preset: "ultimate",
        seconds: None,
        games: 200,
        guard: 75.0,
        goal: 75.0,
    },
];

#[derive(Clone, Copy, Default)]
struct Thinking {
    millis: f64,
    moves: f64,
}

impl Thinking {
    fn add(&mut self, millis: f64) {
        *self = Self { millis: self.millis + millis, moves: self.moves + 1.0 };
    }

    fn mean(self) -> f64 {
        self.millis / self.moves.max(1.0)
    }
}

fn main() -> ExitCode {
    let mut report = Report::default();
    for contest in MATCHES.iter().filter(|contest| is_wanted(contest.name)) {
        match env::var_os(contest.variable).map(PathBuf::from) {
            Some(program) => contest.play(&program, &mut report),
            None => println!("NOT RUN  {}: set {} to its path", contest.name, contest.variable),
        }
    }
    report.finish()
}

impl Match {
    fn opening(&self, nth: usize) -> Game {
        let rules = preset(self.preset);
        match openings().get(nth).filter(|_| self.preset != "ultimate") {
            Some(opening) => {
                // On a larger board, the opening keeps its place around the middle.
                let side = i64::from(rules.size());
                let shift = (side - 15) / 2;
                let place = |index: i64| (index / 15 + shift) * side + index % 15 + shift + 1;
                game(rules, opening.moves().iter().map(|cell| place(cell.index() as i64)))
            }
            None => trainer::opening(rules, FIRST_SEED + nth as u64),
        }
    }

    fn play(&self, program: &Path, report: &mut Report) {
        let (mut solver, mut results, [mut ours, mut theirs]) =
            (Solver::new(), [0; 3], [Thinking::default(); 2]);
        // Rapfi never uses the last 30 ms of its allowance, and with no more it plays unthinking.
        let reserve = if self.variable == "RAPFI" { 30.0 } else { 0.0 };
        let mut allowance =
            reserve + self.seconds.map_or(70.0, |seconds| 800.0 * f64::from(seconds));
        for nth in 0..env::var("GAMES").map_or(self.games, |games| games.parse().unwrap()) {
            let (mut game, mark) = (self.opening(nth / 2), [Mark::X, Mark::O][nth % 2]);
            let peer = match self.preset {
                "ultimate" => Ultimate::start(program),
                _ => Gomocup::start(program, game.position().rules().size()),
            };
            let (mut peer, mut thinker, before): (Box<dyn Peer>, _, _) =
                (peer, Thinker::default(), theirs);
            while let Some(turn) = game.position().turn() {
                let began = Instant::now();
                let cell = match self.seconds {
                    _ if turn != mark => peer.reply(&game, allowance),
                    Some(most) => thinker
                        .choose(game.position(), &|| 1.0 - began.elapsed().as_secs_f32() / most)
                        .unwrap()
                        .into(),
                    None => Level::Hard
                        .choose(game.position(), Some(nth as u32 + 1), &mut solver)
                        .unwrap()
                        .into(),
                };
                let millis = began.elapsed().as_secs_f64() * 1e3;
                if turn == mark {
                    ours.add(millis);
                } else {
                    theirs.add(peer.own_millis().unwrap_or(millis));
                }
                game = game.play(cell).unwrap();
            }
            results[game
                .position()
                .winner()
                .map_or(1, |winner| if winner == mark { 0 } else { 2 })] += 1;
            // No opponent uses just the time that it is given, so what it is given is steered.
            let due = ours.mean();
            let lately = Thinking {
                millis: theirs.millis - before.millis,
                moves: theirs.moves - before.moves,
            };
            allowance = (allowance + (due - lately.mean()) / 3.0 + (due - theirs.mean()) / 2.0)
                .max(reserve + due / 2.0);
            eprint!("\r{results:?} {due:.0} ms against {:.0} of {allowance:.0} ", theirs.mean());
        }
        let [won, drawn, lost] = results.map(f64::from);
        println!("\r{}: {won} won, {drawn} drawn, {lost} lost", self.name);
        println!("  {:.1} ms a move against {:.1}", ours.mean(), theirs.mean());
        if self.seconds.is_none() {
            println!("  {:.0} nodes a second", solver.nodes() as f64 / ours.millis * 1e3);
        }
        report.check("games", won + drawn + lost, AtLeast(self.games as f64));
        report.check(
            "share of our time that the opponent used",
            theirs.mean() / ours.mean(),
            AtLeast(0.95),
        );
        let percent = 100.0 * (won + drawn / 2.0) / (won + drawn + lost);
        report.check_towards(
            &format!("% of the points against {}", self.name),
            percent,
            AtLeast(self.guard),
            self.goal,
        );
    }
}
