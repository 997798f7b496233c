//! The boards and variants beyond the standard 3×3 to 5×5.

use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{path, text},
    service::Service,
};

/// Takes a legal cell that depends on the length of the game.
pub fn some_cell(game: &Value) -> Value {
    let legal = game["legal_moves"].as_array().unwrap();
    legal[game["moves"].as_array().unwrap().len() * 7 % legal.len()].clone()
}

fn play_out(api: &Service, mut game: Value, level: Option<&str>) -> Value {
    while game["status"] == "in_progress" {
        game = api
            .post(
                &path(&game, "/moves"),
                json!({"cell": some_cell(&game), "bot_move": level, "seed": 1}),
            )
            .json();
    }
    assert_eq!(api.get(&path(&game, "")).json(), game);
    game
}

#[test]
fn each_variant_is_played_out_between_people_and_against_every_level_as_x_and_as_o() {
    let api = Service::start();
    for variant in ["misere", "vanishing", "ultimate", "exact_five", "caro", "renju"] {
        assert_eq!(play_out(&api, api.game(json!({"variant": variant})), None)["variant"], variant);
        for level in ["easy", "medium", "classic", "hard"] {
            for (bot, opening) in [("O", None), ("X", Some(level))] {
                let start = api.game(json!({"variant": variant, "bot_move": opening, "seed": 1}));
                let end = play_out(&api, start, Some(level));
                assert!(level != "hard" || end["winner"] == bot, "{end}");
            }
        }
    }
}

