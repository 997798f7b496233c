//! Files that are worth sending: with names, a result, a date and the coach's words.

use std::fs;

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{Ask, path, text},
    command::complaint,
    processes::tictactoe,
    rooms::Seat,
    service::Service,
};

/// O lets an open three grow with its third move.
const LOST: &str = "h8 g7 i8 h7 j8 a1 k8";

fn read_back(api: &Service, file: &str) -> Value {
    api.request(Method::POST, "/v1/records").body(file.to_owned()).answer().json()
}

#[test]
fn what_is_said_of_a_game_reads_back() {
    let api = Service::start();
    let game = api.game(json!({"variant": "renju", "first": "O", "labels": "h8 i9"}));
    let query =
        "x_name=Ren%C3%A9%5D&o_name=1,2,3&winner=x&ended_by=Resignation&date=2026-12-30T23:00:00Z";
    let sgf = api.get(&path(&game, &format!("/game.sgf?{query}"))).text;
    assert!(sgf.contains(r"PB[1,2,3]PW[René\]]DT[2026-12-30]RE[W+R]"), "{sgf}");
    let players = json!({"game": game, "x_name": "René]", "o_name": "1,2,3"});
    let result = json!({"winner": "X", "ended_by": "resignation", "date": "2026-12-30"});
    assert_has(&read_back(&api, &sgf), players.clone());
    assert_has(&read_back(&api, &sgf), result);
    assert_has(
        &read_back(&api, &api.get(&path(&game, &format!("/game.psq?{query}"))).text),
        players,
    );
    for date in ["2026", "2026-12"] {
        let sgf = api.get(&path(&game, &format!("/game.sgf?date={date}"))).text;
        assert_eq!(read_back(&api, &sgf)["date"], date);
    }
}

#[test]
fn a_result_or_a_date_that_cannot_be_is_refused() {
    let api = Service::start();
    let unfinished = api.game(json!({"size": 15, "labels": "h8"}));
    let won = api.game(json!({"size": 15, "labels": format!("{LOST} a2 l8")}));
    for (game, query, field) in [
        (&unfinished, "ended_by=timeout", "winner"),
        (&unfinished, "ended_by=agreement&winner=X", "winner"),
        (&unfinished, "ended_by=line&winner=X", "ended_by"),
        (&unfinished, "ended_by=boredom", "ended_by"),
        (&unfinished, "date=2026-02-30", "date"),
        (&unfinished, "date=30.12.2026", "date"),
        (&unfinished, "comments=true&from=3", "from"),
        (&won, "winner=O", "winner"),
        (&won, "winner=X&ended_by=resignation", "ended_by"),
    ] {
        let answer = api.get(&path(game, &format!("/game.sgf?{query}")));
        assert_eq!(answer.problem(400, "invalid_request")["field"], field, "{query}");
    }
    assert!(api.get(&path(&won, "/game.sgf?winner=X&ended_by=line")).text.contains("RE[B+]"));
    api.get(&path(&api.game(json!({})), "/game.sgf?comments=true")).problem(422, "no_record");
}

#[test]
fn comments_are_the_slips_of_the_report_and_leave_the_game_as_it_is() {
    let api = Service::start();
    let game = api.game(json!({"size": 15, "labels": LOST}));
    for from in [1, 6, 8] {
        let sgf = api.get(&path(&game, &format!("/game.sgf?comments=true&from={from}"))).text;
        assert_eq!(read_back(&api, &sgf)["game"], game);
        let report = api.get(&path(&game, &format!("/report?from={from}"))).json();
        let slips: Vec<_> = report["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|played| !played["better"].is_null())
            .collect();
        assert_eq!((sgf.matches("BM[").count(), slips.is_empty()), (slips.len(), from == 8));
        for slip in slips {
            assert!(
                sgf.contains(text(&slip["text"])) && sgf.contains(text(&slip["better"]["text"]))
            );
        }
        assert_eq!(sgf.contains("(;W[aa]BM[") && sgf.contains("[ih:i8]"), from <= 6, "{sgf}");
    }
}

#[test]
fn a_room_saves_each_of_its_games_with_what_it_knows() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    let settings = json!({
        "variant": "exact_five", "opening": "swap2", "name": "Host [1]",
        "game_seconds": 300, "increment_seconds": 5, "turn_seconds": 60,
    });
    let [x, o] = Seat::pair(&api, settings);
    // Far from even, but the opening is held against nobody.
    x.alternate(&x, &[113, 1, 114]);
    o.act("/swap2", json!({"choice": "first"})).json();
    x.play(225).json();
    let room = x.act("/resign", json!({})).json();
    let file = |query: &str| api.get(&x.path(&format!("/game.sgf{query}")));
    let finished = file("").text;
    assert!(
        finished.contains("TM[300]OT[5 fischer, at most 60 seconds a move]RE[B+R]"),
        "{finished}"
    );
    let said = json!({
        "game": room["game"], "x_name": "Host [1]", "o_name": "Player O",
        "winner": "O", "ended_by": "resignation", "date": text(&room["changed_at"])[..10],
        "opening_moves": 0,
    });
    assert_eq!(read_back(&api, &finished), said);
    assert_eq!(file("").header("cache-control"), "no-store");

    x.act("/rematch", json!({})).json();
    let next = o.act("/rematch", json!({})).json();
    assert_has(&read_back(&api, &file("").text), json!({"game": next["game"], "ended_by": null}));
    assert_eq!(file("?number=1").text, finished);
    assert!(file("?number=1&comments=true").text.contains("\n;B[hh]\n;W[aa]\n;B[ih]\n"));
    assert!(text(&file("?number=3").problem(400, "invalid_request")["detail"]).contains("1 to 2"));
    api.get(&Seat::host(&api, json!({})).path("/game.sgf")).problem(422, "no_record");
}

#[test]
fn the_report_command_shows_the_players_and_writes_a_new_commented_file() {
    let folder = tempfile::tempdir().unwrap();
    let [given, written] = ["given.sgf", "written.sgf"].map(|name| folder.path().join(name));
    let record = "(;PB[Host\x1b[2J]PW[Guest]DT[2026]RE[B+R];B[hh];W[gg];B[ih];W[hg];B[jh];W[aa])";
    fs::write(&given, record).unwrap();
    let report = |output| {
        tictactoe().arg("report").arg(&given).arg("--output").arg(output).output().unwrap()
    };
    let printed = String::from_utf8(report(&written).stdout).unwrap();
    let heading = "X: Host [2J\nO: Guest\nDate: 2026\nResult: X won (resignation)\n\n  1. X h8";
    assert!(printed.starts_with(heading), "{printed}");
    let file = fs::read_to_string(&written).unwrap();
    assert!(file.contains("PW[Guest]DT[2026]RE[B+R]") && file.contains("(;W[aa]BM["), "{file}");
    assert!(complaint(report(&given)).contains("cannot write"));
    assert_eq!(fs::read_to_string(&given).unwrap(), record);
}

#[test]
fn a_file_and_a_room_tell_how_many_moves_were_given() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    for (file, given) in [
        ("(;GM[4];B[hh];W[ii])", 0),
        ("(;GM[4]AB[hh][jj]AW[ii];W[aa])", 3),
        ("(;GM[4]QPR[hh,ii];B[aa])", 2),
    ] {
        let record = api.request(Method::POST, "/v1/records").body(file).answer().json();
        assert_eq!(record["opening_moves"], given, "{file}");
    }
    let seated = api.post("/v1/rooms", json!({"moves": [5, 1]})).json();
    assert_eq!(seated["room"]["opening_moves"], 2);
}
