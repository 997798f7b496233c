use serde_json::json;

use super::{Events, Seat, Store, on_both_stores};
use crate::{assert_has, client::text};

on_both_stores![
    leaving_a_waiting_room_closes_it,
    leaving_a_game_resigns_it_and_rules_out_a_rematch,
    a_refused_token_is_told_whether_it_is_missing_or_wrong,
];

fn leaving_a_waiting_room_closes_it(store: &Store) {
    let api = store.serve(&[]);
    let host = Seat::host(&api, json!({}));
    let mut events = Events::open(&api, &host.code);
    events.room();
    assert_eq!(host.act("/leave", json!({})).json()["players"][0]["left"], true);
    assert_eq!(events.collect::<Vec<_>>(), ["event: expired\ndata: {}"]);
    api.get(&host.path("")).problem(404, "room_not_found");
    api.post(&host.path("/join"), json!({})).problem(404, "room_not_found");
}

fn leaving_a_game_resigns_it_and_rules_out_a_rematch(store: &Store) {
    let api = store.serve(&[]);
    let [x, o] = Seat::pair(&api, json!({}));
    let left = x.act("/leave", json!({"version": 2})).json();
    assert_has(&left, json!({"winner": "O", "ended_by": "resignation", "version": 3}));
    assert_eq!([&left["players"][0]["left"], &left["players"][1]["left"]], [true, false]);
    assert_eq!(x.act("/leave", json!({"version": 2})).json(), left);
    [x, o].iter().for_each(|seat| _ = seat.act("/rematch", json!({})).problem(409, "player_left"));

    let [x, _] = Seat::pair(&api, json!({}));
    x.act("/resign", json!({})).json();
    x.act("/rematch", json!({})).json();
    assert_has(
        &x.act("/leave", json!({})).json()["players"][0],
        json!({"wants_rematch": false, "left": true}),
    );
}

fn a_refused_token_is_told_whether_it_is_missing_or_wrong(store: &Store) {
    let api = store.serve(&[]);
    let [x, _] = Seat::pair(&api, json!({}));
    let in_query = api.post(&x.path(&format!("/leave?token={}", x.token)), json!({}));
    assert!(text(&in_query.problem(401, "invalid_token")["detail"]).contains("missing"));
    api.post(&x.path(&format!("/join?token={}", x.token)), json!({})).problem(409, "room_full");
    for token in ["short", &"a".repeat(32)] {
        let stranger = Seat { token: token.into(), ..x.clone() };
        assert!(
            text(&stranger.play(1).problem(401, "invalid_token")["detail"]).contains("no seat")
        );
    }
}
