//! Ranked moves, reports and puzzles.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use test_support::{
    players,
    puzzles::{assert_sound, up_to_symmetry},
};
use tictactoe_engine::{
    CellSet, Game, Grade, Mark, Outcome, Preset, Puzzle, Reason, Solver, Variant,
    question::{
        EvaluationQuestion, ExplanationQuestion, Limits, PuzzleQuestion, Question, QuestionError,
        ReportQuestion,
    },
};

use crate::positions::{
    Rng, assert_line_ends_in, game, preset, random_game, rules, ultimate_endings,
};

/// On the boards of five in a row.
const HARD_NODES: u64 = 256_000;
const SOLVED: [&str; 5] = ["3x3", "4x4", "5x5", "misere", "vanishing"];

fn played_out(name: &str, skills: [i64; 2], seed: u32) -> Game {
    players::played_out(preset(name), skills, seed, &mut Solver::new())
}

#[test]
fn on_solved_games_the_candidates_are_the_best_of_the_analysis() {
    let (mut rng, mut solver) = (Rng::seed_from_u64(1), Solver::new());
    for name in SOLVED.into_iter().cycle().take(100) {
        let position = *random_game(preset(name), rng.random_range(2..7), &mut rng).position();
        let (top, analysis) = (rng.random_range(1..=10), solver.analyse(&position));
        let evaluation = solver.rank(&position, top, 1).unwrap();
        assert_eq!(evaluation.line, solver.evaluate(&position).unwrap().line);
        assert_eq!(evaluation.candidates.len(), analysis.moves().len().min(top.into()));
        for (candidate, same_rank) in evaluation.candidates.iter().zip(analysis.moves()) {
            let same_cell = analysis.moves().iter().find(|exact| exact.cell == candidate.cell);
            assert_eq!(
                [candidate.outcome; 2],
                [Some(same_rank.outcome), same_cell.map(|exact| exact.outcome)]
            );
            assert_line_ends_in(same_rank.outcome, &candidate.line, &position);
        }
    }
}

#[test]
fn elsewhere_the_candidates_are_distinct_in_order_and_within_the_effort() {
    for (name, full_nodes) in [("15x15", 256_000), ("caro", 256_000), ("ultimate", 640_000)] {
        let whole = played_out(name, [5, 5], 1);
        for length in [0, whole.moves().len() / 2, whole.moves().len() - 3, whole.moves().len() - 2]
        {
            let moves = whole.moves()[..length].iter().map(|cell| cell.number().into());
            let (position, mut solver) = (*game(preset(name), moves).position(), Solver::new());
            let evaluation = solver.rank(&position, 10, 2).unwrap();
            let candidates = &evaluation.candidates;
            let cells: CellSet = candidates.iter().map(|candidate| candidate.cell).collect();
            assert_eq!([cells.len(), candidates.len()], [position.legal_moves().len().min(10); 2]);
            assert!(solver.nodes() <= 2 * full_nodes && candidates[0].line == evaluation.line);
            assert!(candidates.is_sorted_by(|a, b| a.score >= b.score), "{candidates:?}");
            for candidate in candidates {
                assert_line_ends_in(
                    candidate.outcome.unwrap_or(Outcome::Draw),
                    &candidate.line,
                    &position,
                );
            }
        }
    }
}

#[test]
fn no_candidate_in_an_ultimate_ending_has_a_false_outcome() {
    let (mut solver, mut proved) = (Solver::new(), 0);
    for (game, results) in ultimate_endings() {
        for candidate in solver.rank(game.position(), 10, 1).unwrap().candidates {
            let Some(outcome) = candidate.outcome else { continue };
            assert!(results.contains(&(candidate.cell.number(), outcome.score())), "{}", game.id());
            assert_line_ends_in(outcome, &candidate.line, game.position());
            proved += 1;
        }
    }
    assert!(proved > 300, "{proved}");
}

