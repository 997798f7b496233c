use std::{
    io::{self, Write},
    thread,
    time::Duration,
};

use rand::SeedableRng;
use reqwest::Method;
use serde_json::json;
use tictactoe::{Rules, Solver};

use crate::{
    client::{Api, Ask, read_until, text},
    floods::{Flood, floods},
    positions::{Rng, openings, random_game},
    processes::eventually,
    service::Service,
};

#[test]
fn a_body_may_have_16_kib_and_no_more() {
    let api = Service::start();
    let padded =
        |bytes: usize| api.request(Method::POST, "/v1/games").body(format!("{:bytes$}", "{}"));
    assert_eq!(padded(16 * 1024).answer().status, 201);
    padded(16 * 1024 + 1).answer().problem(413, "body_too_large");

    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\n";
    let announced = format!("{head}Content-Length: 1000000000\r\n\r\n");
    let chunked = format!("{head}Transfer-Encoding: chunked\r\n\r\n5000\r\n{:20480}\r\n", "");
    for unfinished in [announced, chunked] {
        assert!(
            read_until(&mut api.raw(&unfinished), "body_too_large").starts_with("HTTP/1.1 413")
        );
    }
}

#[test]
fn deep_nesting_and_a_very_long_id_are_refused() {
    let api = Service::start();
    let nested = format!("{}{}", "[".repeat(8000), "]".repeat(8000));
    let request = api.request(Method::POST, "/v1/games").body(format!("{{\"board\": {nested}}}"));
    request.answer().problem(400, "malformed_json");
    api.post("/v1/games", json!({"board": nested})).problem(422, "invalid_board");
    api.get(&format!("/v1/games/{}", "A".repeat(30_000))).problem(404, "invalid_game_id");
}

#[test]
fn the_costliest_requests_get_short_answers() {
    let api = Service::start();
    for Flood { name, path, body, status } in floods(1) {
        let answer = api.request(Method::POST, &path).body(body).answer();
        assert_eq!(answer.status, status, "{name}: {}", answer.text);
        assert!(status == 200 || answer.text.len() < 500, "{name}: {}", answer.text);
    }
}

#[test]
fn a_refusal_quotes_at_most_a_line_of_any_field() {
    let api = Service::with(&["--store", "sqlite://:memory:"]);
    for long in ["z".repeat(15_000), "z\n".repeat(5000)] {
        for route in ["/v1/games", "/v1/games/ARsCBABZH7Ib/moves", "/v1/rooms", "/v1/rooms/match"] {
            let unknown = api.post(route, json!({&long: 1})).problem(400, "invalid_request");
            let detail = text(&unknown["detail"]);
            assert!(detail.len() < 400 && !detail.contains('\n'), "{detail}");
            for field in detail.trim_end_matches('.').rsplit(": ").next().unwrap().split(", ") {
                for value in [json!(long), json!([long]), json!({&long: 1})] {
                    let answer = api.post(route, json!({field: value}));
                    assert!(answer.status >= 400, "{route} {field}");
                    assert!(answer.text.len() < 500, "{route} {field}: {}", answer.text);
                }
            }
        }
    }
}

