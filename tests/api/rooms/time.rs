use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Events, Seat, Store, on_both_stores};
use crate::{
    assert_has,
    client::{Api, text},
    processes::Replica,
};

on_both_stores![
    a_player_who_overruns_the_clock_loses_and_streams_hear_of_it,
    a_deadline_outlives_the_server,
    game_clocks_hold_across_kill_9_and_replicas,
    the_grace_lasts_until_the_host_has_moved,
    quick_match_pairs_only_equal_clocks,
    a_room_expires_a_day_after_its_last_change,
];

const HOUR: Duration = Duration::from_hours(1);

fn time(value: &Value) -> Timestamp {
    text(value).parse().unwrap()
}

fn a_player_who_overruns_the_clock_loses_and_streams_hear_of_it(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({"turn_seconds": 3600}));
    api.clock.advance(HOUR / 2);
    let moved = x.play(5).json();
    assert_eq!(time(&moved["expires_at"]), time(&moved["turn_deadline"]) + 24 * HOUR);

    api.clock.advance(HOUR - Duration::from_secs(10));
    let mut events = Events::open(&api, &x.code);
    assert_eq!(events.room(), moved, "each move restarts the clock");
    // Too short for a keep-alive, so only the deadline can wake the stream.
    api.clock.advance(Duration::from_secs(10));
    let lost = events.room();
    assert_has(
        &lost,
        json!({"winner": "X", "ended_by": "timeout", "turn_deadline": null, "version": 4}),
    );
    o.play(1).problem(409, "game_over");
    assert_eq!(o.room(), lost);
}

fn a_deadline_outlives_the_server(store: &Store) {
    let [x, _] = Seat::pair(&store.serve(&[]), json!({"turn_seconds": 3600}));
    let restarted = store.serve(&[]);
    restarted.clock.advance(HOUR);
    x.via(&restarted).play(5).problem(409, "game_over");
    assert_has(&x.via(&restarted).room(), json!({"winner": "O", "ended_by": "timeout"}));
}

fn a_room_expires_a_day_after_its_last_change(store: &Store) {
    let api = store.serve(&[]);
    let [x, _] = Seat::pair(&api, json!({}));
    api.clock.advance(23 * HOUR);
    let moved = x.play(5).json();
    api.clock.advance(23 * HOUR);
    let mut events = Events::open(&api, &x.code);
    assert_eq!([events.room(), x.room()], [moved.clone(), moved]);

    api.clock.advance(HOUR);
    assert_eq!(events.collect::<Vec<_>>(), ["event: expired\ndata: {}"]);
    api.get(&x.path("")).problem(404, "room_not_found");
    x.act("/resign", json!({})).problem(404, "room_not_found");
}

fn seconds_left(room: &Value) -> [f64; 2] {
    // The test itself takes a few seconds at most.
    [0, 1].map(|seat| {
        (room["players"][seat]["seconds_left"].as_f64().unwrap() / 100.0).round() * 100.0
    })
}

fn game_clocks_hold_across_kill_9_and_replicas(store: &Store) {
    let mut replica = Replica::start(&["--store", &store.url()]);
    let [x, o] = Seat::pair(
        &Api::at(&replica.address),
        json!({"game_seconds": 3600, "increment_seconds": 600}),
    );
    assert_eq!(seconds_left(&x.play(5).json()), [4200.0, 3600.0]);
    replica.process.kill();

    let api = store.serve(&[]);
    let [x, o] = [x.via(&api), o.via(&api)];
    api.clock.advance(HOUR / 2);
    assert_eq!(seconds_left(&o.play(1).json()), [4200.0, 2400.0]);
    api.clock.advance(HOUR);
    let (deadline, offered) =
        (x.room()["turn_deadline"].take(), x.act("/takeback", json!({})).json());
    assert_eq!((seconds_left(&offered), &offered["turn_deadline"]), ([600.0, 2400.0], &deadline));
    assert_eq!(seconds_left(&o.act("/takeback", json!({})).json()), [0.0, 1800.0]);

    x.act("/draw", json!({})).json();
    api.clock.advance(HOUR);
    o.act("/draw", json!({})).problem(409, "game_over");
    assert_has(&o.room(), json!({"winner": "O", "ended_by": "timeout", "offer": null}));
    assert_eq!(o.room()["players"][0]["seconds_left"], 0.0);
}

fn the_grace_lasts_until_the_host_has_moved(store: &Store) {
    let api = store.serve(&[]);
    let [host, guest] = Seat::pair(
        &api,
        json!({"mark": "O", "turn_seconds": 60, "game_seconds": 100, "grace_seconds": 600}),
    );
    let allowed = |room: Value| {
        time(&room["turn_deadline"]).duration_since(time(&room["changed_at"])).as_secs()
    };
    assert_eq!(allowed(guest.play(5).json()), 660);
    api.clock.advance(Duration::from_secs(590));
    assert_eq!(allowed(host.play(1).json()), 60);
    assert_eq!(seconds_left(&host.room()), [100.0; 2]);
}

fn quick_match_pairs_only_equal_clocks(store: &Store) {
    let api = store.serve(&[]);
    let seek = |clock| api.post("/v1/rooms/match", clock).json()["room"].take();
    for clock in [
        json!({}),
        json!({"game_seconds": 60}),
        json!({"game_seconds": 60, "increment_seconds": 1}),
    ] {
        assert_eq!(seek(clock)["status"], "waiting");
    }
    let paired = seek(json!({"game_seconds": 60, "increment_seconds": 0}));
    assert_has(
        &paired,
        json!({"status": "playing", "turn_seconds": null, "game_seconds": 60, "increment_seconds": 0}),
    );
    api.post("/v1/rooms/match", json!({"increment_seconds": 1})).problem(400, "invalid_request");
}
