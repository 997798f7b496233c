use std::{
    sync::{
        Barrier,
        atomic::{AtomicU32, Ordering},
    },
    thread,
};

use serde_json::{Value, json};

use super::{Seat, Store, on_both_stores};
use crate::{
    client::{Answer, Api, Ask},
    processes::{Replica, eventually},
};

on_both_stores![
    of_many_simultaneous_joins_one_gets_the_seat,
    of_many_simultaneous_moves_one_lands,
    every_acknowledged_move_survives_kill_9,
];

/// Sends sixteen requests at once, and returns the answer of the only one that succeeds.
pub fn race(loser_code: &str, send: impl Fn(u8) -> Answer + Sync) -> Value {
    let start = Barrier::new(16);
    let (won, lost): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let (start, send) = (&start, &send);
        let racers: Vec<_> =
            (1..=16).map(|nth| scope.spawn(move || (start.wait(), send(nth)).1)).collect();
        racers
            .into_iter()
            .map(|racer| racer.join().unwrap())
            .partition(|answer| answer.status == 200)
    });
    assert_eq!(won.len(), 1);
    lost.iter().for_each(|answer| _ = answer.problem(409, loser_code));
    won[0].json()
}

fn of_many_simultaneous_joins_one_gets_the_seat(store: &Store) {
    let api = store.serve(&[]);
    for _ in 0..10 {
        let host = Seat::host(&api, json!({}));
        let join = |nth: u8| host.api.post(&host.path("/join"), json!({"name": nth.to_string()}));
        assert_eq!(race("room_full", join)["room"], host.room());
    }
}

fn of_many_simultaneous_moves_one_lands(store: &Store) {
    let api = store.serve(&[]);
    for _ in 0..10 {
        let [x, _] = Seat::pair(&api, json!({"size": 4}));
        assert_eq!(race("not_your_turn", |cell| x.play(cell)), x.room());
        assert_eq!(x.room()["version"], 3);
    }
}

/// Moves and asks for rematches until the server is gone. Returns the last acknowledged room.
fn play_until_killed(seats: &[Seat; 2], acknowledged: &AtomicU32) -> Value {
    let mut room = seats[0].room();
    loop {
        let request = if room["status"] == "playing" {
            let cell = &room["game"]["legal_moves"][0];
            seats[usize::from(room["game"]["turn"] == "O")].request("/moves", json!({"cell": cell}))
        } else {
            seats[usize::from(room["players"][0]["wants_rematch"] == true)]
                .request("/rematch", json!({}))
        };
        let Ok(answer) = request.try_answer() else { return room };
        room = answer.json();
        acknowledged.fetch_add(1, Ordering::Relaxed);
    }
}

fn every_acknowledged_move_survives_kill_9(store: &Store) {
    let mut replica = Replica::start(&["--store", &store.url()]);
    let api = Api::at(&replica.address);
    let tables: Vec<_> = (0..20).map(|_| Seat::pair(&api, json!({"size": 5}))).collect();
    let acknowledged = AtomicU32::new(0);
    let last_seen: Vec<Value> = thread::scope(|scope| {
        let games: Vec<_> = tables
            .iter()
            .map(|seats| scope.spawn(|| play_until_killed(seats, &acknowledged)))
            .collect();
        eventually("all are busy", || (acknowledged.load(Ordering::Relaxed) > 1000).then_some(()));
        replica.process.kill();
        games.into_iter().map(|game| game.join().unwrap()).collect()
    });

    let restarted = store.serve(&[]);
    for ([x, _], seen) in tables.iter().zip(last_seen) {
        let room = x.via(&restarted).room();
        // The request in flight may have landed too.
        let next_version = seen["version"].as_u64().unwrap() + 1;
        assert!(room == seen || room["version"] == next_version, "{seen} became {room}");
    }
}
