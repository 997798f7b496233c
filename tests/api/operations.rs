//! Logs, metrics and shutdown.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    assert_has,
    client::{Api, Ask, path, read_until},
    processes::{Process, Replica, eventually, free_port, tictactoe},
    rooms::{Events, Seat},
    service::Service,
};

#[test]
fn the_access_log_has_a_json_line_for_each_request_and_no_token() {
    let replica = Replica::start(&["--access-log", "--log-format", "json"]);
    let api = Api::at(&replica.address);
    api.request(Method::GET, "/v1/games/nonsense").header("x-request-id", "trace-1").answer();
    let [host, guest] = Seat::pair(&api, json!({}));
    host.play(5).json();

    let log = replica.log_with("/moves");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 1 + 4, "{log}");
    assert_has(
        &lines[1],
        json!({"request_id": "trace-1", "method": "GET", "path": "/v1/games/nonsense"}),
    );
    assert_has(&lines[1], json!({"status": 404, "code": "invalid_game_id", "client": "127.0.0.1"}));
    assert!(!log.contains(&host.token) && !log.contains(&guest.token));
}

#[test]
fn without_the_access_log_only_failures_of_the_server_are_logged() {
    let replica = Replica::start(&["--store", "sqlite://missing/rooms.db"]);
    let api = Api::at(&replica.address);
    api.get("/v1/options").json();
    read_until(&mut api.raw("this is no HTTP\r\n\r\n"), "HTTP/1.1 400");
    let failed = api.post("/v1/rooms", json!({}));

    let log = replica.log_with(failed.header("x-request-id"));
    let line = log.lines().find(|line| line.contains(failed.header("x-request-id"))).unwrap();
    assert!(line.contains("ERROR") && line.contains("unable to open database file"), "{line}");
    assert!(log.matches("ERROR").count() == 1 && !log.contains("/v1/options"), "{log}");
}

#[test]
fn metrics_count_by_route_pattern_and_never_by_id() {
    let api = Service::start();
    assert_eq!(api.metric("tictactoe_solver_nodes_total"), 0.0);
    let game = api.game(json!({"size": 4, "bot_move": "hard"}));
    for target in
        [path(&game, ""), path(&game, "/"), "/v1/games/nonsense".into(), "/nonsense".into()]
    {
        api.get(&target);
    }
    api.request("NONSENSE".parse().unwrap(), "/health").answer();

    let route = r#"route="/v1/games/{id}""#;
    let requests = |status| {
        format!(r#"tictactoe_http_requests_total{{{route},method="GET",status="{status}"}}"#)
    };
    assert_eq!([api.metric(&requests(200)), api.metric(&requests(404))], [2.0, 1.0]);
    assert_eq!(
        api.metric(&format!("tictactoe_http_request_duration_seconds_count{{{route}}}")),
        3.0
    );
    assert!(api.metric("tictactoe_solver_nodes_total") > 0.0);
    let all = api.get("/metrics").text;
    assert!(!all.to_lowercase().contains("nonsense") && !all.contains(&path(&game, "")));
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_requests_in_flight_closes_streams_and_exits_with_0() {
    use std::io::Write;

    use rustix::process::Signal;

    let mut replica = Replica::start(&[]);
    let api = Api::at(&replica.address);
    let mut events = Events::open(&api, &Seat::host(&api, json!({})).code);
    events.room();
    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";
    let [mut in_flight, _stalled] = [(); 2].map(|()| {
        let mut connection = api.raw(head);
        read_until(&mut connection, "100 Continue");
        connection
    });

    replica.process.signal(Signal::TERM);
    assert_eq!(events.next(), None);
    in_flight.write_all(b"{}").unwrap();
    read_until(&mut in_flight, "201 Created");
    assert!(eventually("it exits", || replica.process.0.try_wait().unwrap()).success());
}

#[cfg(unix)]
#[test]
fn an_unread_log_holds_up_no_request_and_its_dropped_lines_are_counted() {
    use std::{net::TcpStream, process::Stdio};

    let (port, mut serve) = (free_port().to_string(), tictactoe());
    serve.args(["--port", &port, "--access-log", "--store", "off"]);
    let mut server = Process::spawn(serve.stdout(Stdio::null()).stderr(Stdio::piped()));
    let api = Api::at(&format!("127.0.0.1:{port}"));
    eventually("it listens", || TcpStream::connect(&api.address).ok());
    assert!((0..6000).all(|_| api.get("/health").status == 200));
    assert!(api.metric("tictactoe_log_lines_dropped_total") > 0.0);
    server.stop();
}
