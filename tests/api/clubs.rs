//! Large boards, game files, marked pictures and the link to share.

use reqwest::Method;
use serde_json::json;

use crate::{
    assert_has,
    client::{Ask, path, read_until, text},
    console::converse,
    processes::tictactoe,
    service::Service,
};

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n20,20,15\r\none.zip\r\ntwo.zip\r\n-1\r\n1,Freestyle1\r\n";

#[test]
fn twenty_is_the_longest_side() {
    let api = Service::start();
    let game = api.game(json!({"size": 20, "labels": "t20 j10", "bot_move": "hard"}));
    assert_eq!(game["moves"][0], 400);
    let drawn = api.get(&path(&game, "/board.txt")).text;
    assert_eq!(api.game(json!({"board": drawn}))["board"], game["board"]);
    assert!(api.get(&path(&game, "/explanation")).json()["reason"].is_string());
    for too_large in [json!({"size": 21}), json!({"board": vec!["-".repeat(21); 21]})] {
        let refusal = api.post("/v1/games", too_large);
        assert!(refusal.status == 422 && refusal.text.contains("to 20"), "{}", refusal.text);
    }
}

#[test]
fn a_game_file_starts_a_game_or_a_room_and_other_fields_win_over_it() {
    let folder = tempfile::tempdir().unwrap();
    let api =
        Service::with(&["--store", &format!("sqlite://{}/rooms.db", folder.path().display())]);
    let game = api.game(json!({"record": PSQ}));
    assert_has(&game, json!({"size": 20, "moves": [190, 400], "variant": "standard"}));
    for format in ["/game.sgf", "/game.psq"] {
        let form = [("record", api.get(&path(&game, format)).text)];
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        assert_eq!(api.request(Method::POST, "/v1/games").body(body).answer().json(), game);
    }
    assert_eq!(api.game(json!({"record": PSQ, "variant": "caro"}))["variant"], "caro");
    assert_has(&api.game(json!({"record": PSQ, "moves": [1]})), json!({"size": 20, "moves": [1]}));
    assert_eq!(api.post("/v1/rooms", json!({"record": PSQ})).json()["room"]["game"], game);

    let two =
        api.post("/v1/games", json!({"record": PSQ.repeat(2)})).problem(422, "invalid_record");
    assert!(text(&two["detail"]).contains("`record_number`"));
    let as_board = api.post("/v1/games", json!({"board": PSQ})).problem(422, "invalid_board");
    assert!(text(&as_board["detail"]).contains("`record`"));
    api.get(&path(&api.game(json!({})), "/game.sgf")).problem(422, "no_record");
}

#[test]
fn the_file_of_a_game_that_o_opened_starts_the_same_game_or_room() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    let game = api.game(json!({"variant": "caro", "first": "O", "labels": "h8 i9 j10"}));
    for format in ["/game.sgf", "/game.psq"] {
        let record = api.get(&path(&game, format)).text;
        assert_eq!(api.game(json!({"record": record})), game);
        assert_eq!(api.post("/v1/rooms", json!({"record": record})).json()["room"]["game"], game);
        assert_eq!(api.game(json!({"record": record, "first": "X"}))["first"], "X");
    }
}

#[test]
fn an_empty_game_file_is_refused_however_it_is_sent() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    for route in ["/v1/games", "/v1/rooms"] {
        for (query, body) in [("", "record="), ("", r#"{"record": ""}"#), ("?record=", "")] {
            let answer = api.request(Method::POST, &format!("{route}{query}")).body(body).answer();
            assert!(text(&answer.problem(422, "invalid_record")["detail"]).contains("empty"));
        }
    }
}

#[test]
fn a_file_is_read_from_its_own_bytes_with_its_players_and_result() {
    let api = Service::start();
    let read = |query: &str, file: &[u8]| {
        api.request(Method::POST, &format!("/v1/records{query}")).body(file.to_vec()).answer()
    };
    let file = b"(;GM[4]CA[Shift_JIS]PB[\x8e\x52\x93\x63\x88\xea\x94\x5c]RE[W+R]DT[2026-12-30];B[hh];W[ii];B[jj])";
    let expected = json!({
        "game": api.game(json!({"size": 15, "labels": "h8 i9 j10"})),
        "x_name": "山田一能",
        "o_name": null,
        "winner": "O",
        "ended_by": "resignation",
        "date": "2026-12-30",
        "opening_moves": 0,
    });
    assert_eq!(read("", file).json(), expected);

    let form = format!("record={}", String::from_iter(form_urlencoded::byte_serialize(file)));
    assert_eq!(api.request(Method::POST, "/v1/games").body(form).answer().json(), expected["game"]);

    let two = PSQ.repeat(2);
    assert_eq!(read("", two.as_bytes()).problem(422, "invalid_record")["field"], "record_number");
    let second = read("?record_number=2&variant=caro", two.as_bytes()).json();
    assert_has(&second, json!({"x_name": "one.zip", "o_name": "two.zip", "winner": "X"}));
    assert_eq!(second["game"]["variant"], "caro");
    assert_eq!(read("?variant=go", file).problem(422, "invalid_rules")["field"], "variant");
    assert!(text(&read("", b"").problem(422, "invalid_record")["detail"]).contains("empty"));

    // In a form, each of these bytes would take three.
    let largest = format!("(;GM[4]C[{}];B[hh])", "é".repeat((256 * 1024 - 18) / 2)) + "\n";
    assert_eq!(largest.len(), 256 * 1024);
    assert_eq!(read("", largest.as_bytes()).json()["game"]["moves"], json!([113]));
    let announced = "POST /v1/records HTTP/1.1\r\nHost: test\r\nContent-Length: 262145\r\n\r\n";
    assert!(read_until(&mut api.raw(announced), "262144").starts_with("HTTP/1.1 413"));
}

