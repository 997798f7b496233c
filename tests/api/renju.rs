//! Renju over HTTP.

use serde_json::json;

use crate::{assert_has, client::text, rooms::Seat, service::Service};

/// The opener's mark on h8, which is cell 113, would now be a double three.
const TEMPTING: &str = "h6 a1 h7 c1 f8 e1 g8 g1";

#[test]
fn a_forbidden_cell_is_a_legal_move_that_loses_at_once() {
    let api = Service::start();
    for (first, other) in [("X", "O"), ("O", "X")] {
        let game = api.game(json!({"variant": "renju", "first": first, "labels": TEMPTING}));
        assert_has(&game, json!({"size": 15, "forbidden_cells": [113], "foul": null}));
        assert!(game["legal_moves"].as_array().unwrap().contains(&json!(113)));
        let path = format!("/v1/games/{}/moves", text(&game["id"]));
        let fouled = api.post(&path, json!({"label": "h8"})).json();
        let marks = [83, 98, 111, 112, 113];
        assert_has(
            &fouled,
            json!({"winner": other, "foul": "double_three", "winning_cells": marks}),
        );
        assert_eq!(fouled["forbidden_cells"], json!([]));
    }
    let free = api.game(json!({"variant": "exact_five", "labels": TEMPTING}));
    assert_has(&free, json!({"forbidden_cells": [], "foul": null}));
}

#[test]
fn what_only_a_foul_could_have_led_to_is_refused_with_that_cause() {
    let api = Service::start();
    let board = "XXXXXX-/-------/O-O-O-O/-------/O------/-------/-------";
    let refusal = api.post("/v1/games", json!({"variant": "renju", "board": board}));
    assert!(text(&refusal.problem(422, "impossible_board")["detail"]).contains("only a foul"));
    let labels = format!("{TEMPTING} h8 i1");
    let refusal = api.post("/v1/games", json!({"variant": "renju", "labels": labels}));
    assert!(text(&refusal.problem(409, "game_over")["detail"]).contains("a double three"));
}

#[test]
fn a_foul_ends_the_game_of_a_room() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    let [x, _] = Seat::pair(&api, json!({"variant": "renju", "labels": TEMPTING}));
    let room = x.play(113).json();
    assert_has(&room, json!({"status": "finished", "winner": "O", "ended_by": "foul"}));
    assert_eq!(x.room()["results"][0]["ended_by"], "foul");
}
