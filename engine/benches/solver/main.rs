//! The solver on 5×5 with four in a row. Each figure starts from a cold table.

mod textbook;

use std::{hint::black_box, process::ExitCode, time::Instant};

use rand::{RngExt, SeedableRng};
use test_support::{
    positions::{Rng, random_game, solved},
    report::{Report, Target::*, percentile},
};
use textbook::Textbook;
use tictactoe_engine::{Game, Level, Rules, Solver};

#[derive(Clone, Copy, Default)]
struct Cost {
    nodes: f64,
    millis: f64,
}

fn cost<T>(mut solver: Solver, work: impl FnOnce(&mut Solver) -> T) -> Cost {
    let began = Instant::now();
    black_box(work(&mut solver));
    Cost { millis: began.elapsed().as_secs_f64() * 1e3, nodes: solver.nodes() as f64 }
}

fn main() -> ExitCode {
    let (rules, mut report) = (Rules::new(5, Some(4)).unwrap(), Report::default());
    random_positions(rules, &mut report);
    let review = |game: &Game| cost(Solver::new(), |solver| solver.review(game));
    costliest("review", rules, review);
    let hard = |game: &Game| {
        cost(Solver::new(), |solver| Level::Hard.choose(game.position(), Some(0), solver))
    };
    costliest("hard move", rules, hard);
    against_the_textbook(rules, &mut report);
    report.finish()
}

fn random_positions(rules: Rules, report: &mut Report) {
    println!("Full analysis of 1,000 random positions for each number of marks");
    println!("marks  median nodes  p99 nodes  worst nodes  median ms  worst ms");
    let (mut rng, mut all) = (Rng::seed_from_u64(1), Vec::new());
    for marks in 0..=9 {
        let games = (0..1000).map(|_| random_game(rules, marks, &mut rng));
        let costs: Vec<Cost> =
            games.map(|game| cost(Solver::new(), |s| s.analyse(game.position()))).collect();
        let [median, p99, worst] =
            [50, 99, 100].map(|at| percentile(costs.iter().map(|c| c.nodes), at));
        let [typical, slowest] = [50, 100].map(|at| percentile(costs.iter().map(|c| c.millis), at));
        println!("{marks:5} {median:13} {p99:10} {worst:12} {typical:10.3} {slowest:9.3}");
        all.extend(costs.iter().map(|cost| cost.nodes));
    }
    report.check("nodes, p99", percentile(all.clone(), 99), AtMost(25_000.0));
    report.check("nodes, worst", percentile(all, 100), AtMost(150_000.0));
}

/// Climbs from random games, changing, adding or dropping moves while the cost rises.
fn costliest(what: &str, rules: Rules, cost_of: impl Fn(&Game) -> Cost) {
    let mut rng = Rng::seed_from_u64(2);
    let mut climb = |_| {
        let mut top = (random_game(rules, 7, &mut rng), Cost::default());
        for _ in 0..500 {
            let mut cells: Vec<i64> =
                top.0.moves().iter().map(|cell| cell.number().into()).collect();
            let at = rng.random_range(0..=cells.len());
            // Cell 0 is refused below, which drops the move.
            cells.splice(at..(at + 1).min(cells.len()), [rng.random_range(0..=25)]);
            let game = cells
                .iter()
                .fold(Game::from(*top.0.start()), |game, &cell| game.play(cell).unwrap_or(game));
            let cost = cost_of(&game);
            if cost.nodes >= top.1.nodes {
                top = (game, cost);
            }
        }
        top
    };
    let (game, Cost { nodes, millis }) =
        (0..10).map(&mut climb).max_by(|a, b| a.1.nodes.total_cmp(&b.1.nodes)).unwrap();
    println!("Costliest {what} found: {nodes} nodes, {millis:.0} ms, game {}", game.id());
}

fn against_the_textbook(rules: Rules, report: &mut Report) {
    let mut cases = solved();
    cases.retain(|case| case.position.rules() == rules);
    cases.retain(|case| (4..=9).contains(&case.position.board().taken().len()));
    let mut totals = [Cost::default(); 3];
    for case in &cases {
        let mut textbook = Textbook::new(&case.position);
        let began = Instant::now();
        assert_eq!(textbook.outcomes(&case.position), case.outcomes, "{}", case.board);
        let slow =
            Cost { millis: began.elapsed().as_secs_f64() * 1e3, nodes: textbook.nodes as f64 };
        let tuned = |solver| cost(solver, |solver| solver.analyse(&case.position));
        let costs = [slow, tuned(Solver::without_book()), tuned(Solver::new())];
        for (total, cost) in totals.iter_mut().zip(costs) {
            *total = Cost { nodes: total.nodes + cost.nodes, millis: total.millis + cost.millis };
        }
    }
    println!("The {} solved positions of 4 to 9 marks", cases.len());
    for (name, Cost { nodes, millis }) in ["textbook", "book off", "book on"].iter().zip(totals) {
        println!("{name:>8} {nodes:12} nodes {millis:10.1} ms");
    }
    let [textbook, book_off, book_on] = totals.map(|total| total.millis);
    report.check("times faster than the textbook", textbook / book_on, AtLeast(1000.0));
    report.check("times faster than the textbook, book off", textbook / book_off, AtLeast(120.0));
}