#[test]
fn only_a_body_with_a_game_file_may_be_large() {
    let api = Service::start();
    let commented = |bytes| json!({"record": format!("(;GM[4]C[{}];B[hh])", "x".repeat(bytes))});
    assert_eq!(api.game(commented(200_000))["moves"], json!([113]));
    let announced = "POST /v1/games HTTP/1.1\r\nHost: test\r\nContent-Length: 262145\r\n\r\n";
    assert!(read_until(&mut api.raw(announced), "262144").starts_with("HTTP/1.1 413"));
}

#[test]
fn a_picture_can_number_the_moves_and_point_at_cells() {
    let api = Service::start();
    let game = api.game(json!({"size": 15, "labels": "h8 i9 j10"}));
    let picture = |query: &str| api.get(&path(&game, &format!("/board.svg?{query}")));
    let marked = picture("numbers=true&highlight=1,113").text;
    assert_eq!(
        [marked.matches("class=\"number\"").count(), marked.matches("class=\"highlight\"").count()],
        [3, 2]
    );
    for same in ["highlight=[113,1]", "highlight=a1,h8", "highlight=1&highlight=113"] {
        assert_eq!(picture(&format!("numbers=TRUE&{same}")).text, marked);
    }
    assert_eq!(picture("highlight=226").problem(422, "cell_out_of_range")["field"], "highlight");
    picture("highlight=centre").problem(400, "invalid_request");
    let png = |query: &str| api.get(&path(&game, &format!("/board.png{query}"))).text;
    assert_ne!(png("?numbers=true"), png(""));
}

#[test]
fn a_shared_link_names_the_picture_behind_a_proxy_and_keeps_headers_as_text() {
    let api = Service::with(&["--base-path", "/play"]);
    let game = api.game(json!({"moves": [1, 4, 2, 5, 3]}));
    let id = text(&game["id"]);
    let link = |name: &str, value: &str| {
        let request = api
            .request(Method::GET, &format!("/g/{id}"))
            .header("X-Forwarded-Proto", "https")
            .header("Connection", "close");
        request.header(name, value).answer()
    };
    let html = link("Host", "example.org").text;
    assert!(
        html.contains(&format!(
            r#""og:image" content="https://example.org/play/v1/games/{id}/board.png""#
        )),
        "{html}"
    );
    assert!(html.contains("X wins") && html.contains(&format!("url=/play/?game={id}")));
    for name in ["Host", "X-Forwarded-Host"] {
        assert!(!link(name, "\"><script>alert(1)</script>").text.contains("<script"));
        assert!(link(name, "a&b").text.contains("https://a&amp;b/"));
    }
    // The other kind of card would crop a square picture to 2:1.
    assert!(html.contains(r#""twitter:card" content="summary">"#));
}

#[test]
fn a_shared_link_hands_its_settings_to_the_page_as_text() {
    let api = Service::start();
    let html = api.get("/g/ARsCBABZH7Ib?level=hard&x=%22%3E%3Cb%3E%26&game=other").text;
    let page = "/?game=ARsCBABZH7Ib&amp;level=hard&amp;x=%22%3E%3Cb%3E%26";
    assert!(html.contains(&format!("url={page}\"")), "{html}");
}

#[test]
fn a_shared_link_that_is_cut_short_is_a_page_for_people() {
    let api = Service::with(&["--base-path", "/play"]);
    for link in ["/g/ARsCBABZH7", "/g/", "/g", "/g/ARsC/more", "/g/%3Cscript%3E"] {
        let answer = api.get(link);
        assert_eq!(
            (answer.status, answer.header("content-type")),
            (404, "text/html; charset=utf-8")
        );
        assert!(answer.text.contains("cut off") && answer.text.contains("url=/play/?game="));
        assert!(!answer.text.contains("script"));
    }
}

#[test]
fn the_report_command_prints_verdicts_and_reasons() {
    let output =
        converse("report - --effort 1", "(;GM[4];B[hh];W[gh];B[ih];W[ac];B[jh];W[ae];B[kh];W[oo])");
    let last = output.lines().nth(7).unwrap();
    assert!(
        last.starts_with("  8. O o15")
            && last.ends_with("where X now wins. X has four in a line (h8-i8-j8-k8)."),
        "{output}"
    );
}

#[test]
fn the_report_command_can_leave_out_an_opening() {
    let output = converse("report - --effort 1 --from 3", "(;GM[4];B[hh];W[aa];B[ih])");
    assert!(output.starts_with("  3. X i8") && output.lines().count() == 2, "{output}");
}

#[test]
fn the_report_command_reads_a_file_in_its_own_charset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"(;GM[4]CA[Shift_JIS]PB[\x94\x5c];B[hh];W[ii])").unwrap();
    let output = tictactoe().args(["report", "--effort", "1"]).arg(file.path()).output().unwrap();
    assert!(output.stdout.starts_with("X: 能\n\n  1. X h8".as_bytes()), "{output:?}");
}
