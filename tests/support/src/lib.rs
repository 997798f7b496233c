//! What the tests, the benchmarks and the fuzzers share.

#[cfg(feature = "server")]
pub mod client;
pub mod floods;
pub mod forgery;
pub mod naive;
pub mod players;
pub mod positions;
#[cfg(feature = "server")]
pub mod processes;
pub mod puzzles;
pub mod referee;
pub mod renju;
pub mod report;
