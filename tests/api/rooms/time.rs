use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Events, Seat, Store, on_both_stores};
use crate::{assert_has, client::text};

on_both_stores![
    a_player_who_overruns_the_clock_loses_and_streams_hear_of_it,
    a_deadline_outlives_the_server,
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
