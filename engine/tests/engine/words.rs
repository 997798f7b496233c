//! What the coach says.

use test_support::players::played_out;
use tictactoe_engine::{
    Game, Grade, Mark, Outcome, Preset, ReportedMove, Solver, Variant,
    question::{Limits, Question, ReportQuestion},
};

use crate::{
    claims,
    naive::every_classic_position,
    positions::{self, preset, rules},
    referee::Referee,
};

/// In renju, O now wins at g7, since X's block at h8 would be a double three.
const TRAP: &str = "h6 d4 h7 e5 f8 f6 g8 a15 c3";

fn referee(game: &Game) -> Referee {
    let mut referee = Referee::new(game.position().rules(), Mark::X);
    game.moves().iter().for_each(|cell| referee.play(cell.index()));
    referee
}

/// Of the move that was played after `before`, and of the better one.
fn assert_true(before: &Game, played: &ReportedMove, met: &mut Vec<usize>) {
    let rules = before.position().rules();
    let text = played.text(rules);
    met.extend(claims::assert_true(&text, rules, &referee(before), played.cell.index()));
    if let Some(gone) = before.position().vanishing_cell() {
        assert!(text.contains(&format!("{}'s {gone} vanishes", played.mark)), "{text}");
    }
    assert_eq!(played.better().is_some(), played.grade >= Grade::Inaccuracy);
    if let Some(better) = played.better() {
        assert!(better.cell == played.best_move && better.cell != played.cell, "{played:?}");
        let told = better.text(rules);
        met.extend(claims::assert_true(&told, rules, &referee(before), better.cell.index()));
        if played.outcome_before > Some(Outcome::Draw) && rules.is_solved() {
            assert!(text.starts_with(&format!("{} could have won", played.mark)), "{text}");
        }
    }
}

fn assert_true_steps(game: &Game, solver: &mut Solver, met: &mut Vec<usize>) {
    let rules = game.position().rules();
    let explanation = solver.explain(game).unwrap();
    assert_true(&game.previous().unwrap(), &explanation.played, met);
    let steps = explanation.steps();
    assert_eq!(steps.len(), explanation.line.len().min(9));
    let mut before = referee(game);
    for (step, &cell) in steps.iter().zip(&explanation.line) {
        assert_eq!(step.cell, cell);
        met.extend(claims::assert_true(&step.text(rules), rules, &before, cell.index()));
        before.play(cell.index());
    }
}

#[test]
fn all_that_is_said_of_every_classic_move_is_true() {
    let solver = &mut Solver::new();
    for before in every_classic_position() {
        for cell in before.position().legal_moves().iter() {
            let played = solver.explain(&before.play(cell).unwrap()).unwrap().played;
            assert_true(&before, &played, &mut Vec::new());
        }
    }
}

#[test]
fn all_that_is_said_of_seeded_games_is_true() {
    let solver = &mut Solver::new();
    let mut met = Vec::new();
    let more =
        std::env::var("PROPTEST_CASES").map_or(1, |cases| cases.parse::<u32>().unwrap() / 256);
    let others = [(4, 3, 3), (7, 5, 3), (8, 8, 4), (8, 8, 6)];
    let others =
        others.map(|(width, height, length)| rules(width, height, length, Variant::Standard));
    for rules in Preset::ALL.iter().map(|preset| &preset.rules).chain(&others) {
        for seed in 0..more.max(1) * if rules.is_solved() { 12 } else { 3 } {
            let game =
                played_out(*rules, [2 + seed % 3, 4 + seed % 4].map(i64::from), seed, solver);
            let report = ReportQuestion { game, effort: 1 }.answer(solver, Limits::NONE).unwrap();
            for (length, played) in report.moves.iter().enumerate() {
                assert_true(&game.truncated(length), played, &mut met);
            }
            assert_true_steps(&game.truncated(game.moves().len() - 3), solver, &mut met);
        }
    }
    for (name, labels) in [("caro", "d8 c8 e8 i8 f8 a1 g8 a3 h8"), ("15x15", "k1")] {
        assert_true_steps(&labelled(name, labels), solver, &mut met);
    }
    for labels in ["", " g7", " g7 h8", " g7 a1"] {
        assert_true_steps(&labelled("renju", &format!("{TRAP}{labels}")), solver, &mut met);
    }
    assert_eq!(claims::unmet(&met), [""; 0]);
}

