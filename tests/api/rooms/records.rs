use serde_json::{Value, json};

use super::{Seat, Store, on_both_stores};
use crate::{assert_has, client::text};

on_both_stores![golden_records_open_whole, a_newer_or_damaged_record_is_left_as_it_is,];

fn golden_records_open_whole(store: &Store) {
    let api = store.serve(&[]);
    let files = [
        include_str!("../../data/rooms-format-1.json"),
        include_str!("../../data/rooms-format-2.json"),
        include_str!("../../data/rooms-format-3.json"),
        include_str!("../../data/rooms-20x20.json"),
        include_str!("../../data/rooms-format-4.json"),
        include_str!("../../data/rooms-format-4-presence.json"),
    ];
    let samples = files.map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()).concat();
    assert_eq!(samples.len(), 6 + 5 + 4 + 1 + 6 + 1);
    for mut sample in samples {
        let host =
            Seat { token: text(&sample["host_token"]).into(), ..Seat::host(&api, json!({})) };
        store.write(&host.code, &sample["record"].to_string());

        let mut room = host.room();
        room["game"] = room["game"]["id"].take();
        let mut expected = sample["opens_as"].take();
        let players = expected.as_object_mut().unwrap().remove("players").unwrap();
        assert_has(&room, expected);
        assert_eq!(room["players"].as_array().map(Vec::len), players.as_array().map(Vec::len));
        for (nth, player) in players.as_array().unwrap().iter().enumerate() {
            assert_has(&room["players"][nth], player.clone());
        }
        let rejoined = api.post(&host.path("/join"), json!({"token": host.token})).json();
        assert_eq!(rejoined["seat"]["mark"], room["players"][0]["mark"]);
    }
}

fn a_newer_or_damaged_record_is_left_as_it_is(store: &Store) {
    let api = store.serve(&[]);
    let [x, _] = Seat::pair(&api, json!({}));
    let record = store.read(&x.code);
    for foreign in [&record.replace("\"format\":4", "\"format\":99"), &record[..40]] {
        store.write(&x.code, foreign);
        x.play(5).problem(503, "store_unavailable");
        assert_eq!(store.read(&x.code), foreign);
    }
}
