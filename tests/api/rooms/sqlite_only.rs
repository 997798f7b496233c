use std::fs;

use serde_json::json;

use super::{Seat, Store, database};
use crate::{client::Api, processes::Replica, service::Service};

#[track_caller]
pub fn assert_reported_down(api: &Api) {
    assert_eq!(api.get("/ready").json(), json!({"status": "degraded", "store": "unavailable"}));
    assert!(api.get("/metrics").text.contains("\ntictactoe_store_up 0\n"));
}

/// Rooms answer 503, never 404 or 401, and the rest of the server works.
pub fn assert_store_is_down(api: &Api, code: &str) {
    api.post("/v1/rooms", json!({})).problem(503, "store_unavailable");
    api.get(&format!("/v1/rooms/{code}")).problem(503, "store_unavailable");
    api.post(&format!("/v1/rooms/{code}/resign"), json!({})).problem(503, "store_unavailable");
    assert_reported_down(api);
    assert_eq!(api.post("/v1/games", json!({})).status, 201);
}

#[test]
fn the_default_file_is_made_with_the_first_room() {
    let replica = Replica::start(&[]);
    let (api, file) = (Api::at(&replica.address), replica.folder.path().join("tictactoe.db"));
    api.get("/v1/rooms/K7QF2M9X").problem(404, "room_not_found");
    assert_eq!(api.get("/ready").json(), json!({"status": "ok", "store": "ok"}));
    assert!(!file.exists());
    Seat::host(&api, json!({}));
    assert!(file.exists());
}

#[test]
fn the_header_of_the_file_is_left_to_the_operator() {
    let store = Store::sqlite();
    let Store::Sqlite(folder) = &store else { unreachable!() };
    database(folder).pragma_update(None, "user_version", 7).unwrap();
    Seat::pair(&store.serve(&[]), json!({}));
    let version = database(folder).pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(version, Ok(7));
}

#[test]
fn a_missing_folder_or_a_foreign_file_is_an_outage_until_it_is_mended() {
    let parent = tempfile::tempdir().unwrap();
    let file = parent.path().join("volume/rooms.db");
    let api = Service::with(&["--store", &format!("sqlite://{}", file.display())]);
    assert_store_is_down(&api, "K7QF2M9X");

    fs::create_dir(parent.path().join("volume")).unwrap();
    fs::write(&file, "no database").unwrap();
    assert_store_is_down(&api, "K7QF2M9X");
    assert_eq!(fs::read_to_string(&file).unwrap(), "no database");

    fs::remove_file(&file).unwrap();
    assert_eq!(Seat::host(&api, json!({})).room()["status"], "waiting");
}

#[test]
fn a_locked_file_refuses_changes_and_loses_nothing() {
    let store = Store::sqlite();
    let (api, Store::Sqlite(folder)) = (store.serve(&[]), &store) else { unreachable!() };
    let [x, _] = Seat::pair(&api, json!({}));
    let lock = database(folder);
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    x.play(5).problem(503, "store_unavailable");
    assert_eq!(api.get("/ready").json()["store"], "unavailable");

    drop(lock);
    assert_eq!(x.play(5).json()["version"], 3);
}
