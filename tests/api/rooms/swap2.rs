use std::time::Duration;

use serde_json::{Value, json};

use super::{Seat, Store, on_both_stores, races::race};
use crate::{assert_has, client::text, processes::eventually};

on_both_stores![
    two_people_go_through_every_step_and_a_restart_at_each,
    what_does_not_fit_is_refused_and_changes_nothing,
    of_many_simultaneous_choices_one_lands,
    the_actor_loses_on_time_and_the_other_seat_places_next,
    every_bot_places_and_chooses_and_then_moves,
    quick_match_pairs_only_those_who_both_ask_for_swap2,
];

fn swap2() -> Value {
    json!({"variant": "exact_five", "opening": "swap2"})
}

fn with(mut settings: Value, field: &str, value: Value) -> Value {
    settings[field] = value;
    settings
}

fn step(actor: &str, stones_left: u8, choices: &[&str]) -> Value {
    json!({"actor": actor, "stones_left": stones_left, "choices": choices})
}

fn two_people_go_through_every_step_and_a_restart_at_each(store: &Store) {
    let [x, o] = Seat::pair(&store.serve(&[]), swap2());
    let cell = |cell: u8| ("/moves", json!({"cell": cell}));
    let choice = |choice: &str| ("/swap2", json!({"choice": choice}));
    let steps = [
        (&x, cell(113), step("X", 2, &[])),
        (&x, cell(114), step("X", 1, &[])),
        (&x, cell(1), step("O", 0, &["first", "second", "place_two"])),
        (&o, choice("place_two"), step("O", 2, &[])),
        (&o, cell(2), step("O", 1, &[])),
        (&o, cell(3), step("X", 0, &["first", "second"])),
        (&x, choice("second"), Value::Null),
    ];
    for (version, (seat, (route, body), next)) in (2..).zip(steps) {
        let api = store.serve(&[]);
        let body = with(body, "version", json!(version));
        let room = seat.via(&api).act(route, body.clone()).json();
        assert_has(&room, json!({"version": version + 1, "opening": "swap2", "swap2": next}));
        seat.via(&api).act(route, body).problem(409, "stale_version");
    }
    let api = store.serve(&[]);
    let [x, o] = [x, o].map(|seat| seat.via(&api));
    assert_has(&x.room()["game"], json!({"first": "O", "turn": "X", "moves": [113, 114, 1, 2, 3]}));
    o.act("/takeback", json!({})).problem(409, "nothing_to_take_back");
    x.play(4).json();
    o.act("/takeback", json!({})).problem(409, "nothing_to_take_back");
    x.act("/swap2", json!({"choice": "first"})).problem(409, "wrong_swap2_step");
}

fn what_does_not_fit_is_refused_and_changes_nothing(store: &Store) {
    let api = store.serve(&[]);
    for route in ["/v1/rooms", "/v1/rooms/match"] {
        let too_small = api.post(route, json!({"opening": "swap2"}));
        assert_eq!(too_small.problem(422, "no_swap2")["field"], "opening");
        let unknown = api.post(route, with(swap2(), "opening", json!("soosyrv")));
        assert_eq!(unknown.problem(400, "invalid_request")["field"], "opening");
    }
    let with_moves = api.post("/v1/rooms", with(swap2(), "labels", json!("h8")));
    assert_eq!(with_moves.problem(400, "invalid_request")["field"], "opening");
    let [plain, _] = Seat::pair(&api, json!({"size": 15}));
    assert_has(&plain.room(), json!({"opening": null, "swap2": null}));
    plain.act("/swap2", json!({"choice": "first"})).problem(422, "no_swap2");

    let [x, o] = Seat::pair(&api, swap2());
    x.play(1).json();
    o.play(2).problem(409, "not_your_turn");
    let early = x.act("/swap2", json!({"choice": "first"})).problem(409, "wrong_swap2_step");
    assert!(text(&early["detail"]).contains("three stones"));
    let room = x.alternate(&x, &[2, 3]);
    o.play(4).problem(409, "wrong_swap2_step");
    x.act("/swap2", json!({"choice": "first"})).problem(409, "not_your_turn");
    for body in [json!({}), json!({"choice": "place_three"})] {
        assert_eq!(o.act("/swap2", body).problem(400, "invalid_request")["field"], "choice");
    }
    assert_eq!(x.room(), room);
}

fn of_many_simultaneous_choices_one_lands(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, swap2());
    x.alternate(&x, &[1, 2, 3]);
    let choose = |nth: u8| {
        let choice = ["first", "second", "place_two"][usize::from(nth % 3)];
        o.act("/swap2", json!({"choice": choice, "version": 5}))
    };
    assert_eq!(race("stale_version", choose), x.room());
}

fn the_actor_loses_on_time_and_the_other_seat_places_next(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, with(swap2(), "turn_seconds", json!(60)));
    // O's stone is next, but X must place it.
    x.play(1).json();
    api.clock.advance(Duration::from_secs(61));
    assert_has(&x.room(), json!({"ended_by": "timeout", "winner": "O", "swap2": null}));
    x.act("/rematch", json!({})).json();
    let next = o.act("/rematch", json!({})).json();
    assert_eq!(next["swap2"], step("O", 3, &[]));
    assert_has(&next["game"], json!({"first": "O", "moves": []}));
}

fn every_bot_places_and_chooses_and_then_moves(store: &Store) {
    let api = store.serve(&[]);
    let levels = ["easy", "medium", "classic", "hard"].map(|level| ("bot", json!(level)));
    for (field, bot) in levels.into_iter().chain([("bot_skill", json!(7))]) {
        let x = Seat::host(&api, with(swap2(), field, bot));
        // It waits for the bot without asking for the room, which would set the bot going.
        let mut events = super::Events::open(&api, &x.code);
        let mut until_x_must_act = |version: &Value| loop {
            let room = events.room();
            let actor = if room["swap2"].is_null() {
                &room["game"]["turn"]
            } else {
                &room["swap2"]["actor"]
            };
            if room["version"].as_u64() > version.as_u64() && actor == "X" {
                return room;
            }
        };
        let placed = x.alternate(&x, &[1, 113, 225]);
        let room = until_x_must_act(&placed["version"]);
        let moves = room["game"]["moves"].as_array().unwrap().len();
        let due = match (room["swap2"].is_null(), text(&room["game"]["first"])) {
            (true, "O") => 3,
            (true, _) => 4,
            (false, _) => 5,
        };
        assert_eq!(moves, due, "{room}");

        x.act("/resign", json!({})).json();
        let version = x.act("/rematch", json!({})).json()["version"].as_u64().unwrap();
        let offered = x.room_at(version + 1);
        assert_eq!(offered["version"], version + 1);
        assert_eq!(offered["swap2"], step("X", 0, &["first", "second", "place_two"]));
        x.act("/swap2", json!({"choice": "first"})).json();
        eventually("the bot moves", || (x.room()["game"]["turn"] == "X").then_some(()));
    }
}

fn quick_match_pairs_only_those_who_both_ask_for_swap2(store: &Store) {
    let api = store.serve(&[]);
    let seek = |wish| api.post("/v1/rooms/match", wish).json();
    let first = seek(swap2());
    assert_eq!(seek(json!({"variant": "exact_five"}))["room"]["status"], "waiting");
    let kept = seek(with(swap2(), "token", first["seat"]["token"].clone()));
    assert_eq!(kept["room"]["code"], first["room"]["code"]);
    let paired =
        json!({"code": first["room"]["code"], "status": "playing", "swap2": step("X", 3, &[])});
    assert_has(&seek(swap2())["room"], paired);
}
