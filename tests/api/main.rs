//! The real server and the real binary, driven as their users drive them.

mod analysis;
#[path = "../support/client.rs"]
mod client;
mod command;
mod console;
mod deploy;
mod games;
mod http;
mod input;
mod limits;
mod manual;
#[path = "../support/naive.rs"]
mod naive;
mod openapi;
mod operations;
#[path = "../support/positions.rs"]
mod positions;
#[path = "../support/processes.rs"]
mod processes;
mod rooms;
mod service;

/// Asserts that `actual` has each field of `expected`, whatever else it has.
#[track_caller]
fn assert_has(actual: &serde_json::Value, expected: serde_json::Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "`{field}` in {actual}");
    }
}
