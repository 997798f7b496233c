use rand::SeedableRng;
use serde_json::{Value, json};
use tictactoe::{Outcome, Rules};

use crate::{
    assert_has,
    client::path,
    naive::{Naive, every_classic_position},
    positions::{Rng, random_game, solved},
    service::Service,
};

/// Checks every entry, the order, the verdicts and the summary against the outcome of each cell.
fn assert_exact(analysis: &Value, outcomes: &[Option<Outcome>]) {
    let mut moves: Vec<_> =
        (1..).zip(outcomes).filter_map(|(cell, o)| Some((cell, (*o)?))).collect();
    moves.sort_by_key(|&(_, outcome)| std::cmp::Reverse(outcome));
    let name = |outcome| match outcome {
        Outcome::Win { .. } => "win",
        Outcome::Draw => "draw",
        Outcome::Loss { .. } => "loss",
    };
    let (best, size) = (moves[0].1, outcomes.len().isqrt());
    let entry = |&(cell, outcome): &(usize, Outcome)| {
        let lesser = if name(outcome) == name(best) { "inaccuracy" } else { "blunder" };
        json!({
            "cell": cell, "index": cell - 1, "row": (cell - 1) / size + 1, "col": (cell - 1) % size + 1,
            "outcome": name(outcome), "plies": outcome.plies(),
            "verdict": if outcome == best { "best" } else { lesser },
        })
    };
    let best_moves: Vec<_> =
        moves.iter().filter(|(_, o)| *o == best).map(|(cell, _)| cell).collect();
    let moves: Vec<_> = moves.iter().map(entry).collect();
    let expected = json!({"outcome": name(best), "plies": best.plies(), "best_moves": best_moves, "moves": moves});
    assert_has(analysis, expected);
}

#[test]
fn every_three_by_three_game_is_analysed_as_naive_minimax_does() {
    let (api, mut naive) = (Service::start(), Naive::new(Rules::CLASSIC));
    for game in every_classic_position() {
        let analysis = api.get(&format!("/v1/games/{}/analysis", game.id())).json();
        if game.position().turn().is_some() {
            assert_exact(&analysis, &naive.outcomes(game.position()));
        } else {
            let winner = game.position().winner();
            assert_has(&analysis, json!({"outcome": null, "plies": null, "turn": null}));
            assert_has(&analysis, json!({"winner": winner, "best_moves": [], "moves": []}));
        }
    }
}

#[test]
fn every_solved_board_is_analysed_exactly() {
    let api = Service::start();
    for case in solved() {
        let (board, win_length) = (case.board, case.position.rules().win_length());
        let analysis =
            api.get(&format!("/v1/analysis?board={board}&win_length={win_length}")).json();
        assert_exact(&analysis, &case.outcomes);
    }
}

#[test]
fn turn_settles_who_moves_and_the_board_is_required() {
    let api = Service::start();
    let analysis = |turn| api.get(&format!("/v1/analysis?board=XX-/OO-/---&turn={turn}")).json();
    assert_has(
        &analysis(""),
        json!({"turn": "X", "best_moves": [3], "outcome": "win", "plies": 1}),
    );
    assert_has(
        &analysis("o"),
        json!({"turn": "O", "best_moves": [6], "outcome": "win", "plies": 1}),
    );
    assert_eq!(api.get("/v1/analysis").problem(400, "invalid_request")["field"], "board");
    api.get("/v1/analysis?board=XXX------").problem(422, "impossible_board");
}

#[test]
fn a_review_names_the_move_that_lost_and_starts_at_the_starting_board() {
    let api = Service::start();
    let game = api.game(json!({"board": "X--------", "moves": [2, 5]}));
    let expected = json!({"moves": [
        {"mark": "O", "cell": 2, "index": 1, "row": 1, "col": 2, "verdict": "blunder",
         "outcome_before": "draw", "outcome_after": "loss", "best_moves": [5], "id": game["previous"],
         "label": "b1", "reason": "allows_win", "cells": [4],
        "text": "Now X can win in three moves: cell 4 makes two in a line (1-4), so O must block at cell 7. \
            Then cell 5 makes two threats at once (4-5 and 1-5), giving X two ways to win, at cells 6 and 9. \
            Only cell 5 holds the draw: it spoils one of X's lines and lies on three lines that O can still fill.",
        "better": {"cell": 5, "reason": "blocks_lines", "cells": [1], "line": [],
            "text": "O plays cell 5, which spoils one of X's lines and lies on three lines that O can still fill."}},
        {"mark": "X", "cell": 5, "index": 4, "row": 2, "col": 2, "verdict": "best",
         "outcome_before": "win", "outcome_after": "win", "best_moves": [4, 5, 7], "id": game["id"],
         "label": "b2", "reason": "threatens", "cells": [9], "better": null,
         "text": "This wins for X in three moves: cell 5 makes two in a line (1-5), so O must block at cell 9. \
            Then cell 4 makes two threats at once (4-5 and 1-4), giving X two ways to win, at cells 6 and 7."},
    ]});
    assert_eq!(api.get(&path(&game, "/review")).json(), expected);
    assert_eq!(api.get(&path(&api.game(json!({})), "/review")).json(), json!({"moves": []}));
}

#[test]
fn a_review_agrees_with_the_analysis_before_each_move_on_every_board() {
    let (api, mut rng) = (Service::start(), Rng::seed_from_u64(5));
    for &rules in Rules::ALL {
        let mut game = random_game(rules, rules.cells().len() / 2, &mut rng);
        let review = api.get(&format!("/v1/games/{}/review", game.id())).json();
        for played in review["moves"].as_array().unwrap().iter().rev() {
            game = game.previous().unwrap();
            let before = api.get(&format!("/v1/games/{}/analysis", game.id())).json();
            let moves = before["moves"].as_array().unwrap();
            let entry = moves.iter().find(|entry| entry["cell"] == played["cell"]).unwrap();
            assert_has(
                played,
                json!({"verdict": entry["verdict"], "outcome_after": entry["outcome"]}),
            );
            assert_has(
                played,
                json!({"best_moves": before["best_moves"], "outcome_before": before["outcome"]}),
            );
        }
        assert!(game.moves().is_empty());
    }
}
