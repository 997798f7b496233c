use std::{net::TcpListener, process::Output};

use crate::{
    client::Api,
    processes::{Replica, free_port, tictactoe},
};

/// The one line that a failed command wrote.
pub fn complaint(output: Output) -> String {
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
    complaint
}

#[test]
fn the_bare_command_serves_on_port_and_prints_its_addresses() {
    let port = free_port();
    let replica = Replica::run(tictactoe().env("PORT", port.to_string()));
    assert_eq!(Api::at(&replica.address).get("/health").json()["status"], "ok");
    assert_eq!(replica.address, format!("127.0.0.1:{port}"));
    assert!(replica.log().contains(&format!("Swagger UI  http://127.0.0.1:{port}/docs/\n")));
}

#[test]
fn a_flag_beats_its_variable_which_beats_port() {
    let [flag, variable, port] = [(); 3].map(|()| free_port().to_string());
    let address = |flags: &[&str]| {
        let settings =
            [("PORT", &*port), ("TICTACTOE_PORT", &variable), ("TICTACTOE_WORKERS", "1")];
        Replica::run(tictactoe().envs(settings).args(flags)).address
    };
    assert_eq!(address(&["--port", &flag]), format!("127.0.0.1:{flag}"));
    assert_eq!(address(&[]), format!("127.0.0.1:{variable}"));
}

#[test]
fn a_server_that_cannot_start_says_why_in_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (variable, value, cause) in [
        ("PORT", &*port, "is already in use"),
        ("PORT", "http", "PORT must be a number"),
        ("TICTACTOE_STORE", "postgres://me:hunter2@localhost", "--store must be"),
        ("TICTACTOE_STORE", "redis://me:hunter2@localhost:port", "not a valid Redis URL"),
    ] {
        let complaint = complaint(tictactoe().env(variable, value).output().unwrap());
        assert!(complaint.contains(cause) && !complaint.contains("hunter2"), "{complaint}");
    }
}

#[test]
fn health_exits_with_0_only_while_the_server_answers() {
    let port = free_port().to_string();
    let command = |name| {
        let mut command = tictactoe();
        command.args([name, "--port", &port]);
        command
    };
    let replica = Replica::run(&mut command("serve"));
    assert!(command("health").env("TICTACTOE_HOST", "0.0.0.0").status().unwrap().success());
    drop(replica);
    assert!(complaint(command("health").output().unwrap()).contains("no answer"));
}

#[test]
fn the_book_is_not_solved_for_a_file_that_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let output = tictactoe().arg("book").current_dir(&folder).output().unwrap();
    assert!(complaint(output).contains("--output"));
}

#[test]
fn variables_that_a_platform_leaves_empty_or_fills_with_an_address_count_as_unset() {
    let port = free_port().to_string();
    let help =
        String::from_utf8(tictactoe().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let names = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    let mut settings: Vec<_> = names.map(|name| (name, "")).collect();
    assert!(settings.contains(&("TICTACTOE_STORE", "")) && settings.len() > 10);
    settings.extend([("TICTACTOE_PORT", "tcp://10.0.0.11:8080"), ("PORT", &port)]);

    let replica = Replica::run(tictactoe().envs(settings.clone()));
    assert_eq!(replica.address, format!("127.0.0.1:{port}"));
    assert!(tictactoe().arg("health").envs(settings).status().unwrap().success());
}