#[test]
fn on_solved_games_the_report_is_the_review() {
    let (mut solver, mut decided) = (Solver::new(), 0);
    for (seed, name) in (0..100).zip(SOLVED.into_iter().cycle()) {
        let game = played_out(name, [3, 4], seed);
        let (report, review) = (solver.report(&game), solver.review(&game));
        assert_eq!(report.moves.len(), review.len());
        for (told, exact) in report.moves.iter().zip(&review) {
            assert_eq!(
                (told.outcome_before, told.outcome_after),
                (Some(exact.before), Some(exact.after))
            );
            assert_eq!(format!("{:?}", told.grade), format!("{:?}", exact.verdict));
            assert!(exact.best_moves.contains(told.best_move));
        }
        let loser = game.position().winner().map(Mark::opponent);
        let last_chance = review
            .iter()
            .rposition(|played| Some(played.mark) == loser && played.before >= Outcome::Draw);
        assert_eq!(report.deciding_move, last_chance.map(|at| at + 1), "{}", game.id());
        decided += usize::from(last_chance.is_some());
    }
    assert!(decided > 30, "{decided}");
}

#[test]
fn a_report_blames_the_move_that_ignored_a_three_and_not_the_hopeless_ones_after_it() {
    // X is given a head start by O's moves in the corners, and then does the same for O.
    let moves = [1, 113, 15, 114, 211, 115, 225, 116, 117, 112];
    let report = Solver::new().report(&game(preset("15x15"), moves));
    assert!(
        report.deciding_move.is_some_and(|number| number % 2 == 1 && number <= 5),
        "{report:?}"
    );
    let (last, ignored) = (report.moves[9], report.moves[6]);
    assert_eq!((last.grade, last.outcome_after), (Grade::Best, Some(Outcome::Win { plies: 1 })));
    assert_eq!(
        (ignored.score_after, ignored.outcome_after),
        (0.0, Some(Outcome::Loss { plies: 4 }))
    );
    assert_eq!(Solver::new().report(&game(preset("15x15"), [])).deciding_move, None);
    assert_eq!(Solver::new().report(&game(preset("ultimate"), [41, 31])).deciding_move, None);
}

#[test]
fn a_report_is_one_repeatable_story_and_costs_at_most_effort_ten() {
    // No line of five: each row repeats XXOO, two cells on from the row above.
    let marks =
        |side| (0..225).filter(move |at| (at % 15 / 2 + at / 15) % 2 == side).map(|at| at + 1);
    let mut moves: Vec<i64> = marks(0).zip(marks(1)).flat_map(|(x, o)| [x, o]).collect();
    moves.extend(marks(0).skip(112));
    let longest = game(preset("15x15"), moves);
    assert_eq!(longest.moves().len(), 225);
    let games = [
        (longest, 2_560_000),
        (played_out("caro", [4, 6], 2), 2_560_000),
        (played_out("ultimate", [4, 7], 3), 6_400_000),
    ];
    for (game, most_nodes) in games {
        let mut solver = Solver::new();
        let report = solver.report(&game);
        assert!(solver.nodes() <= most_nodes && report == solver.report(&game));
        assert_eq!(report.moves.len(), game.moves().len());
        for pair in report.moves.windows(2) {
            assert!((pair[0].score_after + pair[1].score_before - 1.0).abs() < 1e-6, "{pair:?}");
            assert!(pair[0].score_after <= pair[0].score_before);
            assert_eq!(pair[0].grade == Grade::Best, pair[0].cell == pair[0].best_move);
        }
    }
}

#[test]
fn a_report_on_a_short_game_costs_at_most_one_full_search_for_each_position() {
    let rng = &mut Rng::seed_from_u64(1);
    for (name, full_nodes) in [("15x15", 256_000), ("ultimate", 640_000)] {
        for length in [1, 2, 4, 4, 4, 6] {
            let (game, mut solver) = (random_game(preset(name), length, rng), Solver::new());
            assert_eq!(solver.report(&game).moves.len(), length);
            assert_eq!(usize::from(ReportQuestion::new(game).effort()), length + 1);
            assert!(solver.nodes() <= (length as u64 + 1) * full_nodes, "{}", game.id());
        }
    }
}

