use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{Answer, Api, Ask, path, text},
    service::Service,
};

fn post_bytes(api: &Api, path: &str, body: impl Into<Vec<u8>>) -> Answer {
    api.request(Method::POST, path).body(body.into()).answer()
}

#[test]
fn boards_are_read_as_people_send_them() {
    let api = Service::start();
    let files = [include_str!("../data/boards.json"), include_str!("../data/notations.json")];
    let cases = files.map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()).concat();
    assert_eq!(cases.len(), 42 + 18);
    for mut case in cases {
        println!("{}", case["name"]);
        let answer = api.post("/v1/games", case["request"].take());
        let mut found: Value = serde_json::from_str(&answer.text).unwrap();
        if case["may_refuse"] == true && found["code"] == "invalid_board" {
            continue;
        }
        if let Some(cells) = found["board"].as_array() {
            found["board"] =
                String::from_iter(cells.iter().map(|cell| cell.as_str().unwrap_or("-"))).into();
        }
        assert_has(&found, case["expect"].take());
    }
}

#[test]
fn loose_forms_give_the_same_game_as_the_clean_one() {
    let api = Service::start();
    let clean = r#"{"size": 4, "first": "O", "moves": [5], "bot_move": "classic"}"#;
    let expected = post_bytes(&api, "/v1/games", clean).json();
    for content_type in ["application/x-www-form-urlencoded", "text/plain;charset=UTF-8", "?"] {
        let request = api.request(Method::POST, "/v1/games").header("content-type", content_type);
        assert_eq!(request.body(clean).answer().json(), expected);
    }
    for (path, body) in [
        ("/v1/games/", clean),
        ("/v1/games?cache=buster", clean),
        ("/v1/games", &format!("\u{feff}{clean}\r\n")),
        ("/v1/games", r#"{"size": "4", "first": " o ", "moves": ["5"], "bot_move": "CLASSIC "}"#),
        (
            "/v1/games",
            r#"{"size": 4.0, "first": "O", "moves": [5.0], "bot_move": "classic", "seed": null}"#,
        ),
    ] {
        assert_eq!(post_bytes(&api, path, body).json(), expected, "{body}");
    }
    for empty in ["", " \n", "{}"] {
        assert_eq!(post_bytes(&api, "/v1/games", empty).json(), api.game(json!({"size": 3})));
    }
}

#[test]
fn a_body_that_is_no_json_object_is_refused() {
    let api = Service::start();
    for body in [&b"{size: 3}"[..], b"{\"size\": 3", b"size 3", b"{} {}", b"\xff\xfe{\0}\0"] {
        post_bytes(&api, "/v1/games", body).problem(400, "malformed_json");
    }
    for body in ["[3, 3]", "3", "\"{}\"", "true"] {
        post_bytes(&api, "/v1/games", body).problem(400, "invalid_request");
    }
}

#[test]
fn an_unknown_or_repeated_field_is_refused_with_the_valid_ones() {
    let api = Service::start();
    for (answer, field) in [
        (post_bytes(&api, "/v1/games", r#"{"winLength": 3}"#), "winLength"),
        (post_bytes(&api, "/v1/games", r#"{"size": 3, "size": 4}"#), "size"),
        (api.get("/v1/analysis?board=X--------&winLength=3"), "winLength"),
        (api.get("/v1/analysis?board=X--------&board=X--------"), "board"),
    ] {
        let problem = answer.problem(400, "invalid_request");
        assert_eq!(problem["field"], field);
        assert!(text(&problem["detail"]).contains("win_length"));
    }
}

#[test]
fn a_bad_new_game_names_its_fault_and_field() {
    let api = Service::start();
    for (request, status, code, field) in [
        (json!({"size": 21}), 422, "invalid_rules", "size"),
        (json!({"size": 259}), 422, "invalid_rules", "size"),
        (json!({"win_length": 4}), 422, "invalid_rules", "win_length"),
        (json!({"size": 4, "width": 5, "height": 4}), 422, "invalid_rules", "size"),
        (json!({"width": 5}), 422, "invalid_rules", "height"),
        (json!({"width": 5, "height": 2}), 422, "invalid_rules", "height"),
        (json!({"variant": "wild"}), 422, "invalid_rules", "variant"),
        (json!({"variant": "misere", "size": 5}), 422, "invalid_rules", "variant"),
        (json!({"variant": "ultimate", "win_length": 5}), 422, "invalid_rules", "variant"),
        (json!({"variant": "vanishing", "board": "X--------"}), 400, "invalid_request", "board"),
        (json!({"variant": "ultimate", "moves": [41, 1]}), 409, "wrong_sub_board", "moves"),
        (json!({"board": "X--/---/---/---"}), 422, "invalid_board", "board"),
        (json!({"moves": [1], "indexes": [0]}), 400, "invalid_request", "indexes"),
        (json!({"indexes": [9]}), 422, "cell_out_of_range", "indexes"),
        (json!({"bot_move": "easy", "bot_skill": 1}), 400, "invalid_request", "bot_skill"),
        (json!({"bot_skill": 11}), 400, "invalid_request", "bot_skill"),
        (json!({"size": 3.5}), 400, "invalid_request", "size"),
        (json!({"size": "NaN"}), 400, "invalid_request", "size"),
        (json!({"first": "Z"}), 400, "invalid_request", "first"),
        (json!({"bot_move": "impossible"}), 400, "invalid_request", "bot_move"),
        (json!({"seed": -1}), 400, "invalid_request", "seed"),
        (json!({"seed": 1_u64 << 32}), 400, "invalid_request", "seed"),
        (json!({"moves": 5}), 400, "invalid_request", "moves"),
        (json!({"moves": [5, 5]}), 409, "cell_taken", "moves"),
        (json!({"moves": [5, 0]}), 422, "cell_out_of_range", "moves"),
        (json!({"moves": [1, 4, 2, 5, 3, 6]}), 409, "game_over", "moves"),
        (json!({"board": "XO"}), 422, "invalid_board", "board"),
        (json!({"board": "X--------", "size": 4}), 422, "invalid_board", "board"),
        (json!({"board": "XX-------"}), 422, "impossible_board", "board"),
        (json!({"board": "X--------", "turn": "X"}), 422, "impossible_board", "turn"),
        (json!({"board": "X--------", "first": "O"}), 422, "impossible_board", "first"),
    ] {
        assert_eq!(api.post("/v1/games", request).problem(status, code)["field"], field);
    }
    assert_eq!(api.post("/v1/games", json!({"seed": u32::MAX, "bot_move": "easy"})).status, 201);
}

#[test]
fn a_bad_move_says_what_to_do() {
    let api = Service::start();
    let moves = path(&api.game(json!({"moves": [5]})), "/moves");
    for (request, status, code, advice) in [
        (json!({"cell": 5}), 409, "cell_taken", "choose a free cell"),
        (json!({"cell": 0}), 422, "cell_out_of_range", "from 1 to 9"),
        (json!({"cell": 1e30}), 422, "cell_out_of_range", "from 1 to 9"),
        (json!({"index": 9}), 422, "cell_out_of_range", "from 0 to 8"),
        (json!({"row": 1, "col": 4}), 422, "cell_out_of_range", "from 1 to 3"),
        (json!({}), 400, "invalid_request", "`cell`"),
        (json!({"row": 1}), 400, "invalid_request", "`col`"),
        (json!({"cell": 1, "index": 0}), 400, "invalid_request", "only one way"),
        (json!({"cell": "b2"}), 400, "invalid_request", "which part of a name like b2 is the row"),
        (json!({"cell": [1, 2]}), 400, "invalid_request", "from 0 or from 1"),
        (
            json!({"cell": 1, "bot_move": "impossible"}),
            400,
            "invalid_request",
            "hard is the strongest",
        ),
        (json!({"cell": true}), 400, "invalid_request", "whole number"),
        (
            json!({"cell": 1, "bot_move": "pro"}),
            400,
            "invalid_request",
            "easy, medium, classic and hard",
        ),
    ] {
        let problem = api.post(&moves, request).problem(status, code);
        assert!(text(&problem["detail"]).contains(advice), "{problem}");
    }
}

#[test]
fn a_damaged_id_is_refused_on_every_game_route() {
    let api = Service::start();
    for id in ["ARsCBABZH7I", "ARsCBABZH7Ic", "arscbabzh7ib", "%00", "%FF", "❌", "%7Bid%7D"] {
        for route in ["", "/board.txt", "/board.svg", "/analysis", "/review"] {
            api.get(&format!("/v1/games/{id}{route}")).problem(404, "invalid_game_id");
        }
        api.post(&format!("/v1/games/{id}/moves"), json!({"cell": 1}))
            .problem(404, "invalid_game_id");
        api.post(&format!("/v1/games/{id}/bot-move"), json!({})).problem(404, "invalid_game_id");
    }
}

#[test]
fn fields_come_as_a_form_or_in_the_query_and_the_body_wins() {
    let api = Service::start();
    let expected = api.game(json!({"size": 4, "moves": [5, 1], "bot_move": "classic"}));
    for (query, body) in [
        ("", "size=4&moves=5,1&bot_move=classic"),
        ("", "size=4&moves=5&moves=1&bot_move=classic&seed=\n"),
        ("?size=4&moves=[5,1]&bot_move=classic&unknown=1", ""),
        ("?size=5&bot_move=classic", r#"{"size": 4, "indexes": [4, 0]}"#),
        ("?moves[]=5&moves[]=1&bot_move=easy", "size=4&bot_move=classic"),
    ] {
        assert_eq!(
            post_bytes(&api, &format!("/v1/games{query}"), body).json(),
            expected,
            "{query} {body}"
        );
    }
    let corner = api.game(json!({"moves": [1]}));
    for seed in 0..10 {
        let reply =
            post_bytes(&api, &path(&corner, &format!("/bot-move?level=hard&seed={seed}")), "");
        assert_eq!(reply.json()["last_move"]["cell"], 5);
    }
    post_bytes(&api, "/v1/games", "winLength=3").problem(400, "invalid_request");
    post_bytes(&api, &path(&corner, "/bot-move?level=pro"), "").problem(400, "invalid_request");
}

#[test]
fn moves_that_may_count_from_zero_are_told_the_way_out() {
    let api = Service::start();
    for (moves, advice) in [
        (json!([4, 0]), "`indexes`"),
        (json!([[1, 1]]), "from 0 or from 1"),
        (json!(["b2"]), "is the row"),
    ] {
        let answer = api.post("/v1/games", json!({"moves": moves}));
        assert!(answer.status >= 400 && answer.text.contains(advice), "{answer:?}");
    }
}

#[test]
fn a_slip_in_a_query_is_understood_or_refused() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    let corner = api.game(json!({"moves": [1]}));
    for (seed, bot) in (0..10).zip(["bot_move=hard", "bot_skill=10"].into_iter().cycle()) {
        let reply = post_bytes(&api, &path(&corner, &format!("/bot-move?{bot}&seed={seed}")), "");
        assert_eq!(reply.json()["last_move"]["cell"], 5);
    }
    for (answer, field, meant) in [
        (post_bytes(&api, "/v1/games?winLength=3", ""), "winLength", "`win_length`"),
        (post_bytes(&api, "/v1/games?bot-move=hard", "{}"), "bot-move", "`bot_move`"),
        (post_bytes(&api, "/v1/rooms?turnSeconds=30", ""), "turnSeconds", "`turn_seconds`"),
        (api.get(&path(&corner, "/board.txt?Style=emoji")), "Style", "`style`"),
    ] {
        let problem = answer.problem(400, "invalid_request");
        assert!(problem["field"] == field && text(&problem["detail"]).contains(meant), "{problem}");
    }
    let record = api.post("/v1/games", json!({"board": "h8i9i7", "size": 15}));
    assert!(text(&record.problem(422, "invalid_board")["detail"]).contains("`moves`"));
}

#[test]
fn a_board_that_fits_only_with_minus_one_as_empty_is_told_so() {
    let api = Service::start();
    let detail =
        |answer: Answer| text(&answer.problem(422, "impossible_board")["detail"]).to_owned();
    for board in [json!([1, 0, -1, -1, -1, -1, -1, -1, -1]), json!("-1,-1,-1,-1,-1,-1,-1,-1,-1")] {
        assert!(detail(api.post("/v1/games", json!({"board": board}))).contains("-1 for an empty"));
    }
    assert!(detail(api.get("/v1/analysis?board=1,0,-1,-1,-1,-1,-1,-1,-1")).contains("-1 for an"));
    let hopeless = api.post("/v1/games", json!({"board": [1, 1, 1, 1, 1, 1, -1, 0, 0]}));
    assert!(detail(hopeless).contains("more than one mark ahead"));
}

#[test]
fn a_null_in_the_body_leaves_the_field_to_the_query() {
    let api = Service::start();
    assert_eq!(api.post("/v1/games?size=4", json!({"size": null})).json()["size"], 4);
    assert_eq!(post_bytes(&api, "/v1/games?size=4", "size=").json()["size"], 4);
    assert_eq!(api.post("/v1/games?size=4", json!({"size": 5})).json()["size"], 5);
}

#[test]
fn every_query_may_hold_other_names() {
    let api = Service::start();
    let game = api.game(json!({"moves": [5]}));
    let routes = ["", "/evaluation", "/analysis", "/report", "/review", "/board.txt"];
    let of_game = routes.map(|route| path(&game, &format!("{route}?")));
    let others = ["/v1/analysis?board=X---O---X&", "/v1/puzzle?seed=1&"].map(String::from);
    for route in of_game.into_iter().chain(others) {
        let answer = api.get(&format!("{route}_=1&utm_source=x"));
        assert_eq!((answer.status, answer.text), (200, api.get(&route).text), "{route}");
    }
    api.get("/v1/puzzle?winIn=3").problem(400, "invalid_request");
}
