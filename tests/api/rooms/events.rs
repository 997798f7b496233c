use std::time::Duration;

use reqwest::Method;
use serde_json::json;

use super::{Events, Seat, Store, on_both_stores};
use crate::{client::Ask, processes::eventually};

on_both_stores![
    a_stream_sends_the_room_on_connecting_and_after_each_change,
    a_keep_alive_reads_the_room_again,
    streams_are_capped_and_a_client_who_leaves_frees_its_place,
];

fn a_stream_sends_the_room_on_connecting_and_after_each_change(store: &Store) {
    let api = store.serve(&[]);
    let host = Seat::host(&api, json!({"name": "a\n\nevent: expired"}));
    let mut streams = [(); 2].map(|()| Events::open(&api, &host.code));
    let mut assert_all_hear =
        |room| assert!(streams.iter_mut().all(|events| events.room() == room));

    assert_all_hear(host.room());
    assert_all_hear(api.post(&host.path("/join"), json!({})).json()["room"].take());
    assert_all_hear(host.play(5).json());
    assert_all_hear(host.act("/resign", json!({})).json());
    assert_all_hear(host.act("/rematch", json!({})).json());

    let head = api.request(Method::HEAD, &host.path("/events")).answer();
    assert_eq!((head.status, head.header("x-accel-buffering")), (200, "no"));
}

fn a_keep_alive_reads_the_room_again(store: &Store) {
    let api = store.serve(&[]);
    let host = Seat::host(&api, json!({}));
    let mut events = Events::open(&api, &host.code);
    events.room();
    api.clock.advance(Duration::from_secs(15));
    assert_eq!(events.next().unwrap(), ": keep-alive");

    store.write(&host.code, &store.read(&host.code).replace("\"version\":1", "\"version\":2"));
    api.clock.advance(Duration::from_secs(15));
    assert_eq!(events.room()["version"], 2);
}

fn streams_are_capped_and_a_client_who_leaves_frees_its_place(store: &Store) {
    let api = store.serve(&["--max-streams", "1"]);
    let host = Seat::host(&api, json!({}));
    let events = Events::open(&api, &host.code);
    api.get(&host.path("/events")).problem(503, "overloaded");
    assert_eq!(api.metric("tictactoe_streams"), 1.0);

    drop(events);
    eventually("the stream is closed", || (api.metric("tictactoe_streams") == 0.0).then_some(()));
    assert_eq!(Events::open(&api, &host.code).room(), host.room());
}
