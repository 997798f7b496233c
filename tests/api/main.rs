//! The real server and the real binary, driven as their users drive them.

mod analysis;
mod cache;
mod clubs;
mod coach;
mod command;
mod console;
mod deploy;
mod games;
mod gomocup;
mod http;
mod input;
mod limits;
mod manual;
mod openapi;
mod operations;
mod renju;
mod rooms;
mod saving;
mod service;
mod swap2;
mod variants;

use test_support::{client, floods, naive, positions, processes};

/// Asserts that `actual` has each field of `expected`, whatever else it has.
#[track_caller]
fn assert_has(actual: &serde_json::Value, expected: serde_json::Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "`{field}` in {actual}");
    }
}
