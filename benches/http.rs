//! The release binary with one worker, against bare actix-web, under wrk on loopback.

use std::{
    fs,
    future::ready,
    net::TcpListener,
    process::{Command, ExitCode},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use actix_web::{App, HttpResponse, HttpServer, web};
use rand::SeedableRng;
use test_support::{
    client::{Api, Ask},
    players::played_out,
    positions::{Rng, openings, preset, random_game},
    processes::Replica,
    report::{Report, Target::*, memory, percentile},
};
use tictactoe::{Game, Rules, Solver};

const GAME: &str = "/v1/games/ARsCBABZH7Ib";
const ROUNDS: usize = 11;
const HARD: &str = r#"{"level": "hard"}"#;
/// A name, a route under [`GAME`], a body, and the guard and the goal for its share of bare actix-web's rate.
const CHEAP_REQUESTS: [(&str, &str, Option<&str>, [f64; 2]); 3] = [
    ("game status", "", None, [0.52, 0.8]),
    ("move", "/moves", Some(r#"{"cell": 9}"#), [0.46, 0.7]),
    ("hard move on 3×3", "/bot-move", Some(HARD), [0.43, 0.7]),
];
const SUMMARY: &str = r#"
function done(summary, latency)
  local e = summary.errors
  print("result", summary.requests, summary.duration, latency:percentile(99), e.status + e.connect + e.read + e.write + e.timeout)
end"#;

struct Run {
    requests: f64,
    per_second: f64,
    p99_micros: f64,
    errors: f64,
}

/// As [`load`], and every answer must be a success.
fn wrk(url: &str, script: &str, connections: u32, seconds: u32) -> Run {
    let run = load(url, script, connections, seconds);
    assert_eq!(run.errors, 0.0, "{url}");
    run
}

/// Runs wrk with one thread.
fn load(url: &str, script: &str, connections: u32, seconds: u32) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{script}{SUMMARY}")).unwrap();
    let mut wrk = Command::new("wrk");
    wrk.args([
        "-t1",
        &format!("-c{connections}"),
        &format!("-d{seconds}s"),
        "--timeout=10s",
        url,
        "-s",
    ]);
    let output =
        String::from_utf8(wrk.arg(file.path()).output().expect("wrk is needed").stdout).unwrap();
    let figures =
        output.split_once("result").unwrap().1.split_whitespace().map(|n| n.parse().unwrap());
    let [requests, micros, p99_micros, errors] = figures.collect::<Vec<f64>>().try_into().unwrap();
    Run { requests, per_second: requests * 1e6 / micros, p99_micros, errors }
}

/// One path that answers `body`, with no middleware. A POST's body is read and ignored, because
/// actix closes the connection on an unread one, and that would flatter the comparison.
fn bare_server(body: String) -> String {
    let (listener, body) = (TcpListener::bind("127.0.0.1:0").unwrap(), &*body.leak());
    let address = listener.local_addr().unwrap().to_string();
    let answer = move || ready(HttpResponse::Ok().content_type("application/json").body(body));
    let resource = move || web::resource("/").get(answer).post(move |_: web::Bytes| answer());
    thread::spawn(move || {
        let server = HttpServer::new(move || App::new().service(resource()));
        let server = server.workers(1).disable_signals().listen(listener).unwrap();
        actix_web::rt::System::new().block_on(async { server.run().await })
    });
    address
}

fn main() -> ExitCode {
    let (began, mut report) = (Instant::now(), Report::default());
    let replica = Replica::start(&["--workers", "1", "--cache-mib", "0"]);
    let api = Api::at(&replica.address);
    api.get(GAME).json();
    println!("Start to first answer: {:.0?}", began.elapsed());

    for (name, route, body, [guard, goal]) in CHEAP_REQUESTS {
        let ratio = against_bare(&api, name, &format!("{GAME}{route}"), body);
        report.check_towards(
            &format!("{name}, share of bare actix-web's rate"),
            ratio,
            AtLeast(guard),
            goal,
        );
    }
    let url = |api: &Api, route: &str| format!("http://{}{GAME}{route}", api.address);
    for skill in [1, 5, 9] {
        let skilled = (url(&api, "/bot-move"), posting(&format!(r#"{{"skill": {skill}}}"#)));
        let ratio = side_by_side([skilled, (url(&api, "/bot-move"), posting(HARD))], 9).2;
        report.check(&format!("skill {skill} on 3×3, share of hard's rate"), ratio, AtLeast(0.9));
    }
    under_solver_load(&replica, &mut report);
    repeated_questions(&mut report);
    on_every_core(&mut report);
    beside_long_searches(&mut report);
    beside_a_greedy_caller(&mut report);
    report.finish()
}

fn posting(body: &str) -> String {
    format!("wrk.method = 'POST'; wrk.body = '{body}'")
}

/// The median rates of two URLs, each with its script, and the median ratio. They take turns, so
/// that a slow spell of the machine hits both.
fn side_by_side(loads: [(String, String); 2], rounds: usize) -> (f64, f64, f64) {
    let round = |_| loads.each_ref().map(|(url, script)| wrk(url, script, 10, 1).per_second);
    let rounds: Vec<[f64; 2]> = (0..rounds).map(round).collect();
    let [first, second] = [0, 1].map(|load| percentile(rounds.iter().map(|round| round[load]), 50));
    (first, second, percentile(rounds.iter().map(|[first, second]| first / second), 50))
}

/// With default flags, but no cache. `wrk` fails the run on any 503.
fn beside_long_searches(report: &mut Report) {
    let replica = Replica::start(&["--cache-mib", "0"]);
    let url =
        |game: &Game, route| format!("http://{}/v1/games/{}{route}", replica.address, game.id());
    let long = url(&openings()[0], "/bot-move");
    let one_move_micros = 1e6 / wrk(&long, &posting(HARD), 1, 3).per_second;
    // These fill the larger table, and draw the largest picture and tree.
    let others = [("6x6", "/review"), ("15x15", "/board.png"), ("ultimate", "/evaluation")];
    for (name, route) in others {
        wrk(&url(&random_game(preset(name), 8, &mut Rng::seed_from_u64(1)), route), "", 2, 1);
    }
    let short = thread::scope(|scope| {
        scope.spawn(|| wrk(&long, &posting(HARD), 8, 11));
        thread::sleep(Duration::from_millis(500));
        wrk(&long, &searches("analysis"), 10, 10)
    });
    println!(
        "A 15×15 move takes {one_move_micros:.0} µs; p99 of a 5×5 analysis beside them is {} µs",
        short.p99_micros
    );
    report.check(
        "p99 of a 5×5 analysis, in 15×15 moves",
        short.p99_micros / one_move_micros,
        AtMost(2.0),
    );
    report.check(
        "peak memory under long searches, MiB",
        memory(replica.process.0.id(), "VmHWM"),
        AtMost(64.0),
    );
}

/// One address keeps 30 evaluations under way, and another asks for moves. `wrk` fails on its 503s.
fn beside_a_greedy_caller(report: &mut Report) {
    let replica = Replica::start(&["--trusted-proxy", "127.0.0.1", "--cache-mib", "0"]);
    let url = |route| format!("http://{}/v1/games/{}{route}", replica.address, openings()[0].id());
    let moves =
        |seconds| wrk(&url("/bot-move"), &posting(r#"{"level": "hard", "seed": 0}"#), 1, seconds);
    let one_search_micros = 1e6 / wrk(&url("/evaluation"), "", 1, 3).per_second;
    let greedy = "wrk.headers['X-Forwarded-For'] = '192.0.2.1'";
    let other = thread::scope(|scope| {
        scope.spawn(|| load(&url("/evaluation"), greedy, 30, 9));
        thread::sleep(Duration::from_millis(500));
        moves(8)
    });
    report.check(
        "p99 of a 15×15 move beside a greedy caller, in searches",
        other.p99_micros / one_search_micros,
        AtMost(3.0),
    );
}

fn against_bare(api: &Api, name: &str, path: &str, body: Option<&'static str>) -> f64 {
    let (sample, script) = match body {
        None => (api.get(path), String::new()),
        Some(body) => (api.request(reqwest::Method::POST, path).body(body).answer(), posting(body)),
    };
    let urls =
        [format!("http://{}{path}", api.address), format!("http://{}/", bare_server(sample.text))];
    let (ours, bare, ratio) = side_by_side(urls.map(|url| (url, script.clone())), ROUNDS);
    println!("{name}: {ours:.0} requests a second, and {bare:.0} bare");
    ratio
}

/// A wrk script that asks `route` of 2,000 different 5×5 games, each of which needs a search.
fn searches(route: &str) -> String {
    let (rules, mut rng) = (Rules::new(5, None).unwrap(), Rng::seed_from_u64(1));
    let ids: String =
        (0..2000).map(|_| format!("'{}',", random_game(rules, 10, &mut rng).id())).collect();
    format!(
        "local ids, n = {{{ids}}}, 0
        function request() n = n % #ids + 1; return wrk.format(nil, '/v1/games/' .. ids[n] .. '/{route}') end"
    )
}

fn under_solver_load(replica: &Replica, report: &mut Report) {
    let (api, reviews) = (Api::at(&replica.address), searches("review"));
    let url = format!("http://{}{GAME}", replica.address);
    let status = |seconds| wrk(&url, "", 10, seconds);
    let loaded = |seconds| {
        thread::scope(|scope| {
            let load = scope.spawn(|| wrk(&url, &reviews, 64, seconds + 1));
            thread::sleep(Duration::from_millis(500));
            let run = status(seconds);
            assert!(api.metric("tictactoe_solver_queue") > 32.0, "the pool is not saturated");
            (run, load.join().unwrap())
        })
    };
    let settle = || {
        test_support::processes::eventually("the pool is idle", || {
            (api.metric("tictactoe_solver_queue") == 0.0).then_some(())
        })
    };

    let mut rounds = Vec::new();
    let (mut requests, mut first_peak) = (0.0, None::<(f64, f64)>);
    while first_peak.is_none_or(|(first_requests, _)| requests < 10.0 * first_requests) {
        settle();
        let (quiet, (busy, load)) = (status(2), loaded(2));
        rounds.push([quiet.p99_micros, busy.p99_micros, load.per_second]);
        requests += busy.requests + load.requests;
        first_peak.get_or_insert((requests, memory(replica.process.0.id(), "VmHWM")));
    }
    let [quiet, busy, reviewed] =
        [0, 1, 2].map(|n| percentile(rounds.iter().map(|round| round[n]), 50));
    println!(
        "p99 of game status: {quiet} µs alone, and {busy} µs beside {reviewed:.0} reviews a second"
    );
    let slowdown = percentile(rounds.iter().map(|[quiet, busy, _]| busy / quiet), 50);
    report.check("p99 with the solver saturated, times p99 without", slowdown, AtMost(5.0));

    let ((first_requests, first_peak), peak) =
        (first_peak.unwrap(), memory(replica.process.0.id(), "VmHWM"));
    println!(
        "Peak memory: {first_peak:.1} MiB after {first_requests} requests, {peak:.1} MiB after {requests}"
    );
    report.check("peak memory, MiB", peak, AtMost(64.0));
    report.check(
        "peak memory after ten times the requests, times before",
        peak / first_peak,
        AtMost(1.1),
    );
}

fn report_route(seed: u32) -> String {
    let game = played_out(preset("15x15"), [5, 6], seed, &mut Solver::for_look_ups());
    format!("/v1/games/{}/report", game.id())
}

fn repeated_questions(report: &mut Report) {
    let replica = Replica::start(&["--workers", "1"]);
    let api = Api::at(&replica.address);
    let url = |route: &str| format!("http://{}{route}", replica.address);
    let evaluation = format!("/v1/games/{}/evaluation", openings()[0].id());
    for (name, route) in [
        ("report", report_route(1)),
        ("puzzle", "/v1/puzzle?size=15&seed=1".into()),
        ("evaluation", evaluation),
    ] {
        let if_none_match =
            format!("wrk.headers['If-None-Match'] = '{}'", api.get(&route).header("etag"));
        let nodes = api.metric("tictactoe_solver_nodes_total");
        for (kind, script) in
            [("a repeated", String::new()), ("the 304 of a repeated", if_none_match)]
        {
            let share = side_by_side([(url(&route), script), (url(GAME), String::new())], 3).2;
            report.check(
                &format!("{kind} {name}, share of game status's rate"),
                share,
                AtLeast(0.3),
            );
        }
        report.check(
            &format!("nodes for a repeated {name}"),
            api.metric("tictactoe_solver_nodes_total") - nodes,
            AtMost(0.0),
        );
    }

    // Each of these answers is new, so that the cache fills and turns over.
    let flood = "function request() return wrk.format(nil, '/v1/puzzle?size=20&win_in=1&seed=' .. math.random(1e9)) end";
    wrk(&url("/"), flood, 4, 10);
    wrk(&url(GAME), &searches("review"), 4, 5);
    println!("The cache holds {:.1} MiB", api.metric("tictactoe_cache_bytes") / f64::from(1 << 20));
    report.check(
        "peak memory with the cache in use, MiB",
        memory(replica.process.0.id(), "VmHWM"),
        AtMost(96.0),
    );
}

/// With no cache, so that each report is a search. A 503 fails the run.
fn on_every_core(report: &mut Report) {
    let replica = Replica::start(&["--cache-mib", "0"]);
    let api = Api::at(&replica.address);
    let routes: Vec<String> = (1..=4).map(report_route).collect();
    let ask = |route: &String| assert_eq!(api.get(route).status, 200);
    let seconds = |work: &dyn Fn()| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    let one_client = seconds(&|| (0..2).for_each(|_| routes.iter().for_each(ask)));
    let four_clients = seconds(&|| {
        thread::scope(|scope| {
            for route in &routes {
                scope.spawn(|| (0..2).for_each(|_| ask(route)));
            }
        })
    });
    report.check(
        "reports a second from 4 clients, times that from one",
        one_client / four_clients,
        AtLeast(1.7),
    );

    let is_done = AtomicBool::new(false);
    let statuses: Vec<u16> = thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let statuses = routes.iter().map(|route| api.get(route).status).collect();
        is_done.store(true, Relaxed);
        statuses
    });
    let refused = statuses.iter().filter(|&&status| status != 200).count();
    report.check("reports of 4 refused beside two busy threads", refused as f64, AtMost(0.0));
}
