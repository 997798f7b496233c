//! Online rooms on each store, with two streams open on every room. An argument picks a store.

use std::{
    io::Write,
    net::TcpStream,
    process::ExitCode,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use reqwest::{Client, Response};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};
use test_support::{
    client::{read_until, text},
    processes::{Redis, Replica},
    report::{Report, Target::*, is_wanted, memory, percentile},
};

/// Rooms are dealt out to lanes, and each lane has one move under way at a time.
const LANES: usize = 50;
const STEADY_MOVES_A_SECOND: u32 = 500;

struct Table {
    client: Client,
    url: String,
    /// Those of X, and then those of O.
    tokens: [String; 2],
    streams: Vec<Response>,
    room: Value,
}

async fn post(client: &Client, url: &str, token: &str, body: Value) -> Value {
    let response = client.post(url).bearer_auth(token).json(&body).send().await.unwrap();
    response.error_for_status().unwrap().json().await.unwrap()
}

async fn wait_for_version(stream: &mut Response, version: u64) {
    let (wanted, mut received) = (format!("\nid: {version}\n"), String::new());
    while !received.contains(&wanted) {
        received += &String::from_utf8_lossy(&stream.chunk().await.unwrap().unwrap());
    }
}

impl Table {
    async fn open(client: &Client, address: &str) -> Self {
        let rooms = format!("http://{address}/v1/rooms");
        let host = post(client, &rooms, "", json!({"size": 5, "win_length": 5})).await;
        let url = format!("{rooms}/{}", text(&host["room"]["code"]));
        let guest = post(client, &format!("{url}/join"), "", json!({})).await;
        let tokens = [&host, &guest].map(|seated| text(&seated["seat"]["token"]).to_owned());
        Self {
            client: client.clone(),
            url,
            tokens,
            streams: Vec::new(),
            room: guest["room"].clone(),
        }
    }

    async fn watch(&mut self) {
        for _ in &self.tokens {
            let mut stream = self.client.get(format!("{}/events", self.url)).send().await.unwrap();
            wait_for_version(&mut stream, 2).await;
            self.streams.push(stream);
        }
    }

    /// Makes a move, and returns the milliseconds from sending it to the opponent's event.
    async fn play(&mut self) -> f64 {
        if self.room["status"] == "finished" {
            for token in &self.tokens {
                self.room =
                    post(&self.client, &format!("{}/rematch", self.url), token, json!({})).await;
            }
        }
        let mover = usize::from(self.room["game"]["turn"] == "O");
        let (url, version) =
            (format!("{}/moves", self.url), self.room["version"].as_u64().unwrap() + 1);
        let body = json!({"cell": self.room["game"]["legal_moves"][0]});
        let began = Instant::now();
        let (room, took) =
            tokio::join!(post(&self.client, &url, &self.tokens[mover], body), async {
                wait_for_version(&mut self.streams[1 - mover], version).await;
                began.elapsed()
            });
        wait_for_version(&mut self.streams[mover], version).await;
        self.room = room;
        took.as_secs_f64() * 1e3
    }
}

/// Plays in all rooms in turn, with `gap` between moves overall. Returns each move's latency.
async fn play(tables: &mut [Table], gap: Duration, duration: Duration) -> Vec<f64> {
    let began = Instant::now();
    let lane = async |(first, tables): (u32, &mut [Table])| {
        let mut latencies = Vec::new();
        for turn in (first..).step_by(LANES).take_while(|_| began.elapsed() < duration) {
            if !gap.is_zero() {
                tokio::time::sleep_until((began + gap * turn).into()).await;
            }
            latencies.push(tables[latencies.len() % tables.len()].play().await);
        }
        latencies
    };
    join_all((0..).zip(tables.chunks_mut(tables.len() / LANES)).map(lane)).await.concat()
}

/// Returns the p99 at the steady rate, and the KiB that an idle stream takes.
async fn measure(name: &str, store: &str, rooms: usize) -> (f64, f64) {
    let replica = Replica::start(&["--workers", "1", "--store", store]);
    let (client, pid) = (Client::builder().no_proxy().build().unwrap(), replica.process.0.id());
    let mut tables = Vec::new();
    for _ in 0..rooms {
        tables.push(Table::open(&client, &replica.address).await);
    }
    let unwatched = memory(pid, "VmRSS");
    for table in &mut tables {
        table.watch().await;
    }
    let stream_kib = (memory(pid, "VmRSS") - unwatched) * 1024.0 / (2 * rooms) as f64;

    // Long enough to take in two rounds of keep-alives.
    let gap = Duration::from_secs(1) / STEADY_MOVES_A_SECOND;
    let steady = play(&mut tables, gap, Duration::from_secs(35)).await;
    let [median, p99] = [50, 99].map(|at| percentile(steady.iter().copied(), at));
    let flat_out = play(&mut tables, Duration::ZERO, Duration::from_secs(5)).await.len() / 5;
    println!("{name:>6} {rooms:6} {flat_out:15} {median:10.2} {p99:7.2} {stream_kib:15.1}");
    (p99, stream_kib)
}

