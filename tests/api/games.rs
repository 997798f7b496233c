use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{Api, path, text},
    processes::Replica,
    service::Service,
};

fn play(api: &Api, game: Value, cells: &[u8]) -> Value {
    cells
        .iter()
        .fold(game, |game, cell| api.post(&path(&game, "/moves"), json!({"cell": cell})).json())
}

#[test]
fn a_game_has_exactly_the_documented_fields() {
    let api = Service::start();
    let created = api.post("/v1/games", json!({}));
    assert_eq!(created.status, 201);
    assert_eq!(api.get(created.header("location")).json(), created.json());
    assert_has(&created.json(), json!({"previous": null, "last_move": null, "moves": []}));

    let game = play(&api, created.json(), &[5, 1]);
    let expected = json!({
        "id": "ARsCBABZH7Ib", "previous": play(&api, created.json(), &[5])["id"],
        "size": 3, "width": 3, "height": 3, "win_length": 3, "variant": "standard", "solved": true,
        "vanishing_cell": null, "sub_boards": null, "forbidden_cells": [], "foul": null, "first": "X",
        "board": ["O", null, null, null, "X", null, null, null, null],
        "status": "in_progress", "dead_draw": false, "turn": "X", "winner": null,
        "winning_cells": [], "winning_indexes": [], "start_board": null,
        "moves": [5, 1], "legal_moves": [2, 3, 4, 6, 7, 8, 9],
        "last_move": {"mark": "O", "cell": 1, "index": 0, "row": 1, "col": 1, "label": "a1"},
    });
    assert_eq!(game, expected);
    assert_eq!(api.get(&path(&game, "")).json(), expected);
}

#[test]
fn two_humans_play_to_each_ending() {
    let api = Service::start();
    for (cells, ending) in [
        (&[1, 4, 2, 5, 3][..], json!({"status": "won", "winner": "X", "winning_cells": [1, 2, 3]})),
        (
            &[1, 3, 2, 5, 9, 7],
            json!({"status": "won", "winner": "O", "winning_indexes": [2, 4, 6]}),
        ),
        (
            &[1, 2, 3, 5, 4, 6, 8, 7, 9],
            json!({"status": "draw", "winner": null, "winning_cells": []}),
        ),
    ] {
        let game = play(&api, api.game(json!({})), cells);
        assert_has(&game, ending);
        assert_has(&game, json!({"turn": null, "legal_moves": []}));
        api.post(&path(&game, "/moves"), json!({"cell": 8})).problem(409, "game_over");
        api.post(&path(&game, "/bot-move"), json!({"level": "hard"})).problem(409, "game_over");
    }
}

#[test]
fn a_human_plays_every_level_on_every_size_with_either_mark() {
    let api = Service::start();
    for level in ["easy", "medium", "classic", "hard"] {
        for (size, human) in (3..=5).flat_map(|size| [(size, "X"), (size, "O")]) {
            let opening = (human == "O").then_some(level);
            let mut game = api.game(json!({"size": size, "bot_move": opening, "seed": 7}));
            while game["status"] == "in_progress" {
                assert_eq!(game["turn"], human);
                let request = json!({"cell": game["legal_moves"][0], "bot_move": level, "seed": 7});
                game = api.post(&path(&game, "/moves"), request).json();
            }
            assert!(level != "hard" || game["winner"] != human, "{game}");
            assert_eq!(game["status"] == "won", game["last_move"]["mark"] == game["winner"]);
        }
    }
}

#[test]
fn one_game_alternates_between_two_servers_that_agree_on_every_seeded_move() {
    let replicas = [(); 2].map(|()| Replica::start(&[]));
    let apis = replicas.each_ref().map(|replica| Api::at(&replica.address));
    let mut game = apis[1].post("/v1/games", json!({"size": 5})).json();
    for turn in 0..25 {
        let ask =
            |api: &Api| api.post(&path(&game, "/bot-move"), json!({"level": "hard", "seed": 9}));
        let next = ask(&apis[turn % 2]).json();
        assert_eq!(ask(&apis[1 - turn % 2]).json(), next);
        game = next;
    }
    assert_eq!(game["status"], "draw");
    assert!(!replicas[0].folder.path().join("tictactoe.db").exists(), "games need no store");
}

