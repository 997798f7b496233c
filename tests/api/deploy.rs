//! `deploy/nginx.conf`, with local processes in place of containers.

use std::{fs, net::TcpStream, process::Command, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    client::{Api, Ask, path},
    processes::{Process, Redis, Replica, eventually, free_port, tictactoe},
    rooms::{Events, Seat},
};

/// Only addresses and folders differ from the deployed file. The test is the outer proxy.
fn nginx(address: &str, replicas: &[Replica; 2], folder: &TempDir) -> Process {
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders.map(|name| format!("{name}_temp_path {name};")).concat();
    let mut config = include_str!("../../deploy/nginx.conf").to_owned();
    for (deployed, local) in [
        ("replica1:8080", &replicas[0].address),
        ("replica2:8080", &replicas[1].address),
        ("# set_real_ip_from 10.0.0.0/8", &"set_real_ip_from 127.0.0.1".to_owned()),
        ("# real_ip_header", &"real_ip_header".to_owned()),
        ("listen 80", &format!("listen {address}")),
        ("http {", &format!("http {{ {folders}")),
    ] {
        assert!(config.contains(deployed));
        config = config.replace(deployed, local);
    }
    fs::write(folder.path().join("nginx.conf"), config).unwrap();

    // One process, so that killing it leaves no worker behind.
    let mut command = Command::new("nginx");
    command.args(["-e", "stderr", "-g", "daemon off; master_process off; pid nginx.pid;"]);
    let nginx = Process::spawn(command.args(["-c", "nginx.conf", "-p"]).arg(folder.path()));
    eventually("nginx listens", || TcpStream::connect(address).ok());
    nginx
}

#[test]
#[ignore = "needs nginx and redis-server; run `make test-deploy`"]
fn a_bot_game_and_an_online_game_finish_after_a_replica_is_killed() {
    let (redis, folder) = (Redis::start(), tempfile::tempdir().unwrap());
    let mut replicas = [(); 2].map(|()| Replica::start(&["--store", &redis.url()]));
    let api = Api::at(&format!("127.0.0.1:{}", free_port()));
    let _nginx = nginx(&api.address, &replicas, &folder);

    let mut game = api.post("/v1/games", json!({"moves": [5], "bot_move": "hard"})).json();
    let [x, o] = Seat::pair(&api, json!({}));
    let before = x.alternate(&o, &[1, 4]);
    let mut events = Events::open(&api, &x.code);
    assert_eq!(events.room(), before);

    let streams = |replica: &&mut Replica| Api::at(&replica.address).metric("tictactoe_streams");
    replicas.iter_mut().find(|replica| streams(replica) == 1.0).unwrap().process.kill();
    assert_eq!(events.next(), None);

    let mut events = Events::open(&api, &x.code);
    assert_eq!(events.room(), before);
    for (seat, cell) in [(&x, 2), (&o, 5), (&x, 3)] {
        assert_eq!(seat.play(cell).json(), events.room());
    }
    assert_eq!(o.room()["winner"], "X");
    while game["status"] == "in_progress" {
        let request = json!({"cell": game["legal_moves"][0], "bot_move": "hard"});
        game = api.post(&path(&game, "/moves"), request).json();
    }
    assert_ne!(game["winner"], "X");
    assert_eq!(api.get("/metrics").status, 404);
}

#[cfg(unix)]
#[test]
#[ignore = "needs nginx; run `make test-deploy`"]
fn no_request_fails_in_a_rolling_restart_or_beside_a_frozen_replica() {
    let start = |port: u16| Replica::run(tictactoe().args(["--port", &port.to_string()]));
    let (ports, folder) = ([(); 2].map(|()| free_port()), tempfile::tempdir().unwrap());
    let mut replicas = ports.map(start);
    let api = Api::at(&format!("127.0.0.1:{}", free_port()));
    let _nginx = nginx(&api.address, &replicas, &folder);
    let assert_served = || {
        assert_eq!(api.post("/v1/games", json!({"moves": [5]})).status, 201);
        assert_eq!(api.get("/v1/options").status, 200);
    };
    thread::scope(|scope| {
        let restarts = scope.spawn(|| {
            for (replica, port) in replicas.iter_mut().zip(ports) {
                replica.process.stop();
                (0..4).for_each(|_| assert_served());
                *replica = start(port);
            }
        });
        while !restarts.is_finished() {
            assert_served();
        }
    });
    // The client gives up after 30 seconds, which is half of nginx's default.
    replicas[0].process.signal(rustix::process::Signal::STOP);
    assert_served();
}

#[test]
#[ignore = "needs nginx; run `make test-deploy`"]
fn the_clients_address_passes_through_an_outer_proxy() {
    let flags = ["--access-log", "--trusted-proxy", "127.0.0.1"];
    let (replicas, folder) =
        ([(); 2].map(|()| Replica::start(&flags)), tempfile::tempdir().unwrap());
    let api = Api::at(&format!("127.0.0.1:{}", free_port()));
    let _nginx = nginx(&api.address, &replicas, &folder);
    let request = api.request(reqwest::Method::GET, "/v1/options");
    request.header("x-forwarded-for", "192.0.2.66, 192.0.2.7").answer().json();
    let logged = || replicas.iter().any(|replica| replica.log().contains("client=192.0.2.7"));
    eventually("the client is logged", || logged().then_some(()));
}

#[test]
#[ignore = "needs nginx; run `make test-deploy`"]
fn a_link_keeps_the_outer_proxys_scheme_and_the_largest_requests_pass() {
    let (replicas, folder) = ([(); 2].map(|()| Replica::start(&[])), tempfile::tempdir().unwrap());
    let api = Api::at(&format!("127.0.0.1:{}", free_port()));
    let _nginx = nginx(&api.address, &replicas, &folder);
    let link = || api.request(reqwest::Method::GET, "/g/ARsCBABZH7Ib");
    let picture = |scheme| format!("{scheme}://{}/v1/games/ARsCBABZH7Ib/board.png", api.address);
    assert!(link().answer().text.contains(&picture("http")));
    assert!(link().header("x-forwarded-proto", "https").answer().text.contains(&picture("https")));

    let query = |bytes: usize| api.get(&format!("/v1/options?{}", "x".repeat(bytes)));
    query(16 * 1024).json();
    query(16 * 1024 + 1).problem(400, "invalid_request");
    let file = "(;GM[4];B[hh]  )".to_owned() + &" ".repeat(256 * 1024 - 16);
    api.request(reqwest::Method::POST, "/v1/records").body(file).answer().json();
}

#[test]
#[ignore = "needs redis-server; run `make test-deploy`"]
fn the_redis_of_the_compose_file_syncs_before_it_answers() {
    let compose = include_str!("../../deploy/compose.yaml");
    let flags = compose.lines().find_map(|line| line.split_once("redis-server ")).unwrap().1;
    let redis = Redis::with(flags);
    let mut connection = redis::Client::open(redis.url()).unwrap().get_connection().unwrap();
    let setting =
        redis::cmd("CONFIG").arg(&["GET", "appendfsync"]).query::<Vec<String>>(&mut connection);
    assert_eq!(setting.unwrap(), ["appendfsync", "always"]);
}
