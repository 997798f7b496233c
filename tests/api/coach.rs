use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{path, text},
    service::Service,
};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn an_evaluation_ranks_the_top_moves_within_the_operators_effort() {
    let api = Service::with(&["--max-effort", "2"]);
    assert_eq!(api.get("/v1/options").json()["limits"]["max_effort"], 2);
    let small =
        api.get(&path(&api.game(json!({"moves": [1, 4, 2, 5]})), "/evaluation?top=10")).json();
    assert_eq!(list(&small["candidates"]).len(), 5);
    assert_eq!(
        small["candidates"][0],
        json!({"cell": 3, "index": 2, "score": 1.0, "outcome": "win", "plies": 1, "line": [3]})
    );

    let game = api.game(json!({"size": 15, "labels": "h8 i9"}));
    let large = api.get(&path(&game, "/evaluation?top=3&effort=2")).json();
    assert_eq!(list(&large["candidates"]).len(), 3);
    assert_has(
        &large["candidates"][0],
        json!({"cell": large["best_move"], "line": large["line"], "score": large["score"]}),
    );
    for (field, value) in [
        ("top", "0"),
        ("top", "11"),
        ("effort", "0"),
        ("effort", "3"),
        ("effort", "258"),
        ("effort", "much"),
    ] {
        let refusal = api.get(&path(&game, &format!("/evaluation?{field}={value}")));
        assert_eq!(refusal.problem(400, "invalid_request")["field"], field);
    }
}

#[test]
fn a_report_names_the_deciding_move_and_the_game_after_each() {
    let api = Service::start();
    let game = api.game(json!({"moves": [1, 2, 5]}));
    let report = api.get(&path(&game, "/report")).json();
    assert_has(&report, json!({"exact": true, "deciding_move": 2}));
    let blunder = json!({
        "number": 2, "mark": "O", "cell": 2, "index": 1, "id": game["previous"], "score_before": 0.5,
        "score_after": 0.0, "outcome_before": "draw", "outcome_after": "loss", "best_move": 5, "verdict": "blunder",
        "label": "b1", "reason": "allows_win", "cells": [4],
        "text": "Now X can win in three moves: cell 4 makes two in a line (1-4), so O must block at cell 7. \
            Then cell 5 makes two threats at once (4-5 and 1-5), giving X two ways to win, at cells 6 and 9. \
            Only cell 5 holds the draw: it spoils one of X's lines and lies on three lines that O can still fill.",
        "better": {"cell": 5, "reason": "blocks_lines", "cells": [1], "line": [],
            "text": "O plays cell 5, which spoils one of X's lines and lies on three lines that O can still fill."},
    });
    assert_eq!(report["moves"][1], blunder);
    let empty = api.get(&path(&api.game(json!({"variant": "ultimate"})), "/report")).json();
    assert_eq!(
        empty,
        json!({"exact": false, "deciding_move": null, "gradual": false, "moves": []})
    );
}

#[test]
fn a_report_from_a_later_move_holds_the_opening_against_nobody() {
    let api = Service::start();
    let game = api.game(json!({"moves": [1, 2, 5, 9, 7]}));
    let report = |query: &str| api.get(&path(&game, &format!("/report{query}")));
    let whole = report("").json();
    assert_eq!(report("?from=1").json(), whole);
    assert_eq!(report("?from=2").json()["deciding_move"], 2);
    let later = report("?from=3").json();
    assert_eq!(list(&later["moves"])[..], list(&whole["moves"])[2..]);
    assert_eq!(later["deciding_move"], Value::Null);
    assert_eq!(report("?from=6").json()["moves"], json!([]));
    for wrong in ["0", "-1", "7", "two"] {
        assert_eq!(
            report(&format!("?from={wrong}")).problem(400, "invalid_request")["field"],
            "from"
        );
    }
}

