//! The API of `tictactoe`, apart from any server: what a request may hold, what is answered, and
//! which problem each mistake becomes. The server and the WebAssembly module both answer with it.
//!
//! It exists for those two, and may change with any release.

// Each of these imports only from those before it: problem, refusals, input, asking, rooms, games,
// analysis, coach, service.
pub mod analysis;
pub mod asking;
pub mod coach;
pub mod games;
pub mod input;
pub mod problem;
mod refusals;
pub mod rooms;
pub mod service;
