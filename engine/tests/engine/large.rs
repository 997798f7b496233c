//! The search, on the boards that are not solved.

use rand::{RngExt, SeedableRng};
use tictactoe_engine::{
    Bot, Cell, Game, Level, Mark, Outcome, Position, Preset, Skill, Solver, Variant,
};

use crate::positions::{
    Rng, assert_line_ends_in, game, immediate_wins, preset, random_game, rows, rules,
    solved_beyond_6x6, ultimate_endings,
};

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
            assert_line_ends_in(claim, &evaluation.line, &case.position);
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

#[test]
fn every_win_by_fours_is_proved_played_and_seen_coming() {
    let (cases, mut solver) = (
        rows(include_str!("../../../tests/data/wins-by-fours.txt")).collect::<Vec<_>>(),
        Solver::new(),
    );
    assert_eq!(cases.len(), 16);
    let mut averted = 0;
    for (seed, case) in (1..).zip(cases) {
        let (board, winner): (_, Mark) = (case[0].parse().unwrap(), case[1].parse().unwrap());
        let start = Position::new(preset("15x15"), board, None, Some(winner)).unwrap();
        let evaluation = solver.evaluate(&start).unwrap();
        assert!(evaluation.outcome > Some(Outcome::Draw), "\n{board}");
        assert_line_ends_in(evaluation.outcome.unwrap(), &evaluation.line, &start);
        let mut end = start;
        while let Some(cell) = Level::Hard.choose(&end, Some(seed), &mut solver) {
            end = end.play(cell).unwrap();
        }
        assert_eq!(end.winner(), Some(winner), "\n{board}");

        // With the move, the other side must spoil this win, unless it knows that it is lost anyway.
        let Ok(warned) = Position::new(start.rules(), board, None, Some(winner.opponent())) else {
            continue;
        };
        let defended =
            warned.play(Level::Hard.choose(&warned, Some(seed), &mut solver).unwrap()).unwrap();
        let is_lost = solver.evaluate(&defended).unwrap().outcome > Some(Outcome::Draw);
        assert!(!is_lost || solver.evaluate(&warned).unwrap().score < 0.1, "\n{board}");
        averted += usize::from(!is_lost);
    }
    assert!(averted >= 5, "{averted}");
}

#[test]
fn every_ultimate_ending_is_kept_and_proved() {
    let (cases, mut solver) = (ultimate_endings(), Solver::new());
    assert_eq!(cases.len(), 101);
    for (seed, (game, results)) in (1..).zip(cases) {
        let points =
            |cell: Cell| results.iter().find(|result| result.0 == cell.number()).unwrap().1;
        let best = results.iter().map(|result| result.1).fold(0.0, f64::max);
        let evaluation = solver.evaluate(game.position()).unwrap();
        let played = Level::Hard.choose(game.position(), Some(seed), &mut solver).unwrap();
        let found =
            (evaluation.outcome.map(Outcome::score), points(evaluation.line[0]), points(played));
        assert_eq!(found, (Some(best), best, best), "{}", game.id());
        assert_line_ends_in(evaluation.outcome.unwrap(), &evaluation.line, game.position());
    }
}

#[test]
fn against_a_player_who_never_varies_the_seed_varies_the_opening() {
    let mut solver = Solver::new();
    for preset in Preset::ALL.iter().filter(|preset| !preset.rules.is_solved()) {
        let players = [Bot::Level(Level::Classic), Bot::Skill(Skill::new(9).unwrap())];
        let opening = |seed| {
            (0..10).fold(Game::new(preset.rules, Mark::X), |game, nth| {
                let cell = players[nth % 2].choose(game.position(), Some(seed), &mut solver);
                cell.map_or(game, |cell| game.play(cell).unwrap())
            })
        };
        let different = (0..10).map(opening).collect::<std::collections::HashSet<_>>().len();
        assert!(different >= 8, "{}: {different}", preset.name);
    }
}

#[test]
#[should_panic = "only a solved game has an analysis"]
fn an_unsolved_game_gets_no_empty_analysis() {
    Solver::new().analyse(&Position::empty(preset("9x9"), Mark::X));
}

#[test]
#[should_panic = "only a solved game has a review"]
fn an_unsolved_game_gets_no_empty_review() {
    Solver::new().review(&game(preset("9x9"), [41]));
}

#[test]
fn effort_one_proves_wins_by_threes_that_need_quiet_moves() {
    for case in rows(include_str!("../../../tests/data/wins-by-threes.txt")) {
        let board = case[0].parse().unwrap();
        let position = Position::new(preset("15x15"), board, None, Some(Mark::X)).unwrap();
        let evaluation = Solver::new().evaluate(&position).unwrap();
        assert!(evaluation.outcome > Some(Outcome::Draw), "{}", case[0]);
        assert_line_ends_in(evaluation.outcome.unwrap(), &evaluation.line, &position);
    }
}

#[test]
fn an_evaluation_goes_on_to_the_shortest_win() {
    let game = Game::from_id("AgV3AAgXEBgSERMZGuj86O8").unwrap();
    let evaluation = Solver::new().evaluate(game.position()).unwrap();
    assert_eq!(evaluation.outcome, Some(Outcome::Win { plies: 9 }));
    assert_eq!(evaluation.line[0].number(), 11);
}
