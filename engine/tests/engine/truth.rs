//! That the coach's answers agree with each other, and with the evaluation.

use test_support::players::played_out;
use tictactoe_engine::{Game, Grade, Mark, Solver};

use crate::positions::preset;

fn game(id: &str) -> Game {
    Game::from_id(id).unwrap()
}

#[test]
fn on_a_solved_game_every_question_advises_the_same_move() {
    let solver = &mut Solver::new();
    let mut advised = 0;
    for name in ["3x3", "4x4", "5x5", "misere", "vanishing"] {
        for seed in 0..8 {
            let game = played_out(preset(name), [2, 3], seed, solver);
            for (length, played) in solver.report(&game).moves.iter().enumerate() {
                let explained = solver.explain(&game.truncated(length + 1)).unwrap().played;
                assert_eq!(&explained, played);
                if played.best_move != played.cell {
                    let evaluation = solver.evaluate(game.truncated(length).position()).unwrap();
                    assert_eq!(played.best_move, evaluation.line[0], "{}", game.id());
                    advised += 1;
                }
            }
        }
    }
    assert!(advised > 100, "{advised}");
}

#[test]
fn a_move_from_a_hopeless_position_is_at_worst_an_inaccuracy() {
    let report = Solver::new().report(&game("AgX_BBtwgKCBoo-foXFzZY5ygoONjJGQfn9unpydq2-0WWFb"));
    let hopeless = report.moves.iter().filter(|played| played.score_before < 0.05);
    assert_eq!(hopeless.map(|played| played.grade).max(), Some(Grade::Inaccuracy));
}

#[test]
fn a_blunder_that_the_loser_never_recovered_from_decides() {
    let id = "AgOZAygACzRDKTM_LkQiF0UdCAcOKi9QTklLNhQ8AgZGHwwmLDVHIRg4EB4NxYkysw";
    let report = Solver::new().report(&game(id));
    assert_eq!((report.deciding_move, report.gradual), (Some(27), false));
    assert_eq!((report.moves[26].mark, report.moves[26].grade), (Mark::X, Grade::Blunder));
}
