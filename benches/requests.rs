//! How long the costliest requests hold an HTTP worker, at the limits and at a tenth of them, and
//! what renju adds to reading a game.

use std::{io, process::ExitCode, time::Instant};

use reqwest::Method;
use test_support::{
    client::{Api, Ask, read_until},
    floods::{Flood, MOST_BODY_BYTES, floods},
    players::played_out,
    positions::{game, preset},
    processes::Replica,
    report::{Report, Target::AtMost},
};
use tictactoe::{Game, Solver};

const TRIES: usize = 15;

/// The least of some tries leaves out what else the machine does.
fn least_millis(ask: impl Fn()) -> f64 {
    let once = |_| {
        let began = Instant::now();
        ask();
        began.elapsed().as_secs_f64() * 1000.0
    };
    (0..TRIES).map(once).fold(f64::MAX, f64::min)
}

/// From the first byte sent to the last received.
fn millis(api: &Api, flood: &Flood) -> f64 {
    let request = || api.request(Method::POST, &flood.path).body(flood.body.clone());
    least_millis(|| assert!(request().answer().status < 500))
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let replica = Replica::start(&["--workers", "1"]);
    let api = Api::at(&replica.address);
    let mut longest: f64 = 0.0;
    for (whole, tenth) in floods(1).into_iter().zip(floods(10)) {
        let whole_millis = millis(&api, &whole);
        let tenth_millis = millis(&api, &tenth);
        println!("{}: {whole_millis:.2} ms, and {tenth_millis:.2} ms for a tenth", whole.name);
        // Work that grows with the square of the size would give 100.
        report.check("  the whole, in tenths", whole_millis / tenth_millis, AtMost(15.0));
        longest = longest.max(whole_millis);
    }
    report.check("the longest, ms", longest, AtMost(20.0));

    let [late, early] = [format!("{:16378}record", ""), format!("record={:16377}", "")]
        .map(|start| chunked(&api, &start));
    report.check("chunks of a byte with `record` late, against early", late / early, AtMost(2.0));

    for (seed, skill) in [(1, 8), (2, 9), (3, 10), (4, 0)] {
        let renju = played_out(preset("renju"), [skill; 2], seed, &mut Solver::new());
        let renju = renju.truncated(renju.moves().len() - 2);
        let moves = renju.moves().iter().map(|cell| cell.number().into());
        let ratio = reading(&api, &renju) / reading(&api, &game(preset("exact_five"), moves));
        let what =
            format!("a renju game of {} moves, in reads of exactly five", renju.moves().len());
        report.check(&what, ratio, AtMost(2.0));
    }
    report.finish()
}

/// The milliseconds for many reads of `game`, which are sent at once so that no waiting is counted.
fn reading(api: &Api, game: &Game) -> f64 {
    let read = format!("GET /v1/games/{} HTTP/1.1\r\nHost: test\r\n", game.id());
    let requests = format!("{read}\r\n").repeat(200) + &read + "Connection: close\r\n\r\n";
    least_millis(|| {
        let answers = io::read_to_string(api.raw(&requests)).unwrap();
        assert_eq!(answers.matches("HTTP/1.1 200").count(), 201);
    })
}

/// The milliseconds for a body of the most bytes, of which all after `start` come one by one.
fn chunked(api: &Api, start: &str) -> f64 {
    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n";
    let rest = "1\r\n=\r\n".repeat(MOST_BODY_BYTES - start.len());
    let request = format!("{head}{:x}\r\n{start}\r\n{rest}0\r\n\r\n", start.len());
    least_millis(|| drop(read_until(&mut api.raw(&request), "invalid_record")))
}