#[test]
#[should_panic(expected = "must block at 8")]
fn a_false_claim_is_caught() {
    let before = referee(&labelled("3x3", "a1 b1"));
    let text = "X plays cell 4, which makes two in a line (1-4), so O must block at cell 8.";
    claims::assert_true(text, preset("3x3"), &before, 3);
}

fn labelled(name: &str, labels: &str) -> Game {
    positions::labelled(preset(name), labels)
}

/// The last move's text has these `parts`, in this order.
fn assert_says(game: &Game, parts: &[&str]) {
    let text = Solver::new().explain(game).unwrap().played.text(game.position().rules());
    let mut rest = text.as_str();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text:?}")).1;
    }
}

fn game(id: &str) -> Game {
    Game::from_id(id).unwrap()
}

#[test]
fn a_short_win_is_spelt_out_and_a_long_one_has_its_idea_and_length() {
    let parts = ["cell 4", "must block at cell 7", "cell 5", "cells 6 and 9", "Only cell 5 holds"];
    assert_says(&game("ARsCAAHL6tkI"), &parts);
    assert_says(
        &labelled("5x5", "c3 b3"),
        &["in four moves", "one threat after another", "open two"],
    );
}

#[test]
fn a_player_who_had_a_win_is_told_that_first() {
    let open_three = game("AgWZABMgPCEpRUI0Hx45LygqLg0zSzs6FDFc-Q");
    assert_says(&open_three, &["X could have won", "e3-f4-g5-h6", "Now O", "d3"]);
    assert_says(
        &game("AgMzAgUFIQblZii6"),
        &["X could have won", "cell 5", "cell 9", "X's 6", "vanishes"],
    );
}

#[test]
fn a_quiet_slip_has_a_reason_that_can_be_counted() {
    assert_says(&game("AgX_AAEKdlEhEw"), &["k1", "edge", "eight lines", "h8 on 20"]);
    assert_says(&labelled("15x15", "h8 g7 g9 i7 i8"), &["O's open two (g7-i7)", "looks better"]);
}

#[test]
fn each_variant_is_told_in_its_own_words() {
    let ultimate = game("AgOZAxo4Dy02EzoOKi45CiggCAYCGU1ONxdFHRhAHtn7Kbw");
    assert_says(&ultimate, &["d4", "sends X to the top left board", "b1 completes b1-b2-b3"]);
    let caro = "l3 m3 k3 k4 j3 j4 i5 i7 j6 l6 m5 g3 f6 l8 l4 j2 g7 n6 m7 m6 h6 k6";
    assert_says(&labelled("caro", caro), &["k6-l6-m6-n6", "X must block at o6"]);
    assert_says(&labelled("misere", "b2"), &["mirror every move"]);
    assert_says(&labelled("misere", "b2 a1 c3 b1"), &["leaves X", "safe cells ("]);
}

#[test]
fn in_a_lost_position_the_threats_are_named_and_ignoring_them_is_not_good() {
    let lost = game("AgX_AAs5R8xGfEUHNnlU3Z_xbuY");
    assert_says(&lost, &["two open threes (j5-k5-l5 and j4-j5-j6)", "cannot stop both"]);
    assert_eq!(Solver::new().explain(&lost).unwrap().played.grade, Grade::Inaccuracy);
}

#[test]
fn a_foul_is_named_with_its_marks_and_a_win_that_forces_one_is_explained() {
    let foul = "a double three (f8-g8-h8 and h6-h7-h8)";
    let no_block = format!("X cannot block at h8, which would be {foul}");
    let judged = |labels: &str, parts: &[&str]| {
        let game = labelled("renju", &format!("{TRAP} {labels}"));
        assert_says(&game, parts);
        let played = Solver::new().explain(&game).unwrap().played;
        (played.reason.name(), played.grade)
    };
    assert_eq!(judged("g7", &["This wins for O", &no_block]), ("forces_foul", Grade::Best));
    assert_eq!(judged("g7 h8", &["is a foul and loses", foul]), ("fouls", Grade::Inaccuracy));
    // X cannot be blamed for not blocking.
    let (reason, grade) = judged("g7 a1", &["O has four in a line", &no_block]);
    assert!(reason == "already_lost" && grade <= Grade::Good);
    assert_eq!(judged("a1 h8", &["X plays h8, which is a foul"]), ("fouls", Grade::Blunder));
}