#[test]
fn every_preset_starts_as_it_is_listed_and_is_drawn_and_evaluated() {
    let api = Service::start();
    let options = api.get("/v1/options").json();
    assert_has(&options["limits"], json!({"max_side": 20, "max_skill": 10}));
    assert_eq!(options["presets"].as_array().unwrap().len(), 14);
    for preset in options["presets"].as_array().unwrap() {
        let mut rules: Value = ["variant", "width", "height", "win_length"]
            .into_iter()
            .map(|name| (name, preset[name].clone()))
            .collect();
        let game = api.post("/v1/games?bot_skill=4", rules.clone()).json();
        rules["solved"] = preset["solved"].clone();
        assert_has(&game, rules);

        let evaluation = api.get(&path(&game, "/evaluation")).json();
        assert_has(
            &evaluation,
            json!({"turn": "O", "exact": preset["solved"], "best_move": evaluation["line"][0]}),
        );
        assert!(game["legal_moves"].as_array().unwrap().contains(&evaluation["best_move"]));
        for route in ["/analysis", "/review"].map(|route| api.get(&path(&game, route))) {
            if preset["solved"] == true {
                assert!(route.json()["moves"][0]["verdict"].is_string());
            } else {
                assert!(text(&route.problem(422, "not_solved")["detail"]).contains("/evaluation"));
            }
        }
        let png = api.request(reqwest::Method::GET, &path(&game, "/board.png")).send().unwrap();
        assert_eq!(png.headers()["content-type"], "image/png");
        assert!(png.bytes().unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_rectangle_counts_along_its_rows() {
    let api = Service::start();
    let game = api.game(json!({"width": 4, "height": 3, "board": "X---/--O-/----"}));
    assert_has(
        &game,
        json!({"size": 4, "width": 4, "height": 3, "win_length": 3, "sub_boards": null, "vanishing_cell": null}),
    );
    assert_eq!(
        api.post(&path(&game, "/moves"), json!({"row": 3, "col": 4})).json()["moves"],
        json!([12])
    );
    assert_eq!(
        api.post(&path(&game, "/moves"), json!({"row": 4, "col": 1}))
            .problem(422, "cell_out_of_range")["field"],
        "row"
    );
    let analysis = api.get("/v1/analysis?board=X-----O-----&width=4&height=3").json();
    assert_eq!(analysis, api.get(&path(&game, "/analysis")).json());
}

#[test]
fn the_variants_tell_what_a_player_needs() {
    let api = Service::start();
    assert_has(
        &api.game(json!({"variant": "misere", "moves": [1, 4, 2, 5, 3]})),
        json!({"winner": "O", "winning_cells": [1, 2, 3]}),
    );
    assert_eq!(
        api.get("/v1/analysis?board=---------&variant=misere").json()["best_moves"],
        json!([5])
    );
    assert_eq!(
        api.game(json!({"variant": "vanishing", "moves": [1, 2, 3, 5, 4, 7]}))["vanishing_cell"],
        1
    );
    let ultimate = api.game(json!({"variant": "ultimate", "moves": [32, 14, 31, 11, 33]}));
    assert_has(
        &ultimate,
        json!({"size": 9, "win_length": 3, "sub_boards": [null, null, null, null, "X", null, null, null, null]}),
    );
    api.post(&path(&ultimate, "/moves"), json!({"cell": 41})).problem(409, "wrong_sub_board");
}

#[test]
fn an_evaluation_runs_to_the_end_and_a_review_leads_to_it() {
    let api = Service::start();
    let review = api.get(&path(&api.game(json!({"moves": [1, 2, 5]})), "/review")).json();
    assert_eq!(review["moves"][1]["id"], api.game(json!({"moves": [1, 2]}))["id"]);
    let lost = api.get(&path(&review["moves"][2], "/evaluation")).json();
    assert_has(
        &lost,
        json!({"turn": "O", "exact": true, "outcome": "loss", "plies": 4, "score": 0.0, "best_move": 9}),
    );
    assert_eq!(lost["line"].as_array().unwrap().len(), 4);
    let over = api.get(&path(&api.game(json!({"moves": [1, 4, 2, 5, 3]})), "/evaluation")).json();
    assert_eq!(
        over,
        json!({"turn": null, "exact": true, "outcome": null, "plies": null, "score": null, "best_move": null, "candidates": [], "line": []})
    );
}

#[test]
fn the_board_comes_in_emoji() {
    let api = Service::start();
    let game = api.game(json!({"moves": [5, 1]}));
    assert_eq!(
        api.get(&path(&game, "/board.txt?style=emoji&cache=1")).text,
        "⭕⬜⬜\n⬜❌⬜\n⬜⬜⬜\n"
    );
    api.get(&path(&game, "/board.txt?style=fancy")).problem(400, "invalid_request");
}

#[test]
fn moves_can_be_sent_as_the_labels_that_pictures_print() {
    let api = Service::start();
    let expected = api.game(json!({"size": 15, "moves": [113, 129, 99]}));
    assert_eq!(expected["last_move"]["label"], "i7");
    for labels in
        [json!("h8i9i7"), json!("H8 i9, i7"), json!(["h8", "i9", "I7"]), json!("1. h8 i9 2. i7")]
    {
        assert_eq!(api.game(json!({"size": 15, "labels": labels})), expected);
    }
    assert_eq!(api.post("/v1/games?size=15&labels=h8,i9+i7", json!({})).json(), expected);
    for (request, status, code, field, advice) in [
        (json!({"label": "p1"}), 422, "cell_out_of_range", "label", "from a1 to o15"),
        (json!({"label": "8h"}), 400, "invalid_request", "label", "such as h8"),
        (json!({"label": "a1a2"}), 400, "invalid_request", "label", "one `label`"),
        (json!({"cell": "a1"}), 400, "invalid_request", "cell", "`label`"),
    ] {
        let problem = api.post(&path(&expected, "/moves"), request).problem(status, code);
        assert!(
            problem["field"] == field && text(&problem["detail"]).contains(advice),
            "{problem}"
        );
    }
    let both = api.post("/v1/games", json!({"moves": [1], "labels": "a1"}));
    assert_eq!(both.problem(400, "invalid_request")["field"], "labels");
}

#[test]
fn moves_that_go_on_after_the_end_are_pointed_to_a_variant_that_can_play_them() {
    let api = Service::start();
    let detail = |labels: &str| {
        let refused = api.post("/v1/games", json!({"size": 15, "labels": labels}));
        text(&refused.problem(409, "game_over")["detail"]).to_owned()
    };
    let six = "a1a3b1c3c1e3e1g3f1i3d1k3";
    assert!(
        detail(six).contains("exact_five")
            && !detail("a1a3b1c3c1e3d1g3e1i3").contains("exact_five")
    );
    assert!(detail("b1a1c1g1d1a3e1c3f1e3").contains("`caro`"));
    assert_has(
        &api.game(json!({"variant": "exact_five", "labels": six})),
        json!({"turn": "X", "size": 15}),
    );
}
