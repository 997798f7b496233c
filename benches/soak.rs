//! Two minutes of mixed good and bad clients, against the release binary under a memory cap.

use std::{
    io::Write,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use reqwest::Method;
use serde_json::{Value, json};
use test_support::{
    client::{Api, Ask, path, read_until, text},
    positions::{Rng, random_game},
    processes::{Replica, eventually},
    report::{Report, Target::*, memory},
};
use tictactoe::{Level, Preset, Rules};

const DURATION: Duration = Duration::from_secs(120);
const MEMORY_CAP_KIB: u32 = 128 * 1024;

/// What one kind of client does, again and again. It panics on a wrong answer.
type Habit = fn(&Api, &mut Rng);

const CLIENTS: [(&str, Habit); 10] = [
    ("bot games", bot_game),
    ("analyses", analysis),
    ("online games", online_game),
    ("games of every preset", any_preset),
    ("rooms with a bot", bot_room),
    ("club matches", club_match),
    ("quick matches", quick_match),
    ("malformed requests", malformed),
    ("slow clients", slow),
    ("vanishing clients", vanishing),
];

fn any_cell(game: &Value, rng: &mut Rng) -> Value {
    game["legal_moves"].as_array().unwrap().choose(rng).unwrap().clone()
}

fn bot_game(api: &Api, rng: &mut Rng) {
    let level = Level::ALL.choose(rng).unwrap();
    let mut game = api.post("/v1/games", json!({"size": rng.random_range(3..=5)})).json();
    while game["status"] == "in_progress" {
        let (cell, played) = (any_cell(&game, rng), game["moves"].as_array().unwrap().len());
        game = api.post(&path(&game, "/moves"), json!({"cell": cell, "bot_move": level})).json();
        assert_eq!(game["moves"][played], cell);
    }
}

fn costly_path(rng: &mut Rng) -> String {
    let game = random_game(Rules::new(5, None).unwrap(), rng.random_range(5..12), rng);
    format!("/v1/games/{}/{}", game.id(), ["analysis", "review"].choose(rng).unwrap())
}

fn analysis(api: &Api, rng: &mut Rng) {
    assert!(api.get(&costly_path(rng)).json()["moves"][0]["verdict"].is_string());
}

fn online_game(api: &Api, rng: &mut Rng) {
    let host = api.post("/v1/rooms", json!({"size": rng.random_range(3..=5)})).json();
    let room_path = format!("/v1/rooms/{}", text(&host["room"]["code"]));
    let guest = api.post(&format!("{room_path}/join"), json!({})).json();
    let mut stream = api.raw(&format!("GET {room_path}/events HTTP/1.1\r\nHost: soak\r\n\r\n"));
    let (mut room, mut played) = (guest["room"].clone(), Vec::new());
    while room["status"] == "playing" {
        let token = text(&[&host, &guest][played.len() % 2]["seat"]["token"]);
        played.push(any_cell(&room["game"], rng));
        let request = api.request(Method::POST, &format!("{room_path}/moves")).bearer_auth(token);
        room = request.json(&json!({"cell": played.last()})).answer().json();
    }
    read_until(&mut stream, "\"status\":\"finished\"");
    assert_eq!(api.get(&room_path).json()["game"]["moves"], json!(played), "a move was lost");
}

fn any_preset(api: &Api, rng: &mut Rng) {
    let game = json!({"id": random_game(Preset::ALL.choose(rng).unwrap().rules, 4, rng).id()});
    let moved =
        api.post(&path(&game, "/bot-move"), json!({"skill": rng.random_range(0..=10)})).json();
    assert_eq!(moved["previous"], game["id"]);
    assert!(api.get(&path(&game, "/evaluation?top=3")).json()["best_move"].is_number());
    assert!(api.get(&path(&game, "/report")).json()["moves"].is_array());
    assert!(api.get(&path(&moved, "/explanation")).json()["reason"].is_string());
    assert!(api.get("/v1/puzzle?size=9").json()["solution"].is_array());
    assert_eq!(api.get(&path(&game, "/board.png")).status, 200);
}

fn leave(api: &Api, seated: &Value) -> Value {
    let request =
        api.request(Method::POST, &format!("/v1/rooms/{}/leave", text(&seated["room"]["code"])));
    request.bearer_auth(text(&seated["seat"]["token"])).answer().json()
}

fn club_match(api: &Api, _: &mut Rng) {
    let host =
        api.post("/v1/rooms", json!({"size": 15, "labels": "h8i9", "game_seconds": 600})).json();
    let room_path = format!("/v1/rooms/{}", text(&host["room"]["code"]));
    let guest = api.post(&format!("{room_path}/join"), json!({})).json();
    api.post(&format!("{room_path}/moves"), json!({"cell": 1, "token": host["seat"]["token"]}))
        .json();
    let agree = |offer: &str| {
        let send = |seated: &Value| {
            api.post(&format!("{room_path}/{offer}"), json!({"token": seated["seat"]["token"]}))
                .json()
        };
        send(&host);
        send(&guest)
    };
    assert_eq!(agree("takeback")["game"]["moves"], json!([113, 129]));
    assert_eq!(agree("draw")["ended_by"], "agreement");
}

fn bot_room(api: &Api, rng: &mut Rng) {
    let variant = Preset::ALL.choose(rng).unwrap().rules.variant().name();
    let seated = api
        .post(
            "/v1/rooms",
            json!({"variant": variant, "mark": "O", "bot_skill": rng.random_range(0..=10)}),
        )
        .json();
    let room_path = format!("/v1/rooms/{}", text(&seated["room"]["code"]));
    eventually("the bot moves", || {
        (api.get(&room_path).json()["game"]["turn"] == "O").then_some(())
    });
    assert_eq!(leave(api, &seated)["winner"], "X");
}

fn quick_match(api: &Api, rng: &mut Rng) {
    let wish = json!({"size": rng.random_range(3..=15)});
    let [host, guest] = [(); 2].map(|()| api.post("/v1/rooms/match", wish.clone()).json());
    assert_eq!(host["room"]["code"], guest["room"]["code"]);
    assert_eq!(leave(api, &guest)["winner"], "X");
    thread::sleep(Duration::from_millis(10));
}

fn malformed(api: &Api, rng: &mut Rng) {
    let mut body = br#"{"board": ["XO-", "-X-", "--O"], "moves": [3], "seed": 1}"#.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..body.len());
        body[at] = rng.random_range(0..130);
    }
    let junk = rng.random::<u64>();
    let paths = [
        "/v1/games".into(),
        "/v1/rooms".into(),
        format!("/v1/games/{junk}/moves"),
        format!("/{junk}"),
    ];
    assert!(api.request(Method::POST, paths.choose(rng).unwrap()).body(body).answer().status < 500);
    read_until(&mut api.raw(&format!("{junk}\r\n\r\n")), "HTTP/1.1 400");
}

