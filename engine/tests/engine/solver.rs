use rand::SeedableRng;
use tictactoe_engine::{Game, Level, Mark, Outcome, Position, Rules, Solver, Variant, Verdict};

use crate::{
    naive::{Naive, every_classic_position},
    numbers,
    positions::{Rng, Solved, game, position, preset, random_game, rules, solved, solved_to_6x6},
};

pub fn assert_analysis(solver: &mut Solver, position: &Position, expected: &[Option<Outcome>]) {
    let mut found = vec![None; expected.len()];
    for analysed in solver.analyse(position).moves() {
        found[analysed.cell.index()] = Some(analysed.outcome);
    }
    assert_eq!(found, expected, "{:?}\n{}", position.rules(), position.board());
}

fn assert_hard_is_best(solver: &mut Solver, position: &Position, expected: &[Option<Outcome>]) {
    for seed in 0..3 {
        let cell = Level::Hard.choose(position, Some(seed), solver).unwrap();
        let best = expected.iter().max().unwrap();
        assert_eq!(expected[cell.index()], *best, "{cell} on\n{}", position.board());
    }
}

/// Analysis, `hard`, review and evaluation all agree with `case`.
pub fn assert_solved(solver: &mut Solver, Solved { position, outcomes, board }: &Solved) {
    assert_analysis(solver, position, outcomes);
    assert_hard_is_best(solver, position, outcomes);
    let (best, evaluation) = (*outcomes.iter().max().unwrap(), solver.evaluate(position).unwrap());
    assert_eq!((evaluation.outcome, outcomes[evaluation.line[0].index()]), (best, best), "{board}");
    if let Some(plies) = best.unwrap().plies() {
        let end = evaluation.line.iter().fold(*position, |at, &cell| at.play(cell).unwrap());
        assert_eq!(
            (evaluation.line.len(), end.winner().is_some()),
            (plies.into(), true),
            "{board}"
        );
        assert_eq!(end.winner() == position.turn(), evaluation.score == 1.0, "{board}");
    }
    let cell = position.legal_moves().first().unwrap();
    // A vanishing case is written as its moves, since its board does not tell all of it.
    let moves = board.chars().filter_map(|digit| digit.to_digit(10)).map(i64::from);
    let so_far = Game::try_from(*position).unwrap_or_else(|_| game(position.rules(), moves));
    let reviewed = solver.review(&so_far.play(cell).unwrap()).pop().unwrap();
    assert_eq!(
        (Some(reviewed.before), Some(reviewed.after)),
        (best, outcomes[cell.index()]),
        "{board}"
    );
    assert_eq!(reviewed.best_moves, solver.analyse(position).best_moves(), "{board}");
}

/// A quarter turn of a square.
fn turned<T: Copy>(cells: &[T]) -> Vec<T> {
    let size = cells.len().isqrt();
    (0..cells.len()).map(|index| cells[(size - 1 - index % size) * size + index / size]).collect()
}

#[test]
fn outcomes_rank_from_the_fastest_loss_to_the_fastest_win() {
    use Outcome::*;
    let ranked = [Loss { plies: 2 }, Loss { plies: 4 }, Draw, Win { plies: 3 }, Win { plies: 1 }];
    assert!(ranked.is_sorted_by(|worse, better| worse < better));
}

#[test]
fn every_three_by_three_position_agrees_with_naive_minimax() {
    let mut naive = Naive::new(Rules::CLASSIC);
    let (mut solver, mut searcher) = (Solver::new(), Solver::without_book());
    for game in every_classic_position().iter().filter(|game| game.position().turn().is_some()) {
        let opened_by_o = Game::new(Rules::CLASSIC, Mark::O);
        let swapped = game.moves().iter().fold(opened_by_o, |game, &cell| game.play(cell).unwrap());
        let expected = naive.outcomes(game.position());
        for position in [game.position(), swapped.position()] {
            assert_analysis(&mut solver, position, &expected);
            assert_analysis(&mut searcher, position, &expected);
            assert_hard_is_best(&mut solver, position, &expected);
        }
    }
}

#[test]
fn solved_positions_hold_under_rotation_and_with_the_marks_swapped() {
    let (cases, mut solver) = (solved(), Solver::new());
    assert_eq!(cases.len(), 1301);
    for case in cases {
        let win_length = case.position.rules().win_length().into();
        let (mut cells, mut expected) = (case.board.chars().collect::<Vec<_>>(), case.outcomes);
        for _ in 0..4 {
            let board = String::from_iter(&cells);
            let swapped = board.replace('X', "o").replace('O', "x");
            for (board, first) in [(board, Mark::X), (swapped, Mark::O)] {
                let position = position(&board, win_length, first);
                assert_analysis(&mut solver, &position, &expected);
                assert_hard_is_best(&mut solver, &position, &expected);
            }
            (cells, expected) = (turned(&cells), turned(&expected));
        }
    }
}