#[test]
fn a_stalled_body_is_answered_and_its_connection_closed() {
    let api = Service::start();
    let (sized, chunked) =
        ("Content-Length: 20\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n");
    let cases = [
        ("POST /v1/games", sized, "408", "within 8 seconds"),
        ("POST /v1/games", chunked, "408", "\"code\":\"request_timeout\""),
        ("POST /nowhere", chunked, "404", "not_found"),
        ("GET /health", chunked, "200", "ok"),
        ("HEAD /health", chunked, "200", "json"),
    ];
    let stalled = cases
        .map(|(route, body, ..)| api.raw(&format!("{route} HTTP/1.1\r\nHost: test\r\n{body}")));
    for (connection, (route, _, status, said)) in stalled.into_iter().zip(cases) {
        let answer = io::read_to_string(connection).expect(route);
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")) && answer.contains(said),
            "{answer}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_client_who_reads_nothing_is_dropped() {
    let api = Service::start();
    let large = "GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n";
    let mut unread = api.raw(&large.repeat(16));
    // A write fails once the other end has gone.
    let dropped = (0..60).any(|_| {
        thread::sleep(Duration::from_secs(1));
        unread.write_all(b"\r\n").is_err()
    });
    assert!(dropped);
}

#[test]
fn an_idle_connection_lasts_as_long_as_keep_alive_says() {
    let request = "GET /health HTTP/1.1\r\nHost: test\r\n\r\n";
    let (usual, brief) = (Service::start(), Service::with(&["--keep-alive", "1"]));
    let mut kept = usual.raw(request);
    read_until(&mut kept, "}");
    assert!(io::read_to_string(brief.raw(request)).unwrap().starts_with("HTTP/1.1 200"));
    thread::sleep(Duration::from_secs(6));
    kept.write_all(request.as_bytes()).unwrap();
    read_until(&mut kept, "200 OK");
}

#[test]
fn the_last_fifth_of_rooms_and_streams_is_kept_for_clients_who_use_few() {
    let caps =
        "--store sqlite://:memory: --max-rooms 10 --max-streams 10 --trusted-proxy 127.0.0.1";
    let api = Service::with(&caps.split(' ').collect::<Vec<_>>());
    let events = format!("{}/events", api.post("/v1/rooms", json!({})).header("location"));
    for (method, path, open_to_all) in [(Method::POST, "/v1/rooms", 7), (Method::GET, &events, 8)] {
        let mut held = Vec::new();
        let mut admitted = |client: u8| {
            let request = api
                .request(method.clone(), path)
                .header("x-forwarded-for", format!("192.0.2.{client}"));
            held.push_mut(request.send().unwrap()).status().is_success()
        };
        assert_eq!((0..10).filter(|_| admitted(1)).count(), open_to_all, "{path}");
        assert_eq!([2, 2, 3, 4].map(admitted), [true, false, true, false], "{path}");
    }
}

fn statuses(api: &Api, forwarded_for: &[&str]) -> Vec<u16> {
    let ask = |&client| api.request(Method::GET, "/v1/options").header("x-forwarded-for", client);
    forwarded_for.iter().map(|client| ask(client).answer().status).collect()
}

#[test]
fn the_rate_limit_ignores_forwarded_addresses_and_spares_probes() {
    let api = Service::with(&["--rate-limit", "2"]);
    assert_eq!(statuses(&api, &["192.0.2.1", "192.0.2.2", "192.0.2.3"]), [200, 200, 429]);
    api.get("/%761//options").problem(429, "rate_limited");
    assert_eq!(api.get("/health").status, 200);
}

#[test]
fn behind_a_trusted_proxy_each_client_has_its_own_allowance() {
    let api = Service::with(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.0/8"]);
    assert_eq!(statuses(&api, &["192.0.2.1", "192.0.2.2", "192.0.2.1"]), [200, 200, 429]);
    let made_up_before_the_real_one = "192.0.2.9, 192.0.2.1, 127.0.0.5";
    assert_eq!(statuses(&api, &[made_up_before_the_real_one]), [429]);
    assert_eq!(statuses(&api, &["2001:db8::1", "2001:db8::2"]), [200, 429]);
}

#[test]
fn a_full_solver_answers_503_or_exactly_and_cheap_requests_go_on() {
    let api = Service::with(&["--solver-threads", "1", "--solver-queue", "0"]);
    let ask = |seed| {
        let (mut rng, mut solver, mut refused) = (Rng::seed_from_u64(seed), Solver::new(), 0);
        for _ in 0..40 {
            let game = random_game(Rules::new(5, None).unwrap(), 7, &mut rng);
            let answer = api.get(&format!("/v1/games/{}/analysis", game.id()));
            if answer.status == 200 {
                let exact = solver.analyse(game.position()).best_moves();
                assert_eq!(answer.json()["best_moves"], json!(exact));
            } else {
                answer.problem(503, "overloaded");
                refused += 1;
            }
            for (size, level) in [(3, "hard"), (5, "hard"), (4, "medium")] {
                assert_eq!(api.game(json!({"size": size, "bot_move": level}))["turn"], "O");
            }
        }
        refused
    };
    let refused: u32 = thread::scope(|scope| {
        let clients: Vec<_> = (0..8).map(|seed| scope.spawn(move || ask(seed))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).sum()
    });
    assert!((1..8 * 40).contains(&refused), "{refused}");
    assert_eq!(api.metric("tictactoe_solver_queue"), 0.0);
}

#[test]
fn a_query_may_have_16_kib_and_no_more() {
    let api = Service::start();
    let padded = |bytes: usize| api.post(&format!("/v1/games?{}", "z".repeat(bytes)), json!({}));
    assert_eq!(padded(16 * 1024).status, 201);
    assert!(padded(16 * 1024 + 1).problem(400, "invalid_request").to_string().contains("16384"));
}

#[test]
fn a_search_stops_when_its_connection_closes() {
    let api = Service::with(&["--solver-threads", "1", "--cache-mib", "0"]);
    let evaluation = format!("/v1/games/{}/evaluation", openings()[0].id());
    api.get(&evaluation).json();
    let one_search = api.metric("tictactoe_solver_nodes_total");
    let request = format!("GET {evaluation} HTTP/1.1\r\nHost: test\r\n\r\n");
    let callers: Vec<_> = (0..100).map(|_| api.raw(&request)).collect();
    eventually("they wait", || (api.metric("tictactoe_solver_queue") > 50.0).then_some(()));
    let before = api.metric("tictactoe_solver_nodes_total");
    drop(callers);
    eventually("none is left", || (api.metric("tictactoe_solver_queue") == 0.0).then_some(()));
    assert!(api.metric("tictactoe_solver_nodes_total") - before < 10.0 * one_search);
}

#[test]
fn connections_past_the_cap_wait_for_a_free_one() {
    let api = Service::with(&["--max-connections", "2"]);
    let request = "GET /health HTTP/1.1\r\nHost: test\r\n\r\n";
    let mut open = [(); 2].map(|()| api.raw(request));
    open.iter_mut().for_each(|connection| _ = read_until(connection, "200 OK"));
    let mut late = api.raw(request);
    late.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(late.peek(&mut [0]).is_err());
    drop(open);
    late.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    read_until(&mut late, "200 OK");
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_connection_keeps_at_most_32_kib_after_a_large_picture() {
    let replica = crate::processes::Replica::start(&["--workers", "1"]);
    let api = Api::at(&replica.address);
    let request =
        format!("GET /v1/games/{}/board.svg HTTP/1.1\r\nHost: test\r\n\r\n", openings()[0].id());
    let idle = |_| {
        let mut connection = api.raw(&request);
        read_until(&mut connection, "</svg>");
        connection
    };
    let kib = || 1024.0 * test_support::report::memory(replica.process.0.id(), "VmRSS");
    let (_first, before) = (idle(0), kib());
    let _open: Vec<_> = (0..300).map(idle).collect();
    let each = (kib() - before) / 300.0;
    println!("{each:.1} KiB for an idle connection");
    assert!(each <= 32.0);
}