/// The p99 of ordinary rooms, without and then with 10,000 watchers on one room that has a move
/// every second. The watchers' sockets are read only afterwards, to leave the cores free.
async fn beside_a_crowd(store: &str) -> [f64; 2] {
    let replica = Replica::start(&["--workers", "1", "--store", store, "--max-streams", "20000"]);
    let client = Client::builder().no_proxy().build().unwrap();
    let mut tables = Vec::new();
    for _ in 0..=200 {
        tables.push_mut(Table::open(&client, &replica.address).await).watch().await;
    }
    let (famous, others) = tables.split_first_mut().unwrap();
    let (_, path) = famous.url.split_once(&replica.address).unwrap();
    let (api, request) =
        (replica.address.clone(), format!("GET {path}/events HTTP/1.1\r\nHost: b\r\n\r\n"));
    let mut p99 = async || {
        let show = async {
            for _ in 0..20 {
                tokio::join!(famous.play(), tokio::time::sleep(Duration::from_secs(1)));
            }
        };
        let gap = Duration::from_secs(1) / STEADY_MOVES_A_SECOND;
        percentile(tokio::join!(play(others, gap, Duration::from_secs(20)), show).0, 99)
    };
    let alone = p99().await;
    let watcher = |_| {
        let mut stream = TcpStream::connect(&api).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        read_until(&mut stream, "event: room");
        stream
    };
    let mut crowd: Vec<_> = (0..10_000).map(watcher).collect();
    let crowded = p99().await;
    let latest = format!("\nid: {}\n", famous.room["version"]);
    crowd.iter_mut().for_each(|stream| _ = read_until(stream, &latest));
    [alone, crowded]
}

/// The median milliseconds of a call that finds a stranger, while `waiters` others wait, each for
/// a game with a clock of its own.
async fn matching(store: &str, waiters: u32) -> f64 {
    let replica = Replica::start(&[
        "--workers",
        "1",
        "--store",
        store,
        "--room-creations-per-hour",
        "1000000",
    ]);
    let (client, url) = (
        Client::builder().no_proxy().build().unwrap(),
        format!("http://{}/v1/rooms/match", replica.address),
    );
    let seek =
        async |nth: u32| post(&client, &url, "", json!({"turn_seconds": 10 * waiters + nth})).await;
    for nth in 0..waiters + 200 {
        seek(nth).await;
    }
    let mut times = Vec::new();
    for nth in 0..200 {
        let began = Instant::now();
        assert_eq!(seek(nth).await["room"]["status"], "playing");
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    percentile(times, 50)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    let (mut report, redis) = (Report::default(), Redis::start());
    let stores = [("SQLite", "sqlite://rooms.db"), ("Redis", &redis.url())];
    for (name, store) in stores.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!(" store  rooms  moves a second  median ms  p99 ms  KiB per stream");
        let (few, _) = measure(name, store, 200).await;
        let (many, stream_kib) = measure(name, store, 2000).await;
        report.check(
            &format!("{name}: p99 with 2,000 rooms, times p99 with 200"),
            many / few,
            AtMost(2.0),
        );
        report.check(&format!("{name}: KiB per idle stream"), stream_kib, AtMost(64.0));
        let (few, many) = (matching(store, 500).await, matching(store, 5000).await);
        println!("{name}: a match takes {few:.2} ms with 500 waiting, and {many:.2} ms with 5,000");
        report.check(
            &format!("{name}: a match with ten times the waiters, times before"),
            many / few,
            AtMost(2.0),
        );
        let [alone, crowded] = beside_a_crowd(store).await;
        println!("{name}: p99 {alone:.2} ms, and {crowded:.2} ms beside 10,000 watchers");
        report.check(
            &format!("{name}: p99 beside a crowd, times p99 without"),
            crowded / alone,
            AtMost(5.0),
        );
    }
    report.finish()
}
