use std::time::Duration;

use serde_json::json;

use super::{Events, Seat, Store, on_both_stores};
use crate::{
    assert_has,
    client::Api,
    processes::{Replica, eventually},
    variants::some_cell,
};

on_both_stores![
    a_bot_opens_replies_and_accepts_a_rematch,
    a_bot_move_that_a_crash_left_owing_is_played_once,
    a_bot_waits_out_a_busy_pool_and_never_loses_on_time,
    searches_for_dead_games_are_dropped,
    each_variant_is_played_in_a_room_across_a_restart,
];

fn a_bot_opens_replies_and_accepts_a_rematch(store: &Store) {
    let api = store.serve(&[]);
    let o = Seat::host(&api, json!({"bot": "classic", "mark": "O"}));
    let opened = o.room_at(2);
    assert_has(&opened["players"][1], json!({"mark": "X", "bot": true, "name": "Bot (classic)"}));
    assert_eq!(
        (&opened["game"]["moves"], &opened["players"][0]["bot"]),
        (&json!([1]), &json!(false))
    );
    api.post(&o.path("/join"), json!({})).problem(409, "room_full");

    let mut events = Events::open(&api, &o.code);
    o.play(9).json();
    while events.room()["version"] != 4 {}
    o.play(8).json();
    assert_has(&o.room_at(6), json!({"status": "finished", "winner": "X"}));
    assert_has(
        &o.act("/rematch", json!({})).json(),
        json!({"status": "playing", "game_number": 2}),
    );
    api.post("/v1/rooms", json!({"bot": "easy", "bot_skill": 1})).problem(400, "invalid_request");
}

fn a_bot_move_that_a_crash_left_owing_is_played_once(store: &Store) {
    let mut doomed = Replica::start(&["--store", &store.url()]);
    let api = Api::at(&doomed.address);
    // The rooms before the last keep the one thread busy until the replica is killed.
    let seats: Vec<_> =
        (0..12).map(|_| Seat::host(&api, json!({"size": 15, "bot_skill": 10}))).collect();
    seats.iter().for_each(|seat| _ = seat.play(113).json());
    doomed.process.kill();
    let last = seats.last().unwrap();
    assert!(store.read(&last.code).contains("\"version\":2,"));

    let heirs = [store.serve(&[]), store.serve(&[])];
    heirs.iter().for_each(|heir| _ = last.via(heir).room());
    assert_eq!(last.via(&heirs[0]).room_at(3)["game"]["moves"].as_array().unwrap().len(), 2);
    let is_idle =
        || heirs.iter().all(|heir| heir.metric("tictactoe_solver_queue") == 0.0).then_some(());
    eventually("both have stopped thinking", is_idle);
    assert_eq!(last.via(&heirs[1]).room()["version"], 3);
}

fn a_bot_waits_out_a_busy_pool_and_never_loses_on_time(store: &Store) {
    let api =
        store.serve(&["--solver-threads", "1", "--solver-queue", "0", "--solver-deadline-ms", "1"]);
    let seats: Vec<_> = (0..4)
        .map(|_| Seat::host(&api, json!({"size": 9, "bot": "hard", "turn_seconds": 60})))
        .collect();
    for seat in &seats {
        assert_has(&seat.play(41).json(), json!({"turn_deadline": null}));
    }
    let last = seats.last().unwrap();
    api.clock.advance(Duration::from_secs(3600));
    let replied = last.room_at(3);
    assert!(replied["status"] == "playing" && replied["turn_deadline"].is_string(), "{replied}");
}

fn each_variant_is_played_in_a_room_across_a_restart(store: &Store) {
    for variant in ["misere", "vanishing", "ultimate", "exact_five", "caro", "renju"] {
        let mut api = store.serve(&[]);
        let seats = Seat::pair(&api, json!({"variant": variant}));
        let (mut room, mut moves) = (seats[0].room(), Vec::new());
        while room["status"] == "playing" {
            if moves.len() == 4 {
                api = store.serve(&[]);
            }
            let seat = seats[moves.len() % 2].via(&api);
            moves.push(some_cell(&room["game"]));
            room = seat.act("/moves", json!({"cell": moves.last()})).json();
        }
        assert_eq!(room["game"], api.game(json!({"variant": variant, "moves": moves})));
        assert_eq!(room["winner"], room["game"]["winner"]);
    }
}

fn searches_for_dead_games_are_dropped(store: &Store) {
    let api = store.serve(&["--solver-threads", "1"]);
    let seat = Seat::host(&api, json!({"size": 15, "bot": "hard"}));
    for _ in 0..30 {
        // Whoever opens, the bot is left with a move to think about.
        let room = eventually("it is the host's turn", || {
            Some(seat.room()).filter(|room| room["game"]["turn"] == "X")
        });
        seat.play(if room["game"]["board"][96].is_null() { 97 } else { 98 }).json();
        assert!(api.metric("tictactoe_solver_queue") <= 3.0);
        seat.act("/resign", json!({})).json();
        seat.act("/rematch", json!({})).json();
    }
    seat.act("/resign", json!({})).json();
    eventually("no search is left", || (api.metric("tictactoe_solver_queue") == 0.0).then_some(()));
    let spent = api.metric("tictactoe_solver_nodes_total");
    api.game(json!({"size": 15, "moves": [97], "bot_move": "hard"}));
    let one_search = api.metric("tictactoe_solver_nodes_total") - spent;
    assert!(spent < 25.0 * one_search, "{spent} nodes, and {one_search} for one search");
}

#[test]
fn a_bot_move_that_cannot_be_stored_is_logged_and_not_searched_again() {
    let store = Store::sqlite();
    let (replica, Store::Sqlite(folder)) = (Replica::start(&["--store", &store.url()]), &store)
    else {
        unreachable!()
    };
    let api = Api::at(&replica.address);
    let seat = Seat::host(&api, json!({"size": 15, "bot": "hard"}));
    let refuse =
        "CREATE TRIGGER full BEFORE UPDATE ON rooms WHEN NEW.record LIKE '%\"version\":3,%'
        BEGIN SELECT RAISE(FAIL, 'no space'); END";
    super::database(folder).execute_batch(refuse).unwrap();
    seat.play(97).json();
    replica.log_with("the bot's move cannot be stored");
    let nodes = api.metric("tictactoe_solver_nodes_total");
    assert!((0..10).all(|_| seat.room()["version"] == 2));
    super::database(folder).execute_batch("DROP TRIGGER full").unwrap();
    seat.room_at(3);
    assert_eq!(api.metric("tictactoe_solver_nodes_total"), nodes);
}
