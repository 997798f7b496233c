//! The solver on the boards that cost it most. Each figure starts from a cold table.
//!
//! The argument `short` runs only the sweep of the short searches.

mod textbook;

use std::{hint::black_box, process::ExitCode, time::Instant};

use rand::{RngExt, SeedableRng};
use test_support::{
    positions::{Rng, immediate_wins, preset, random_game, rules, solved, solved_beyond_6x6},
    report::{Report, Target::*, is_wanted, percentile},
};
use textbook::Textbook;
use tictactoe_engine::{
    Bot, Game, Level, Mark, Position, Rules, Shape, Solver, Variant,
    question::{self, MoveQuestion, Question},
};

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

/// A third of the server's default deadline.
const LONGEST_MILLIS: f64 = 1000.0;

fn main() -> ExitCode {
    let mut report = Report::default();
    short_searches(&mut report);
    if !is_wanted("long") {
        return report.finish();
    }
    random_positions(preset("5x5"), &mut report);
    against_the_textbook(preset("5x5"), &mut report);
    for height in [5, 6] {
        past_the_book(rules(6, height, 4, Variant::Standard), &mut report);
    }
    for length in [3, 4] {
        misere(rules(4, 4, length, Variant::Misere), &mut report);
    }
    let keeps = |case: &&test_support::positions::Solved| {
        let cell = Level::Hard.choose(&case.position, Some(0), &mut Solver::new()).unwrap();
        case.outcomes[cell.index()].unwrap().score()
            == case.outcomes.iter().max().unwrap().unwrap().score()
    };
    let beyond = solved_beyond_6x6();
    let kept = 100.0 * beyond.iter().filter(keeps).count() as f64 / beyond.len() as f64;
    report.check("% of exact results that hard keeps on 7×7 and 8×8", kept, AtLeast(97.0));
    for name in ["5x5", "6x6"] {
        let review = |game: &Game| cost(Solver::new(), |solver| solver.review(game));
        let hard = |game: &Game| {
            cost(Solver::new(), |solver| Level::Hard.choose(game.position(), Some(0), solver))
        };
        for (what, millis) in [
            ("review", costliest(preset(name), review)),
            ("hard move", costliest(preset(name), hard)),
        ] {
            report.check(
                &format!("{name}: ms for the costliest {what} found"),
                millis,
                AtMost(LONGEST_MILLIS),
            );
        }
    }
    report.finish()
}

/// On every solved game: all first and second moves of `hard`, and its move in 30 random positions
/// for each count of marks. What the server takes for a short search must be one.
fn short_searches(report: &mut Report) {
    let (mut rng, mut worst) = (Rng::seed_from_u64(1), 0.0_f64);
    let shapes =
        (3..=6).flat_map(|width| (3..=width).filter_map(move |height| Shape::new(width, height)));
    let games = shapes.flat_map(|shape| (3..=6).map(move |length| (shape, Some(length)))).flat_map(
        |(shape, length)| {
            Variant::ALL
                .iter()
                .filter_map(move |&variant| Rules::custom(shape, length, variant).ok())
        },
    );
    for rules in games.filter(|rules| rules.is_solved()) {
        let start = Position::empty(rules, Mark::X);
        let second = start.legal_moves().iter().map(|cell| start.play(cell).unwrap());
        let later = (60..30 * (rules.cells().len() / 2).min(12))
            .map(|nth| *random_game(rules, nth / 30, &mut rng).position());
        let moves = [start]
            .into_iter()
            .chain(second)
            .chain(later)
            .map(|at| MoveQuestion::new(at, Bot::Level(Level::Hard), Some(0)));
        let short = moves.filter(|choice| choice.cost() == question::Cost::Search);
        let nodes = short
            .map(|choice| {
                cost(Solver::new(), |solver| choice.answer(solver, question::Limits::NONE)).nodes
            })
            .fold(0.0, f64::max);
        if nodes > 100_000.0 {
            println!(
                "{} {}, lines of {}: {nodes} nodes",
                rules.variant(),
                rules.shape(),
                rules.win_length()
            );
        }
        worst = worst.max(nodes);
    }
    report.check("nodes of the longest short search", worst, AtMost(500_000.0));
}

/// 250 positions for each of the eight counts of marks whose analysis is not in the book.
fn past_the_book(rules: Rules, report: &mut Report) {
    let (mut rng, mut costs) = (Rng::seed_from_u64(1), Vec::new());
    let is_quiet = |game: &Game| {
        [Mark::X, Mark::O].iter().all(|&side| immediate_wins(game.position(), side).is_empty())
    };
    for marks in 5..=12 {
        let games = std::iter::repeat_with(|| random_game(rules, marks, &mut rng)).filter(is_quiet);
        costs.extend(
            games
                .take(250)
                .map(|game| cost(Solver::new(), |solver| solver.analyse(game.position()))),
        );
    }
    let [median, p99, worst] =
        [50, 99, 100].map(|at| percentile(costs.iter().map(|cost| cost.nodes), at));
    let slowest = percentile(costs.iter().map(|cost| cost.millis), 100);
    println!("{}: median {median} nodes, slowest {slowest:.0} ms", rules.shape());
    report.check(&format!("{}: nodes, p99", rules.shape()), p99, AtMost(300_000.0));
    report.check(&format!("{}: nodes, worst", rules.shape()), worst, AtMost(3_000_000.0));
}

/// Every position of up to two marks, and 100 random ones for each count up to seven.
fn misere(rules: Rules, report: &mut Report) {
    let mut rng = Rng::seed_from_u64(1);
    let after = |at: Position| at.legal_moves().iter().map(move |cell| at.play(cell).unwrap());
    let start = Position::empty(rules, Mark::X);
    let early = [start].into_iter().chain(after(start)).chain(after(start).flat_map(after));
    let later = (300..800).map(|nth| *random_game(rules, nth / 100, &mut rng).position());
    let nodes =
        early.chain(later).map(|at| cost(Solver::new(), |solver| solver.analyse(&at)).nodes);
    report.check(
        &format!("4×4 misère, lines of {}: nodes, worst", rules.win_length()),
        percentile(nodes, 100),
        AtMost(500_000.0),
    );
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
fn costliest(rules: Rules, cost_of: impl Fn(&Game) -> Cost) -> f64 {
    let mut rng = Rng::seed_from_u64(2);
    let mut climb = |_| {
        let mut top = (random_game(rules, 7, &mut rng), Cost::default());
        for _ in 0..if rules.size() > 5 { 150 } else { 500 } {
            let mut cells: Vec<i64> =
                top.0.moves().iter().map(|cell| cell.number().into()).collect();
            let at = rng.random_range(0..=cells.len());
            // Cell 0 is refused below, which drops the move.
            cells.splice(
                at..(at + 1).min(cells.len()),
                [rng.random_range(0..=rules.cells().len() as i64)],
            );
            let game = cells
                .iter()
                .fold(top.0.truncated(0), |game, &cell| game.play(cell).unwrap_or(game));
            let cost = cost_of(&game);
            if cost.nodes >= top.1.nodes {
                top = (game, cost);
            }
        }
        top
    };
    let (game, Cost { nodes, millis }) =
        (0..6).map(&mut climb).max_by(|a, b| a.1.nodes.total_cmp(&b.1.nodes)).unwrap();
    println!("Game {}: {nodes} nodes", game.id());
    millis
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
