use reqwest::Method;
use serde_json::json;

use super::{Seat, Store, on_both_stores};
use crate::{
    assert_has,
    client::{Ask, text},
    service::Service,
};

on_both_stores![
    a_room_waits_and_then_seats_one_guest,
    games_end_in_each_way_and_the_score_runs_on,
    a_repeated_request_acts_once,
    only_a_token_of_this_room_changes_it,
    checks_run_in_the_documented_order,
    rooms_and_their_creation_are_capped,
];

fn a_room_waits_and_then_seats_one_guest(store: &Store) {
    let api = store.serve(&[]);
    let name = "<b>\"名\"\n\ndata: x\0'); DROP";
    let created = api.post("/v1/rooms", json!({"size": 4, "mark": "o", "name": name}));
    let (seated, location) = (created.json(), created.header("location"));
    assert_eq!((created.status, created.header("cache-control")), (201, "no-store"));
    assert_eq!(seated["seat"]["mark"], "O");
    assert_eq!(api.get(&location.to_lowercase()).json(), seated["room"]);
    assert_has(&seated["room"], json!({"status": "waiting", "version": 1, "turn_deadline": null}));

    let joined = api.post(&format!("{location}/join"), json!({})).json();
    let players = json!([
        {"mark": "O", "name": name, "wins": 0, "wants_rematch": false, "bot": false, "left": false, "away": false, "seconds_left": null},
        {"mark": "X", "name": "Player X", "wins": 0, "wants_rematch": false, "bot": false, "left": false, "away": false, "seconds_left": null},
    ]);
    assert_has(&joined["room"], json!({"status": "playing", "version": 2, "players": players}));
    assert_has(&joined["room"]["game"], json!({"size": 4, "win_length": 4, "turn": "X"}));
    api.post(&format!("{location}/join"), json!({})).problem(409, "room_full");

    let visible = api.get(location).text + &store.read(text(&seated["room"]["code"]));
    assert!(
        [seated, joined].iter().all(|seated| !visible.contains(text(&seated["seat"]["token"])))
    );
}

fn games_end_in_each_way_and_the_score_runs_on(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    let rematch = || {
        let asked = o.act("/rematch", json!({})).json();
        assert_eq!([0, 1].map(|seat| &asked["players"][seat]["wants_rematch"]), [false, true]);
        let room = x.act("/rematch", json!({})).json();
        assert_has(&room, json!({"status": "playing", "winner": null, "ended_by": null}));
        room["game"]["turn"].clone()
    };
    let won = x.alternate(&o, &[1, 4, 2, 5, 3]);
    assert_has(
        &won,
        json!({"status": "finished", "winner": "X", "ended_by": "line", "version": 7}),
    );

    assert_eq!(rematch(), "O");
    let drawn = o.alternate(&x, &[1, 2, 3, 5, 4, 6, 8, 7, 9]);
    assert_has(&drawn, json!({"winner": null, "ended_by": "full_board", "draws": 1}));

    assert_eq!(rematch(), "X");
    let resigned = o.act("/resign", json!({})).json();
    assert_has(&resigned, json!({"status": "finished", "winner": "X", "ended_by": "resignation"}));
    assert_eq!(resigned["game"]["status"], "in_progress");
    assert_eq!([0, 1].map(|seat| &resigned["players"][seat]["wins"]), [2, 0]);
    x.play(1).problem(409, "game_over");
}

fn a_repeated_request_acts_once(store: &Store) {
    let api = store.serve(&[]);
    let x = Seat::host(&api, json!({}));
    let o = Seat { token: "a-token-that-the-guest-chose".into(), ..x.clone() };
    let join = || api.post(&x.path("/join"), json!({"token": o.token})).json();
    assert_eq!(join(), join());

    x.act("/moves", json!({"cell": 5, "version": 2})).json();
    o.play(1).json();
    x.act("/moves", json!({"cell": 9, "version": 2})).problem(409, "stale_version");

    x.act("/resign", json!({"version": 4})).json();
    x.act("/resign", json!({"version": 4})).problem(409, "stale_version");

    let rematch = |seat: &Seat, version| seat.act("/rematch", json!({"version": version}));
    rematch(&x, 4).problem(409, "stale_version");
    assert_eq!(rematch(&x, 5).json(), rematch(&x, 5).json());
    assert_eq!(rematch(&o, 5).json(), rematch(&o, 5).json());
    x.act("/resign", json!({"version": 4})).problem(409, "stale_version");
    assert_has(&x.room(), json!({"version": 7, "status": "playing"}));

    x.act("/resign", json!({})).json();
    rematch(&o, 5).problem(409, "stale_version");
}