#[test]
fn solved_positions_hold_with_the_book_off() {
    let mut solver = Solver::without_book();
    for case in solved() {
        assert_analysis(&mut solver, &case.position, &case.outcomes);
    }
}

/// One table serves all boards here, as it does in the server.
#[test]
fn late_positions_of_every_board_agree_with_naive_minimax() {
    let (mut rng, mut solver) = (Rng::seed_from_u64(3), Solver::without_book());
    for round in 0..60 {
        for &rules in Rules::ALL {
            let free = if rules.win_length() == 3 { 12 } else { 10 } - round % 4;
            let game = random_game(rules, rules.cells().len().saturating_sub(free), &mut rng);
            let expected = Naive::new(rules).outcomes(game.position());
            assert_analysis(&mut solver, game.position(), &expected);
        }
    }
}

#[test]
fn verdicts_tell_a_slower_win_from_a_worse_outcome() {
    use Verdict::*;
    let verdicts = |board| -> Vec<_> {
        let analysis = Solver::new().analyse(&position(board, 3, Mark::X));
        analysis.moves().iter().map(|entry| (entry.cell.number(), entry.verdict)).collect()
    };
    assert_eq!(
        verdicts("-X--O-OXX"),
        [(3, Best), (1, Inaccuracy), (4, Inaccuracy), (6, Inaccuracy)]
    );
    assert_eq!(verdicts("XOXXOO---"), [(7, Best), (8, Blunder), (9, Blunder)]);
}

#[test]
fn a_review_finds_the_move_that_lost() {
    let start = Game::new(Rules::CLASSIC, Mark::X);
    let game = [1, 2, 5, 9, 4, 6, 7].iter().fold(start, |game, &cell| game.play(cell).unwrap());
    let review = Solver::new().review(&game);

    let blunders: Vec<_> = review.iter().filter(|step| step.verdict == Verdict::Blunder).collect();
    let [lost] = blunders[..] else { panic!("{blunders:?}") };
    assert_eq!((lost.mark, lost.cell.number()), (Mark::O, 2));
    assert_eq!((lost.before, lost.after), (Outcome::Draw, Outcome::Loss { plies: 6 }));
    assert_eq!(numbers(lost.best_moves), [5]);
    assert_eq!(review.len(), 7);
}

#[test]
fn every_shape_up_to_six_by_six_matches_its_solved_positions() {
    let (cases, mut solver) = (solved_to_6x6(), Solver::new());
    assert_eq!(cases.len(), 321);
    cases.iter().for_each(|case| assert_solved(&mut solver, case));
}

#[test]
fn late_positions_of_every_shape_agree_with_naive_minimax() {
    let (mut rng, mut solver) = (Rng::seed_from_u64(7), Solver::new());
    for (width, height) in (3..=6).flat_map(|width| (3..=6).map(move |height| (width, height))) {
        for length in (4..=width.max(height)).flat_map(|length| [length; 4]) {
            let rules = rules(width, height, length, Variant::Standard);
            let game = random_game(rules, rules.cells().len() - 8, &mut rng);
            assert_analysis(
                &mut solver,
                game.position(),
                &Naive::new(rules).outcomes(game.position()),
            );
        }
    }
}

#[test]
fn a_lost_hard_still_blocks_an_open_three() {
    let (lost, mut solver) = (game(preset("5x5"), [7, 1, 8, 25, 9]), Solver::new());
    for seed in 0..200 {
        let cell = Level::Hard.choose(lost.position(), Some(seed), &mut solver).unwrap();
        assert!([6, 10].contains(&cell.number()), "{cell}");
    }
}

#[test]
fn an_unsolved_game_gets_no_analysis_and_costs_no_search() {
    let (game, mut solver) = (game(preset("9x9"), [41]), Solver::new());
    assert!(solver.try_analyse(game.position()).is_err() && solver.try_review(&game).is_err());
    assert_eq!(solver.nodes(), 0);
}

#[test]
fn no_first_or_second_move_on_six_by_four_is_a_long_search() {
    for (width, height) in [(6, 4), (4, 6)] {
        for length in 3..=6 {
            let start = Position::empty(rules(width, height, length, Variant::Standard), Mark::X);
            let second = start.legal_moves().iter().map(|cell| start.play(cell).unwrap());
            for position in second.chain([start]) {
                let mut solver = Solver::new();
                Level::Hard.choose(&position, Some(0), &mut solver).unwrap();
                assert!(solver.nodes() < 500_000, "{} nodes\n{}", solver.nodes(), position.board());
            }
        }
    }
}

#[test]
fn a_review_or_a_report_costs_what_its_dearest_position_does() {
    use tictactoe_engine::question::{Cost, Question, ReportQuestion, ReviewQuestion};

    let misere = game(crate::positions::rules(4, 4, 4, tictactoe_engine::Variant::Misere), 1..=8);
    let review = ReviewQuestion(misere);
    assert_eq!((review.cost(), review.effort()), (Cost::LongSearch, 4));
    assert_eq!(ReportQuestion::new(misere).cost(), Cost::LongSearch);
}
