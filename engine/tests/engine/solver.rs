use rand::SeedableRng;
use tictactoe_engine::{Game, Level, Mark, Outcome, Position, Rules, Solver, Verdict};

use crate::{
    naive::{Naive, every_classic_position},
    numbers,
    positions::{Rng, position, random_game, solved},
};

fn assert_analysis(solver: &mut Solver, position: &Position, expected: &[Option<Outcome>]) {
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
