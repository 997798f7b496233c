use std::{sync::Barrier, thread, time::Duration};

use serde_json::{Value, json};

use super::{Seat, Store, on_both_stores};
use crate::{assert_has, client::Answer};

on_both_stores![
    a_draw_is_offered_declined_and_agreed,
    a_take_back_spares_the_opening_and_acts_once,
    a_take_back_returns_the_increments,
    an_offer_of_a_draw_outlasts_ones_own_move,
    a_bot_agrees_only_to_a_dead_draw,
    the_token_may_come_in_the_body,
    races_between_replicas_have_one_winner,
];

fn a_draw_is_offered_declined_and_agreed(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    let offered = o.act("/draw", json!({"version": 2})).json();
    assert_has(&offered, json!({"version": 3, "offer": {"kind": "draw", "by": "O"}}));
    assert_eq!(o.act("/draw", json!({"version": 2})).json(), offered);
    assert_eq!(x.act("/draw", json!({"accept": "false"})).json()["offer"], Value::Null);
    o.act("/draw", json!({})).problem(409, "offer_declined");
    // A released client knows nothing of offers, and names the version at which its turn began.
    x.act("/moves", json!({"cell": 5, "version": 2})).json();

    o.act("/draw", json!({})).json();
    let accept = || x.act("/draw", json!({"version": 6}));
    assert_has(
        &accept().json(),
        json!({"ended_by": "agreement", "winner": null, "draws": 1, "offer": null}),
    );
    for seat in [&x, &o] {
        seat.act("/rematch", json!({})).json();
    }
    o.act("/draw", json!({})).json();
    accept().problem(409, "stale_version");
}

fn a_take_back_spares_the_opening_and_acts_once(store: &Store) {
    let api = store.serve(&[]);
    api.post("/v1/rooms", json!({"moves": [1, 4, 2, 5, 3]})).problem(409, "game_over");
    let [x, o] = Seat::pair(&api, json!({"size": 9, "labels": "e5 e4 d4"}));
    o.play(1).json();
    x.act("/takeback", json!({})).problem(409, "nothing_to_take_back");
    x.alternate(&o, &[2, 3, 4]);
    let version = o.act("/takeback", json!({})).json()["version"].take();
    let accept = || x.act("/takeback", json!({"version": version}));
    assert_has(&accept().json()["game"], json!({"moves": [41, 32, 31, 1, 2], "turn": "O"}));
    accept().problem(409, "stale_version");

    x.act("/resign", json!({})).json();
    let [_, again] = [&x, &o].map(|seat| seat.act("/rematch", json!({})).json());
    assert_has(&again["game"], json!({"moves": [41, 32, 31], "first": "O", "turn": "X"}));
}

fn a_take_back_returns_the_increments(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({"game_seconds": 10, "increment_seconds": 600}));
    let take_back = || [&x, &o].map(|seat| seat.act("/takeback", json!({})).json())[1].clone();
    let left =
        |room: &Value| [0, 1].map(|seat| room["players"][seat]["seconds_left"].as_f64().unwrap());
    for _ in 0..3 {
        x.play(5).json();
        assert!(left(&take_back()).iter().all(|&seconds| seconds <= 10.0));
    }
    x.alternate(&o, &[5, 1]);
    api.clock.advance(Duration::from_secs(300));
    let room = take_back();
    assert!(left(&room)[0] == 5.0 && left(&room)[1] <= 10.0, "{room}");
}

fn an_offer_of_a_draw_outlasts_ones_own_move(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    x.act("/draw", json!({})).json();
    assert_eq!(x.play(5).json()["offer"], json!({"kind": "draw", "by": "X"}));
    assert_eq!(o.play(1).json()["offer"], Value::Null);
    x.act("/draw", json!({})).json();
    x.play(9).json();
    assert_eq!(o.act("/draw", json!({})).json()["ended_by"], "agreement");
}

fn a_bot_agrees_only_to_a_dead_draw(store: &Store) {
    let api = store.serve(&[]);
    let open = Seat::host(&api, json!({"bot": "hard", "moves": [5, 1]}));
    assert_has(&open.act("/draw", json!({})).json(), json!({"status": "playing", "offer": null}));
    open.act("/draw", json!({})).problem(409, "offer_declined");
    open.play(9).json();
    let replied = open.room_at(4);
    assert_has(
        &open.act("/takeback", json!({})).json(),
        json!({"game": replied["game"], "offer": null}),
    );

    let dead = Seat::host(&api, json!({"bot": "hard", "moves": [1, 2, 3, 5, 4, 6, 8, 7]}));
    assert_eq!(dead.act("/draw", json!({})).json()["ended_by"], "agreement");
}

fn the_token_may_come_in_the_body(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    x.act("/moves", json!({"cell": 5, "token": o.token})).problem(401, "invalid_token");
    api.post(&x.path(&format!("/resign?token={}", x.token)), json!({}))
        .problem(401, "invalid_token");
    api.post(&x.path("/moves"), json!({"cell": 5, "token": x.token})).json();
    o.act("/moves", json!({"cell": 1, "token": o.token})).json();
    for action in ["/draw", "/takeback", "/resign", "/rematch", "/leave"] {
        api.post(&x.path(action), json!({"token": "no token"})).problem(401, "invalid_token");
        api.post(&x.path(action), json!({"token": x.token})).json();
    }
}

/// Which of two calls that start together succeed.
fn race(calls: [&(dyn Fn() -> Answer + Sync); 2]) -> [bool; 2] {
    let start = &Barrier::new(2);
    thread::scope(|scope| {
        let racers = calls.map(|call| scope.spawn(move || (start.wait(), call()).1));
        racers.map(|racer| racer.join().unwrap()).map(|answer| {
            assert!([200, 409].contains(&answer.status), "{answer:?}");
            answer.status == 200
        })
    })
}

fn races_between_replicas_have_one_winner(store: &Store) {
    let (one, other) = (store.serve(&[]), store.serve(&[]));
    for _ in 0..10 {
        let [x, o] = Seat::pair(&one, json!({"turn_seconds": 60}));
        let o = o.via(&other);
        x.alternate(&o, &[1, 2]);
        let ask = |seat: &Seat| seat.act("/takeback", json!({"version": 4}));
        let [by_x, by_o] = race([&|| ask(&x), &|| ask(&o)]);
        assert_ne!(by_x, by_o);
        assert_has(
            &x.room(),
            json!({"version": 5, "offer": {"kind": "takeback", "by": if by_x { "X" } else { "O" }}}),
        );

        let version = x.play(3).json()["version"].as_u64().unwrap();
        x.act("/draw", json!({})).json();
        let accept = || o.act("/draw", json!({"version": version + 1}));
        let [is_drawn, has_moved] =
            race([&accept, &|| o.via(&one).act("/moves", json!({"cell": 4, "version": version}))]);
        assert_ne!(is_drawn, has_moved);
        assert_has(&x.room(), json!({"draws": u8::from(is_drawn), "version": version + 2}));
    }
    // One replica finds the time up, while the other would still take the acceptance.
    one.clock.advance(Duration::from_secs(90));
    for _ in 0..10 {
        let [x, o] = Seat::pair(&other, json!({"turn_seconds": 60}));
        x.act("/draw", json!({})).json();
        let [is_drawn, _] =
            race([&|| o.act("/draw", json!({"version": 3})), &|| one.get(&x.path(""))]);
        assert_has(
            &x.room(),
            json!({"version": 4, "ended_by": if is_drawn { "agreement" } else { "timeout" }}),
        );
    }
}