#[test]
fn puzzles_are_sound_by_a_naive_search() {
    let mut solver = Solver::new();
    for Preset { name, rules, .. } in Preset::ALL {
        let longest = match rules.cells().len() {
            _ if *name == "vanishing" => 5,
            ..=36 => 3,
            _ if *name == "ultimate" => 3,
            _ => 2,
        };
        let mut found = 0;
        for (win_in, seed) in (1..=longest).flat_map(|win_in| [(win_in, 1), (win_in, 2)]) {
            let Ok(puzzle) = solver.puzzle(*rules, win_in, seed) else { continue };
            assert_eq!(Solver::new().puzzle(*rules, win_in, seed).as_ref(), Ok(&puzzle));
            assert_sound(&puzzle, win_in.into());
            found += 1;
        }
        assert!(found >= 2, "{name}");
    }
    for variant in [Variant::Standard, Variant::ExactFive, Variant::Caro, Variant::Renju] {
        assert_sound(&solver.puzzle(rules(7, 7, 5, variant), 3, 1).unwrap(), 3);
    }
}

#[test]
fn a_preset_has_a_puzzle_even_where_the_search_from_the_seed_finds_none() {
    let mut solver = Solver::new();
    for seed in 1..=3 {
        assert_sound(&solver.puzzle(preset("4x4"), 4, seed).unwrap(), 4);
    }
    for name in ["20x20", "caro"] {
        for seed in 1..=3 {
            let mut solver = Solver::new();
            assert_eq!(solver.puzzle(preset(name), 5, seed).unwrap().solution.len(), 9);
            assert!(solver.nodes() <= 5 * HARD_NODES, "{name} {seed}");
        }
    }
}

#[test]
fn the_other_moves_of_a_long_evaluation_take_an_eighth_of_its_effort() {
    for (name, hard_nodes) in [("15x15", HARD_NODES), ("ultimate", 640_000)] {
        let [one, ten] = [1, 10].map(|top| {
            let mut solver = Solver::new();
            solver.rank(game(preset(name), [41, 31]).position(), top, 10);
            solver.nodes()
        });
        assert!(one < ten && ten - one <= 10 * hard_nodes / 8, "{name}: {one} and {ten}");
    }
}

#[test]
fn the_dearest_explanation_takes_eleven_moves_of_hard() {
    let question = ExplanationQuestion { game: game(preset("20x20"), [190, 211]), effort: 10 };
    let mut solver = Solver::new();
    question.answer(&mut solver, Limits::NONE).unwrap();
    assert!((5 * HARD_NODES..=11 * HARD_NODES).contains(&solver.nodes()), "{}", solver.nodes());
    assert_eq!(question.effort(), 11);
}

#[test]
fn long_puzzles_agree_with_the_solver() {
    let mut solver = Solver::new();
    for (name, win_in, seed) in [("5x5", 4, 1), ("5x5", 5, 2), ("6x6", 4, 3), ("6x6", 5, 4)] {
        let puzzle = solver.puzzle(preset(name), win_in, seed).unwrap();
        let mut position = *puzzle.game.position();
        for (pair, turns) in puzzle.solution.chunks_exact(2).zip((1..=win_in).rev()) {
            let analysis = solver.analyse(&position);
            assert_eq!(analysis.outcome(), Some(Outcome::Win { plies: 2 * turns - 1 }));
            assert_eq!(analysis.best_moves(), pair[0].into());
            position = position.play(pair[0]).unwrap().play(pair[1]).unwrap();
        }
    }
}

#[test]
fn there_is_no_puzzle_where_the_game_has_none() {
    let mut solver = Solver::new();
    assert_eq!(solver.puzzle(preset("3x3"), 5, 1), Err(QuestionError::NoSuchPuzzle { longest: 3 }));
    assert_eq!(
        solver.puzzle(rules(9, 3, 9, Variant::Standard), 2, 1),
        Err(QuestionError::NoSuchPuzzle { longest: 1 })
    );
    assert_eq!(solver.nodes(), 0);
    assert_eq!(solver.puzzle(preset("3x3"), 0, 1), Err(QuestionError::PuzzleLength));
}