#[test]
fn a_puzzle_is_repeatable_by_its_seed_and_its_solution_wins() {
    let api = Service::start();
    for rules in
        ["win_in=2", "size=15&win_in=3", "variant=ultimate", "width=4&height=3&variant=misere"]
    {
        let daily = api.get(&format!("/v1/puzzle?{rules}&seed=20261225"));
        assert_eq!(daily.header("cache-control"), "public, max-age=3600");
        let puzzle = daily.json();
        let play =
            |game: Value, cell| api.post(&path(&game, "/moves"), json!({"cell": cell})).json();
        let end = list(&puzzle["solution"]).iter().fold(puzzle["game"].clone(), play);
        assert_eq!((&end["winner"], &puzzle["seed"]), (&puzzle["game"]["turn"], &json!(20261225)));
    }
    let random = api.get("/v1/puzzle");
    assert_eq!(random.header("cache-control"), "no-store");
    assert_eq!(api.get(&format!("/v1/puzzle?seed={}", random.json()["seed"])).text, random.text);
    assert!(
        text(&api.get("/v1/puzzle?win_in=5").problem(422, "no_puzzle")["detail"])
            .contains("1, 2 or 3")
    );
    assert_eq!(api.get("/v1/puzzle?win_in=6").problem(400, "invalid_request")["field"], "win_in");
}

#[test]
fn what_cannot_be_finished_in_time_gets_503_and_no_weaker_answer() {
    let api = Service::with(&["--solver-deadline-ms", "1"]);
    let game = api.game(json!({"size": 15, "labels": "h8 i9 i7"}));
    for route in [
        path(&game, "/evaluation?effort=10"),
        path(&game, "/report"),
        "/v1/puzzle?size=15&win_in=5".into(),
    ] {
        api.get(&route).problem(503, "overloaded");
    }
}

#[test]
fn an_explanation_gives_the_last_moves_reason_and_the_play_that_shows_it() {
    let api = Service::with(&["--max-effort", "2"]);
    let game = api.game(json!({"size": 15, "labels": "h8 g8 i8 a3 j8 a5 k8 o15"}));
    let expected = json!({
        "number": 8, "mark": "O", "cell": 225, "index": 224, "label": "o15", "best_move": 117,
        "reason": "missed_block", "cells": [117],
        "text": "O did not block at l8, where X now wins. X has four in a line (h8-i8-j8-k8).",
    });
    let explanation = api.get(&path(&game, "/explanation")).json();
    assert_has(&explanation, expected.clone());
    // O had little left to lose.
    assert_has(
        &explanation,
        json!({"line": [117], "verdict": "inaccuracy", "score_before": 0.001}),
    );
    let step = json!({
        "mark": "X", "cell": 117, "reason": "wins", "cells": [113, 114, 115, 116, 117],
        "text": "X plays l8, which completes h8-i8-j8-k8-l8 and wins.",
    });
    assert_eq!(explanation["steps"], json!([step]));
    assert_has(&explanation["better"], json!({"cell": 117, "reason": "blocks", "cells": [117]}));
    assert!(!list(&explanation["better"]["line"]).is_empty());
    assert_has(&api.get(&path(&game, "/report")).json()["moves"][7], expected);
    for route in ["/explanation?effort=3", "/report?effort=3"] {
        assert_eq!(api.get(&path(&game, route)).problem(400, "invalid_request")["field"], "effort");
    }
    api.get(&path(&api.game(json!({})), "/explanation")).problem(409, "no_move_yet");
}

#[test]
fn a_review_has_reasons_and_a_game_says_when_nobody_can_win() {
    let api = Service::start();
    let game = api.game(json!({"moves": [1, 2, 3, 5, 4, 7, 8, 9]}));
    assert_has(&game, json!({"status": "in_progress", "dead_draw": true}));
    assert_eq!(api.game(json!({"moves": [1, 2]}))["dead_draw"], false);
    let review = api.get(&path(&game, "/review")).json();
    assert_has(&review["moves"][6], json!({"label": "b3", "reason": "blocks", "cells": [8]}));
}