#[test]
fn without_a_seed_the_bot_varies() {
    let api = Service::start();
    let start = path(&api.game(json!({})), "/bot-move");
    let games: HashSet<_> =
        (0..40).map(|_| api.post(&start, json!({})).json()["id"].take()).collect();
    assert!(games.len() > 1);
}

#[test]
fn the_bot_moves_on_a_board_that_the_caller_keeps() {
    let api = Service::start();
    for (board, level, cell, winner) in [
        ("-X--O-OXX", "hard", 3, "O"),
        ("XX-OO-X--", "medium", 6, "O"),
        ("XOOXOX-XO", "easy", 7, "X"),
    ] {
        let game = api.game(json!({"board": board, "bot_move": level}));
        assert_has(&game, json!({"moves": [cell], "status": "won", "winner": winner}));
    }
    assert_has(&api.game(json!({"board": "XXXOO----", "bot_move": "hard"})), json!({"moves": []}));
}

#[test]
fn previous_stops_at_the_starting_board() {
    let api = Service::start();
    let game = api.game(json!({"board": "X---O----", "first": "O", "moves": [9]}));
    assert_has(&game["last_move"], json!({"mark": "O", "cell": 9}));

    let start = api.get(&format!("/v1/games/{}", text(&game["previous"]))).json();
    assert_has(&start, json!({"previous": null, "last_move": null, "turn": "O"}));
    assert_eq!(start["board"], game["start_board"]);
    assert_eq!(api.game(json!({"board": "---------"}))["start_board"], Value::Null);
}

#[test]
fn a_cell_can_be_named_in_four_ways() {
    let api = Service::start();
    let moves = path(&api.game(json!({"size": 4})), "/moves");
    for request in [
        json!({"cell": 7}),
        json!({"index": 6}),
        json!({"label": " C2"}),
        json!({"row": 2, "col": 3}),
    ] {
        let expected =
            json!({"mark": "X", "cell": 7, "index": 6, "row": 2, "col": 3, "label": "c2"});
        assert_eq!(api.post(&moves, request).json()["last_move"], expected);
    }
}

#[test]
fn the_text_picture_numbers_the_free_cells() {
    let api = Service::start();
    let picture = |request| api.get(&path(&api.game(request), "/board.txt"));
    let small = picture(json!({"moves": [5]}));
    assert_eq!(small.header("content-type"), "text/plain; charset=utf-8");
    assert_eq!(
        small.text,
        "-------------\n| 1 | 2 | 3 |\n-------------\n| 4 | X | 6 |\n-------------\n| 7 | 8 | 9 |\n-------------\n"
    );
    assert!(picture(json!({"size": 4, "moves": [10]})).text.contains("|  9 |  X | 11 | 12 |\n"));
}

#[test]
fn the_svg_shows_the_marks_the_last_move_and_the_winning_line() {
    let api = Service::start();
    let counts = |moves: Value| {
        let svg = api.get(&path(&api.game(json!({"moves": moves})), "/board.svg"));
        assert_eq!(svg.header("content-type"), "image/svg+xml");
        ["x", "o", "last-move", "winning-line"]
            .map(|class| svg.text.matches(&format!("class=\"{class}\"")).count())
    };
    assert_eq!(counts(json!([])), [0, 0, 0, 0]);
    assert_eq!(counts(json!([1, 4, 2, 5, 3])), [3, 2, 1, 1]);
}

#[test]
fn everything_that_options_offers_can_be_played() {
    let api = Service::start();
    let options = api.get("/v1/options").json();
    assert_eq!(
        options["defaults"],
        json!({"size": 3, "win_length": 3, "first": "X", "level": "easy"})
    );
    let mut played = 0;
    for board in options["boards"].as_array().unwrap() {
        let size = &board["size"];
        assert_eq!(api.game(json!({"size": size}))["win_length"], board["default_win_length"]);
        for win_length in board["win_lengths"].as_array().unwrap() {
            for level in options["levels"].as_array().unwrap() {
                let request =
                    json!({"size": size, "win_length": win_length, "bot_move": level["name"]});
                assert_has(&api.game(request), json!({"win_length": win_length, "turn": "O"}));
                played += 1;
            }
        }
    }
    assert_eq!(played, 6 * 4);
}
