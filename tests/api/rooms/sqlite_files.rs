//! What operators do to the SQLite file: stop, copy, restore, remove, and run out of space.

use std::{fs, path::Path, process::Command};

use serde_json::json;

use super::{Seat, sqlite_only::assert_reported_down};
use crate::{
    client::Api,
    processes::{Replica, eventually},
};

fn serve(folder: &Path, name: &str) -> (Replica, Api) {
    let replica = Replica::start(&[
        "--store",
        &format!("sqlite://{}", name.replace('@', folder.to_str().unwrap())),
    ]);
    let api = Api::at(&replica.address);
    (replica, api)
}

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

#[test]
fn a_stopped_server_leaves_one_file_that_holds_every_room() {
    let folder = tempfile::tempdir().unwrap();
    let (mut replica, api) = serve(folder.path(), "@/rooms.db");
    let [x, _] = Seat::pair(&api, json!({}));
    let moved = x.play(5).json();
    replica.process.stop();
    assert_eq!(files(folder.path()), ["rooms.db"]);

    fs::copy(folder.path().join("rooms.db"), folder.path().join("copy.db")).unwrap();
    let (_copy, api) = serve(folder.path(), "@/copy.db");
    assert_eq!(x.via(&api).room(), moved);
}

#[test]
#[ignore = "needs sqlite3; run `make test-manual`"]
fn the_steps_in_the_manual_back_up_and_restore_even_after_kill_9() {
    let folder = tempfile::tempdir().unwrap();
    let follow = |comment: &str| {
        let mut steps = include_str!("../../../docs/deployment.md").lines();
        let step = steps.find(|line| line.contains(comment)).unwrap();
        assert!(
            Command::new("sh").args(["-c", step]).current_dir(&folder).status().unwrap().success()
        );
    };
    let (mut replica, api) = serve(folder.path(), "@/tictactoe.db");
    let [x, o] = Seat::pair(&api, json!({}));
    let saved = x.play(5).json();
    follow("# back up");
    o.play(1).json();
    replica.process.kill();
    follow("# restore");
    let (_restored, api) = serve(folder.path(), "@/tictactoe.db");
    assert_eq!(x.via(&api).room(), saved);
    assert_eq!(o.via(&api).play(9).json()["game"]["moves"], json!([5, 9]));
}

#[test]
fn a_file_that_is_removed_or_replaced_is_noticed_and_later_rooms_survive() {
    type Mishap = fn(&Path, &Path) -> std::io::Result<()>;
    let mishaps: [(Mishap, u16); 3] = [
        (|file, _| fs::remove_file(file), 404),
        (|file, backup| fs::rename(backup, file), 200),
        (|file, _| fs::remove_file(file.with_extension("db-wal")), 200),
    ];
    for (mishap, early_room) in mishaps {
        let folder = tempfile::tempdir().unwrap();
        let (file, backup) = (folder.path().join("rooms.db"), folder.path().join("backup.db"));
        let (mut first, api) = serve(folder.path(), "@/rooms.db");
        let [x, _] = Seat::pair(&api, json!({}));
        first.process.stop();
        fs::copy(&file, &backup).unwrap();

        let (mut replica, api) = serve(folder.path(), "@/rooms.db");
        x.via(&api).play(5).json();
        mishap(&file, &backup).unwrap();
        replica.log_with("removed or replaced");

        eventually("it is open again", || {
            (api.get("/ready").json()["store"] == "ok").then_some(())
        });
        let [later, _] = Seat::pair(&api, json!({}));
        let acknowledged = later.play(1).json();
        replica.process.kill();
        let (_restarted, api) = serve(folder.path(), "@/rooms.db");
        assert_eq!(later.via(&api).room(), acknowledged);
        assert_eq!(api.get(&x.path("")).status, early_room);
    }
}

#[track_caller]
fn assert_stops_with_a_failure(replica: &mut Replica, cause: &str) {
    replica.process.signal(rustix::process::Signal::TERM);
    assert_eq!(eventually("it exits", || replica.process.0.try_wait().unwrap()).code(), Some(1));
    let log = replica.log();
    let last = log.lines().last().unwrap();
    assert!(last.contains("incomplete without the -wal") && last.contains(cause), "{last}");
}

#[test]
fn a_reader_that_keeps_the_log_from_the_file_makes_the_stop_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let (mut replica, api) = serve(folder.path(), "@/rooms.db");
    let [x, _] = Seat::pair(&api, json!({}));
    let reader = rusqlite::Connection::open(folder.path().join("rooms.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT * FROM rooms").unwrap();
    x.play(5).json();
    assert_stops_with_a_failure(&mut replica, "another program");
}

#[test]
fn a_disk_with_no_space_is_reported_down_and_makes_the_stop_a_failure() {
    let mut shell = Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 200; exec \"$0\" --port 0";
    let mut replica = Replica::run(shell.args(["-c", script, env!("CARGO_BIN_EXE_tictactoe")]));
    let api = Api::at(&replica.address);
    let host = Seat::host(&api, json!({}));
    let refused = || api.post("/v1/rooms", json!({})).status == 503;
    // A failure moves the log into the main file, which frees space until that is full too.
    eventually("no room fits", || (0..3).all(|_| refused()).then_some(()));
    assert_reported_down(&api);
    assert_stops_with_a_failure(&mut replica, "SQLite");

    let (mut with_space, api) = serve(replica.folder.path(), "@/tictactoe.db");
    assert_eq!(host.via(&api).room()["status"], "waiting");
    with_space.process.stop();
    assert!(!files(replica.folder.path()).contains(&"tictactoe.db-wal".into()));
}

#[test]
fn urls_with_options_name_the_plain_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, api) = serve(folder.path(), "@/my rooms.db?mode=rwc");
    let host = Seat::host(&api, json!({}));
    first.process.stop();
    assert_eq!(files(folder.path()), ["my rooms.db"]);
    for name in ["file:@/my%20rooms.db?mode=rwc", "file://@/my rooms.db", "@/my rooms.db"] {
        let (mut replica, api) = serve(folder.path(), name);
        assert_eq!(host.via(&api).room()["status"], "waiting", "{name}");
        replica.process.stop();
    }

    let (memory, api) = serve(folder.path(), ":memory:");
    assert_eq!(Seat::host(&api, json!({})).room()["status"], "waiting");
    assert_eq!(files(memory.folder.path()), ["log"]);
}