fn slow(api: &Api, _: &mut Rng) {
    let head = "POST /v1/games HTTP/1.1\r\nHost: soak\r\nContent-Length: 16000\r\n\r\n";
    let mut connections: Vec<_> = (0..50).map(|_| api.raw(head)).collect();
    for _ in 0..5 {
        thread::sleep(Duration::from_secs(1));
        connections.iter_mut().for_each(|connection| connection.write_all(&[b' '; 3000]).unwrap());
    }
    connections.iter_mut().for_each(|connection| _ = read_until(connection, "request_timeout"));
}

fn vanishing(api: &Api, rng: &mut Rng) {
    let room = api.post("/v1/rooms", json!({})).json();
    let requests = [
        format!("GET {} HTTP/1.1\r\nHost: soak\r\n\r\n", costly_path(rng)),
        format!(
            "GET /v1/rooms/{}/events HTTP/1.1\r\nHost: soak\r\n\r\n",
            text(&room["room"]["code"])
        ),
        "POST /v1/games HTTP/1.1\r\nHost: soak\r\nContent-Length: 9\r\n\r\n{".into(),
        "GET /hea".into(),
    ];
    let _dropped_unread = requests.map(|request| api.raw(&request));
    thread::sleep(Duration::from_millis(rng.random_range(0..20)));
}

fn main() -> ExitCode {
    let serve = "serve --port 0 --workers 2 --solver-threads 1 --max-connections 1500 --room-creations-per-hour 10000000";
    let script = format!("ulimit -d {MEMORY_CAP_KIB} && exec \"$0\" {serve}");
    let mut shell = std::process::Command::new("sh");
    let replica = Replica::run(shell.args(["-c", &script, env!("CARGO_BIN_EXE_tictactoe")]));
    let (api, pid, began) = (&Api::at(&replica.address), replica.process.0.id(), Instant::now());

    let warm_peak = thread::scope(|scope| {
        for (seed, (name, habit)) in (0..).zip(CLIENTS) {
            scope.spawn(move || {
                let mut rng = Rng::seed_from_u64(seed);
                let rounds =
                    (0..).take_while(|_| began.elapsed() < DURATION).map(|_| habit(api, &mut rng));
                println!("{:8} rounds of {name}", rounds.fold(0, |count, ()| count + 1));
            });
        }
        thread::sleep(DURATION / 4);
        memory(pid, "VmHWM")
    });
    let held = || api.metric("tictactoe_streams") + api.metric("tictactoe_solver_queue");
    eventually("no stream or search is left", || (held() == 0.0).then_some(()));

    let (mut report, peak) = (Report::default(), memory(pid, "VmHWM"));
    let failures = replica.log().lines().filter(|line| line.contains("ERROR")).count();
    report.check("errors logged, which every 5xx is", failures as f64, AtMost(0.0));
    report.check("peak memory, MiB", peak, AtMost(96.0));
    report.check(
        "peak memory, times the peak after the first quarter",
        peak / warm_peak,
        AtMost(1.1),
    );
    report.finish()
}
