//! That the coach's answers agree with each other, and with the evaluation.

use test_support::players::played_out;
use tictactoe_engine::{
    Game, Grade, Mark, Outcome, Solver,
    question::{Limits, Question, ReportQuestion},
};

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
fn a_clear_fall_that_the_loser_never_recovered_from_decides() {
    let id = "AgOZAygACzRDKTM_LkQiF0UdCAcOKi9QTklLNhQ8AgZGHwwmLDVHIRg4EB4NxYkysw";
    let report = Solver::new().report(&game(id));
    assert_eq!((report.deciding_move, report.gradual), (Some(27), false));
    assert!(report.moves[26].mark == Mark::X && report.moves[26].grade >= Grade::Mistake);
}

#[test]
fn a_move_in_a_lost_position_is_not_blamed() {
    for (id, number, effort) in [
        ("AgX_ABRf37OySClgXnNtCQ5PvWPHggBruqPf_lM", 20, 4),
        ("AgX_ABVagWhjAIpmyVPRRbdJN8ymnX6PxVKQHKpO", 21, 4),
        ("AgX_ABNhUUJiUF5EQDZFNFImGDUXNzM4YDAEzw", 12, 10),
    ] {
        let solver = &mut Solver::new();
        let report =
            ReportQuestion { game: game(id), effort }.answer(solver, Limits::NONE).unwrap();
        let explained = solver.explain(&game(id).truncated(number)).unwrap().played;
        for played in [report.moves[number - 1], explained] {
            assert_eq!(played.reason.name(), "already_lost", "{id}");
            assert!(played.grade <= Grade::Inaccuracy, "{id}");
        }
    }
}

#[test]
fn the_advice_for_a_mistake_is_not_proved_to_lose() {
    let solver = &mut Solver::new();
    let game = game("AgX_BBtwgKCBoo-foXFzZY5ygoONjJGQfn9unpydq2-0WWFb");
    let report = solver.report(&game);
    let mut blamed = 0;
    for (length, played) in report.moves.iter().enumerate() {
        if played.grade >= Grade::Mistake {
            let advised = game.truncated(length).play(played.best_move).unwrap();
            let outcome = solver.explain(&advised).unwrap().played.outcome_after;
            assert!(!matches!(outcome, Some(Outcome::Loss { .. })), "move {}", length + 1);
            blamed += 1;
        }
    }
    assert!(blamed > 0);
}

#[test]
fn a_given_opening_is_not_judged() {
    let solver = &mut Solver::new();
    for name in ["3x3", "vanishing", "9x9", "ultimate"] {
        let game = played_out(preset(name), [1, 7], 1, solver);
        let from = game.moves().len() - 2;
        let report =
            ReportQuestion::new(game).from_move(from).answer(solver, Limits::NONE).unwrap();
        let cells: Vec<_> = report.moves.iter().map(|played| played.cell).collect();
        assert_eq!((report.from, &cells[..]), (from, &game.moves()[from - 1..]));
        assert!(report.deciding_move.is_none_or(|number| number >= from));
    }
}
