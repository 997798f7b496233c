//! The search, on the boards that are not solved.

use rand::{RngExt, SeedableRng};
use tictactoe_engine::{Level, Outcome, Solver, Variant};

use crate::positions::{Rng, game, immediate_wins, preset, random_game, rules, solved_beyond_6x6};

#[test]
fn beyond_six_by_six_a_claim_is_true_and_hard_keeps_the_result() {
    let (cases, mut solver) = (solved_beyond_6x6(), Solver::new());
    let (mut kept, mut proved) = (0, 0);
    for case in &cases {
        let (best, evaluation) = (
            case.outcomes.iter().max().unwrap().unwrap(),
            solver.evaluate(&case.position).unwrap(),
        );
        let played = case.outcomes[evaluation.line[0].index()].unwrap();
        kept += usize::from(played.score() == best.score());
        if let Some(claim) = evaluation.outcome {
            assert!(
                claim.score() == best.score()
                    && played.score() == best.score()
                    && claim.plies() >= played.plies(),
                "{}",
                case.board
            );
            proved += 1;
        }
    }
    assert_eq!(cases.len(), 80);
    assert!(100 * kept >= 97 * cases.len() && proved >= 50, "{kept} kept, {proved} proved");
}

#[test]
fn on_any_shape_hard_takes_a_win_and_blocks_a_single_threat() {
    let (mut rng, mut solver, mut seen) = (Rng::seed_from_u64(1), Solver::new(), [0; 2]);
    for _ in 0..2000 {
        let (width, height) = (rng.random_range(7..=15), rng.random_range(3..=15));
        let length = rng.random_range(3..=7);
        let marks = (width * height * (length - 2) / 12).min(length * 12);
        let position =
            *random_game(rules(width, height, length, Variant::Standard), marks as usize, &mut rng)
                .position();
        let turn = position.turn().unwrap();
        let [wins, threats] = [turn, turn.opponent()].map(|side| immediate_wins(&position, side));
        if !wins.is_empty() || threats.len() == 1 {
            let cell = Level::Hard.choose(&position, None, &mut solver).unwrap();
            assert!(
                if wins.is_empty() { threats } else { wins }.contains(cell),
                "{cell} on\n{}",
                position.board()
            );
            seen[usize::from(wins.is_empty())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn an_evaluation_is_repeatable_legal_and_begins_with_the_move_of_hard() {
    let (mut rng, mut used) = (Rng::seed_from_u64(2), Solver::new());
    let odd = [(15, 3, 15), (3, 15, 3), (15, 15, 15), (12, 9, 7)]
        .map(|(w, h, k)| rules(w, h, k, Variant::Standard));
    for rules in odd.into_iter().chain(["9x9", "15x15", "ultimate"].map(preset)) {
        let position = *random_game(rules, 5, &mut rng).position();
        let evaluation = used.evaluate(&position).unwrap();
        assert_eq!(Solver::new().evaluate(&position).as_ref(), Some(&evaluation));
        assert_eq!(Level::Hard.choose(&position, Some(0), &mut used), Some(evaluation.line[0]));
        assert!(evaluation.line.iter().try_fold(position, |at, &cell| at.play(cell)).is_ok());
        assert!(evaluation.outcome.is_some() || 0.0 < evaluation.score && evaluation.score < 1.0);
    }
}

#[test]
fn an_open_three_is_proved_to_win_and_an_open_four_to_lose() {
    let (three, mut solver) = (game(preset("15x15"), [112, 1, 113, 15, 114, 225]), Solver::new());
    assert_eq!(solver.evaluate(three.position()).unwrap().outcome, Some(Outcome::Win { plies: 3 }));
    let four = solver.evaluate(three.play(115).unwrap().position()).unwrap();
    assert_eq!(
        (four.outcome, four.score, four.line.len()),
        (Some(Outcome::Loss { plies: 2 }), 0.0, 2)
    );
}
