use std::time::Duration;

use serde_json::{Value, json};

use super::{Seat, Store, on_both_stores};
use crate::{assert_has, client::Api, processes::Replica};

on_both_stores![
    a_room_keeps_its_last_twenty_results,
    grace_lengthens_only_the_first_turn,
    each_finished_game_is_logged_once,
    a_timeout_is_logged_though_nobody_reads_the_room_and_its_server_is_gone,
];

fn a_room_keeps_its_last_twenty_results(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    assert_has(&x.room(), json!({"game_number": 1, "results": []}));
    let won = x.alternate(&o, &[1, 4, 2, 5, 3]);
    assert_has(
        &won["results"][0],
        json!({"number": 1, "game_id": won["game"]["id"], "winner": "X", "ended_by": "line"}),
    );
    for (seat, action) in
        [(&x, "/rematch"), (&o, "/rematch"), (&x, "/resign")].into_iter().cycle().take(3 * 21)
    {
        seat.act(action, json!({})).json();
    }
    let room = x.room();
    let numbers =
        room["results"].as_array().unwrap().iter().map(|result| result["number"].as_u64().unwrap());
    assert!(numbers.eq(3..=22) && room["game_number"] == 22, "{room}");
}

fn grace_lengthens_only_the_first_turn(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({"turn_seconds": 60, "grace_seconds": 600}));
    api.clock.advance(Duration::from_secs(630));
    x.play(5).json();
    api.clock.advance(Duration::from_secs(60));
    assert_has(&o.room()["results"][0], json!({"winner": "X", "ended_by": "timeout"}));
    api.post("/v1/rooms", json!({"grace_seconds": 601})).problem(400, "invalid_request");
}

fn each_finished_game_is_logged_once(store: &Store) {
    let replica = Replica::start(&["--store", &store.url(), "--log-format", "json"]);
    let [x, o] = Seat::pair(&Api::at(&replica.address), json!({}));
    let won = x.alternate(&o, &[1, 4, 2, 5, 3]);
    for (seat, action) in [(&x, "/rematch"), (&o, "/rematch"), (&x, "/leave"), (&x, "/leave")] {
        seat.act(action, json!({})).json();
    }
    let log = replica.log_with("resignation");
    let events: Vec<Value> = log
        .lines()
        .filter(|line| line.contains("game finished"))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(events.len(), 2, "{log}");
    assert_has(
        &events[0],
        json!({"room": x.code, "number": 1, "game_id": won["game"]["id"], "winner": "X", "ended_by": "line"}),
    );
}

fn a_timeout_is_logged_though_nobody_reads_the_room_and_its_server_is_gone(store: &Store) {
    let start = || Replica::start(&["--store", &store.url()]);
    let pair =
        |replica: &Replica| Seat::pair(&Api::at(&replica.address), json!({"turn_seconds": 5}));
    let [earlier, _] = pair(&start());
    let replica = start();
    let [later, _] = pair(&replica);
    let log = replica.log_with(&later.code);
    for code in [earlier.code, later.code] {
        let line = format!("game finished room={code}");
        assert_eq!(log.matches(&line).count(), 1, "{log}");
    }
    assert_eq!(log.matches("timeout").count(), 2, "{log}");
}
