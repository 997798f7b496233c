//! What the benchmarks share with each other and with the tests.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../tests/support/client.rs"]
pub mod client;
#[path = "../../tests/support/positions.rs"]
pub mod positions;
#[path = "../../tests/support/processes.rs"]
pub mod processes;
pub mod report;
