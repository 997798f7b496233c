//! No query or body makes the real server fail, hold its worker, or answer with a long refusal.
//! The server runs in this process, on loopback.

#![no_main]

mod harness;

use std::{
    sync::{LazyLock, mpsc},
    thread,
};

use reqwest::Method;
use test_support::{
    client::{Api, Ask},
    floods::{MOST_BODY_BYTES, MOST_QUERY_BYTES},
};
use tictactoe::server::{Clock, Config, Server};

const USUAL_BODY_BYTES: usize = 16 * 1024;
/// A route, and the most that its body may have.
const ROUTES: [(Method, &str, usize); 9] = [
    (Method::POST, "/v1/games", MOST_BODY_BYTES),
    (Method::POST, "/v1/games", USUAL_BODY_BYTES),
    (Method::POST, "/v1/records", MOST_BODY_BYTES),
    (Method::POST, "/v1/rooms", MOST_BODY_BYTES),
    (Method::POST, "/v1/rooms/match", USUAL_BODY_BYTES),
    (Method::POST, "/v1/games/AgX_AAJwgNC2WVE/moves", USUAL_BODY_BYTES),
    (Method::GET, "/v1/games/AgX_AAJwgNC2WVE/board.svg", 0),
    (Method::GET, "/v1/analysis", 0),
    (Method::GET, "/v1/puzzle", 0),
];
/// The longest shows two readings of a 20×20 board.
const LONGEST_REFUSAL: usize = 1200;
/// Searches are cut off at once, since it is the reading that is tried.
const FLAGS: &str =
    "--port 0 --workers 1 --store sqlite://:memory: --solver-deadline-ms 1 --max-rooms 100";

static API: LazyLock<Api> = LazyLock::new(|| {
    let (bound, address) = mpsc::channel();
    thread::spawn(move || {
        actix_web::rt::System::new().block_on(async {
            let config = Config::from_flags(FLAGS.split(' ')).unwrap();
            let server = Server::bind(&config, Clock::default()).unwrap();
            bound.send(server.address().to_string()).unwrap();
            server.run_until(std::future::pending()).await
        })
    });
    Api::at(&address.recv().unwrap())
});

// The first byte picks the route, and a byte of 0 parts the body from the query.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, input)) = input.split_first() else { return };
    let (method, route, most_bytes) = &ROUTES[usize::from(choice) % ROUTES.len()];
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let body = harness::stretched(parts.next().unwrap_or_default(), *most_bytes);
    let mut query = harness::stretched(parts.next().unwrap_or_default(), MOST_QUERY_BYTES);
    // The client would escape these, and so pass the limit.
    query.retain(|byte| byte.is_ascii_graphic() && !b"\"#'<>".contains(byte));
    let path = format!("{route}?{}", String::from_utf8_lossy(&query));
    harness::as_a_worker(|| {
        // An answer that comes before the whole body is sent may close the connection under the client.
        let Ok(answer) = API.request(method.clone(), &path).body(body.clone()).try_answer() else {
            return assert!(body.len() > USUAL_BODY_BYTES && API.get("/health").status == 200);
        };
        assert_ne!(answer.status, 500);
        assert!(answer.status < 400 || answer.text.len() <= LONGEST_REFUSAL, "{}", answer.text);
    });
});