fn only_a_token_of_this_room_changes_it(store: &Store) {
    let api = store.serve(&[]);
    let [x, _] = Seat::pair(&api, json!({}));
    let (before, stranger) = (x.room(), Seat::host(&api, json!({})));
    for (action, body) in
        [("/moves", json!({"cell": 5})), ("/resign", json!({})), ("/rematch", json!({}))]
    {
        let request = || api.request(Method::POST, &x.path(action)).json(&body);
        for request in
            [request(), request().bearer_auth(&stranger.token), request().bearer_auth("x")]
        {
            let answer = request.answer();
            answer.problem(401, "invalid_token");
            assert_eq!(answer.header("www-authenticate"), "Bearer");
        }
    }
    assert_eq!(x.room(), before);
}

fn checks_run_in_the_documented_order(store: &Store) {
    let api = store.serve(&[]);
    let waiting = Seat::host(&api, json!({}));
    let [x, o] = Seat::pair(&api, json!({}));
    let (all_wrong, off_the_board) = (json!({"cell": 0, "version": 9}), json!({"cell": 0}));
    for code in ["ZZZZZZZZ", "short", "%00"] {
        let lost = Seat { code: code.into(), ..x.clone() };
        lost.act("/moves", all_wrong.clone()).problem(404, "room_not_found");
        api.get(&lost.path("/events")).problem(404, "room_not_found");
    }
    Seat { token: o.token.clone(), ..waiting.clone() }
        .act("/moves", all_wrong.clone())
        .problem(401, "invalid_token");
    waiting.act("/moves", all_wrong).problem(409, "stale_version");
    waiting.act("/moves", off_the_board.clone()).problem(409, "room_waiting");
    o.act("/moves", off_the_board.clone()).problem(409, "not_your_turn");
    x.act("/moves", off_the_board).problem(422, "cell_out_of_range");
    x.act("/rematch", json!({})).problem(409, "game_in_progress");
    assert_eq!(x.play(5).json()["version"], 3, "no refusal is a change");
    o.play(5).problem(409, "cell_taken");
}

fn rooms_and_their_creation_are_capped(store: &Store) {
    let api = store.serve(&["--max-rooms", "2", "--room-creations-per-hour", "4"]);
    let create = || api.post("/v1/rooms", json!({}));
    assert_eq!([create().status, create().status], [201, 201]);
    create().problem(503, "overloaded");
    assert_eq!(api.metric("tictactoe_rooms"), 2.0);

    api.clock.advance(std::time::Duration::from_hours(24));
    assert_eq!(create().status, 201);
    assert_eq!(api.metric("tictactoe_rooms"), 1.0);
    create().problem(429, "rate_limited");
}

#[test]
fn bad_settings_are_refused_by_field() {
    let store = Store::sqlite();
    let api = store.serve(&[]);
    let room = Seat::host(&api, json!({"name": "𝕏".repeat(40), "turn_seconds": 86_400}));
    for (path, field, value) in [
        ("/v1/rooms", "name", json!("x".repeat(41))),
        ("/v1/rooms", "turn_seconds", json!(4)),
        ("/v1/rooms", "turn_seconds", json!(86_401)),
        (&room.path("/join"), "token", json!("short")),
        (&room.path("/join"), "token", json!("long enough but with spaces")),
    ] {
        assert_eq!(
            api.post(path, json!({field: value})).problem(400, "invalid_request")["field"],
            field
        );
    }
}

#[test]
fn with_rooms_off_their_routes_and_the_options_say_so() {
    let api = Service::start();
    for answer in [api.post("/v1/rooms", json!({})), api.get("/v1/rooms/K7QF2M9X/events")] {
        assert!(text(&answer.problem(404, "not_found")["detail"]).contains("switched off"));
    }
    assert_eq!(api.get("/v1/options").json()["rooms"], false);
    assert_eq!(api.get("/ready").json(), json!({"status": "ok", "store": "off"}));
}
