//! Cancelling a search, and who is away.

use std::{thread, time::Duration};

use reqwest::Method;
use serde_json::{Value, json};

use super::{Events, Seat, Store, on_both_stores};
use crate::{
    assert_has,
    client::{Answer, Api, Ask},
};

on_both_stores![
    a_cancelled_waiter_is_offered_to_nobody,
    a_search_that_arrives_after_its_cancellation_is_refused_for_a_minute,
    cancelling_leaves_a_room_that_has_begun,
    a_search_and_its_cancellation_may_race,
    a_cancellation_needs_one_valid_token,
    a_stranger_is_away_after_30_seconds_of_silence,
    every_call_with_the_token_counts_as_being_there,
    a_stream_tells_of_absences_and_not_of_sightings,
    nobody_is_away_outside_quick_match,
];

const TOKEN: &str = "a-random-token-of-my-own";

fn seek(api: &Api, token: &str) -> Answer {
    api.post("/v1/rooms/match", json!({"token": token, "turn_seconds": 86_400}))
}

fn seated(api: &Api, name: &str) -> Seat {
    Seat::new(api, &seek(api, &format!("{TOKEN}-{name}")).json())
}

fn cancel(api: &Api, token: &str) -> Value {
    api.post("/v1/rooms/match/cancel", json!({"token": token})).json()["room"].take()
}

fn visit(seat: &Seat) -> Value {
    seat.api.request(Method::GET, &seat.path("")).bearer_auth(&seat.token).answer().json()
}

fn away(room: &Value) -> [bool; 2] {
    [0, 1].map(|nth| room["players"][nth]["away"].as_bool().unwrap())
}

fn a_cancelled_waiter_is_offered_to_nobody(store: &Store) {
    let api = store.serve(&[]);
    let waiter = seated(&api, "waiter");
    assert_eq!(cancel(&api, &waiter.token)["code"], waiter.code);
    assert_eq!(cancel(&api, &waiter.token), Value::Null);
    api.get(&waiter.path("")).problem(404, "room_not_found");
    assert_eq!(seated(&api, "next").room()["status"], "waiting");
    seek(&api, &waiter.token).problem(409, "search_cancelled");
}

fn a_search_that_arrives_after_its_cancellation_is_refused_for_a_minute(store: &Store) {
    let (api, other) = (store.serve(&[]), store.serve(&[]));
    assert_eq!(cancel(&other, TOKEN), Value::Null);
    api.clock.advance(Duration::from_secs(55));
    let waiter = seated(&api, "waiter");
    seek(&api, TOKEN).problem(409, "search_cancelled");
    assert_eq!(waiter.room()["status"], "waiting");
    api.clock.advance(Duration::from_secs(5));
    assert_eq!(seek(&api, TOKEN).json()["room"]["code"], waiter.code);
}

fn cancelling_leaves_a_room_that_has_begun(store: &Store) {
    let api = store.serve(&[]);
    let (x, o) = (seated(&api, "x"), seated(&api, "o"));
    let by_header = api.request(Method::POST, "/v1/rooms/match/cancel").bearer_auth(&o.token);
    let left = by_header.answer().json()["room"].take();
    assert_has(&left, json!({"status": "finished", "winner": "X", "ended_by": "resignation"}));
    assert_eq!(left["players"][1]["left"], true);
    cancel(&api, &o.token);
    assert_eq!(x.room(), left);
    seek(&api, &o.token).problem(409, "search_cancelled");
}

fn a_search_and_its_cancellation_may_race(store: &Store) {
    let replicas = [store.serve(&[]), store.serve(&[])];
    let [here, there] = replicas.each_ref().map(|api| Api::clone(api));
    cancel(&here, TOKEN);
    for round in 0..30 {
        let token = format!("{TOKEN}-{round}");
        let sought = thread::scope(|scope| {
            scope.spawn(|| cancel(&there, &token));
            seek(&here, &token)
        });
        if sought.status == 200 {
            let seat = Seat::new(&here, &sought.json());
            here.get(&seat.path("")).problem(404, "room_not_found");
        } else {
            sought.problem(409, "search_cancelled");
        }
    }
}

fn a_cancellation_needs_one_valid_token(store: &Store) {
    let api = store.serve(&[]);
    for body in [json!({}), json!({"token": "short"})] {
        let problem = api.post("/v1/rooms/match/cancel", body).problem(400, "invalid_request");
        assert_eq!(problem["field"], "token");
    }
    let request = api.request(Method::POST, "/v1/rooms/match/cancel").bearer_auth("another");
    request.json(&json!({"token": TOKEN})).answer().problem(401, "invalid_token");
    assert_eq!(seek(&api, TOKEN).status, 200);
}

fn a_stranger_is_away_after_30_seconds_of_silence(store: &Store) {
    let api = store.serve(&[]);
    let (x, o) = (seated(&api, "x"), seated(&api, "o"));
    let before = x.room();
    api.clock.advance(Duration::from_secs(25));
    assert_eq!(visit(&x), before);
    api.clock.advance(Duration::from_secs(5));
    assert_eq!(away(&x.room()), [false, true]);
    assert_eq!(away(&visit(&Seat { token: TOKEN.into(), ..o.clone() })), [false, true]);

    let other = store.serve(&[]);
    other.clock.advance(Duration::from_secs(30));
    assert_eq!(away(&x.via(&other).room()), [false, true]);
    assert_eq!(visit(&o.via(&other)), before);
    assert_eq!(x.room(), before);
}

fn every_call_with_the_token_counts_as_being_there(store: &Store) {
    let api = store.serve(&[]);
    let (x, _) = (seated(&api, "x"), seated(&api, "o"));
    let calls: [(&dyn Fn() -> Answer, u16); 4] = [
        (&|| x.play(5), 200),
        (&|| x.play(1), 409),
        (&|| seek(&api, &x.token), 200),
        (&|| api.post(&x.path("/join"), json!({"token": x.token})), 200),
    ];
    for (call, status) in calls {
        api.clock.advance(Duration::from_secs(30));
        assert_eq!(away(&x.room()), [true, true]);
        assert_eq!(call().status, status);
        assert_eq!(away(&x.room()), [false, true]);
    }
}

fn a_stream_tells_of_absences_and_not_of_sightings(store: &Store) {
    let api = store.serve(&[]);
    let (x, o) = (seated(&api, "x"), seated(&api, "o"));
    api.clock.advance(Duration::from_secs(20));
    let mut events = Events::open(&api, &x.code);
    assert_eq!(away(&events.room()), [false, false]);
    visit(&x);
    api.clock.advance(Duration::from_secs(10));
    let room = events.room();
    assert_eq!((away(&room), &room["version"]), ([false, true], &json!(2)));
    visit(&o);
    assert_eq!(away(&events.room()), [false, false]);
}

fn nobody_is_away_outside_quick_match(store: &Store) {
    let api = store.serve(&[]);
    let [host, _] = Seat::pair(&api, json!({}));
    let player = Seat::host(&api, json!({"bot": "easy"}));
    let record = store.read(&host.code);
    api.clock.advance(Duration::from_secs(60));
    assert_eq!([away(&visit(&host)), away(&player.room())], [[false; 2]; 2]);
    assert_eq!(store.read(&host.code), record);
}