#[test]
fn each_question_stops_when_told_and_gives_no_weaker_answer() {
    let (game, mut solver) = (played_out("15x15", [5, 5], 1), Solver::new());
    let evaluation = EvaluationQuestion { position: *game.start(), top: 3, effort: 10 };
    let report = ReportQuestion::new(game);
    let puzzle = PuzzleQuestion { rules: preset("15x15"), win_in: 5, seed: 1 };
    assert_eq!([evaluation.effort(), report.effort(), puzzle.effort()], [10; 3]);
    let at_once = Limits::while_true(&|| false);
    assert_eq!(evaluation.answer(&mut solver, at_once), Err(QuestionError::Stopped));
    assert_eq!(report.answer(&mut solver, at_once), Err(QuestionError::Stopped));
    assert_eq!(puzzle.answer(&mut solver, at_once), Err(QuestionError::Stopped));
    assert!(solver.nodes() < 50_000, "{}", solver.nodes());
}

#[test]
fn the_best_move_does_not_depend_on_how_many_are_ranked() {
    for name in ["15x15", "9x9", "ultimate"] {
        let whole = played_out(name, [6, 6], 4);
        for length in (3..whole.moves().len()).step_by(7).take(5) {
            let position = *whole.truncated(length).position();
            let [one, many] = [1, 7].map(|top| Solver::new().rank(&position, top, 1).unwrap());
            assert_eq!((one.line, one.score), (many.line, many.score), "{name} {length}");
        }
    }
}

#[test]
fn with_one_free_cell_every_evaluation_has_an_outcome() {
    let rng = &mut Rng::seed_from_u64(1);
    for variant in [Variant::Standard, Variant::ExactFive, Variant::Caro].repeat(5) {
        let game = random_game(rules(7, 7, 5, variant), 48, rng);
        assert!(Solver::new().evaluate(game.position()).unwrap().outcome.is_some());
    }
}

#[test]
fn dates_in_a_row_give_different_puzzles() {
    let mut solver = Solver::new();
    let dates = || (20261215..=20261231).chain(20270101..=20270114);
    for name in ["3x3", "4x4", "5x5", "misere", "vanishing"] {
        let mut board =
            |seed| up_to_symmetry(solver.puzzle(preset(name), 2, seed).unwrap().game.position());
        let boards: HashSet<_> = dates().map(&mut board).collect();
        let all: HashSet<_> = (0..40).map(board).collect();
        assert_eq!(boards.len(), all.len().min(31), "{name}");
    }
}

#[test]
fn one_seed_gives_unrelated_puzzles_of_different_lengths() {
    let mut solver = Solver::new();
    let opening =
        |win_in| solver.puzzle(preset("ultimate"), win_in, 1).unwrap().game.truncated(6).id();
    assert_eq!((1..=3).map(opening).collect::<HashSet<_>>().len(), 3);
}

#[test]
fn every_wrong_try_at_a_short_puzzle_gets_a_proved_reason() {
    let mut solver = Solver::new();
    let rng = &mut Rng::seed_from_u64(1);
    for Preset { name, rules, .. } in Preset::ALL {
        for win_in in Puzzle::lengths(*rules).take(3) {
            let puzzle = solver.puzzle(*rules, win_in, 20261201).unwrap();
            let right =
                if win_in == 1 { puzzle.finishing_moves } else { puzzle.solution[0].into() };
            let wrong = puzzle.game.position().legal_moves() - right;
            for cell in rand::seq::IteratorRandom::sample(
                wrong.iter(),
                rng,
                if rules.is_solved() { 9 } else { 2 },
            ) {
                let played = solver.explain(&puzzle.game.play(cell).unwrap()).unwrap().played;
                let is_proved = match played.reason {
                    Reason::SlowerWin { .. }
                    | Reason::GivesUpWin { .. }
                    | Reason::MissedWin { .. } => true,
                    _ => played.outcome_after.is_some_and(|outcome| outcome < Outcome::Draw),
                };
                assert!(
                    is_proved && played.grade >= Grade::Inaccuracy,
                    "{name} {win_in}: {played:?}"
                );
            }
        }
    }
}
