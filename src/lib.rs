//! Tic-tac-toe from 3×3 to 20×20 and its variants: everything in [`tictactoe_engine`], and the
//! [`server`] that puts them on HTTP.
//!
//! ```
//! use tictactoe::{Game, Level, Mark, Outcome, Rules, Solver};
//!
//! // X takes a corner. O answers on an edge, which loses.
//! let mut game = Game::new(Rules::CLASSIC, Mark::X).play(1)?.play(2)?;
//!
//! let mut solver = Solver::new();
//! assert_eq!(solver.analyse(game.position()).outcome(), Some(Outcome::Win { plies: 5 }));
//!
//! while let Some(cell) = Level::Hard.choose(game.position(), None, &mut solver) {
//!     game = game.play(cell)?;
//! }
//! assert_eq!(game.position().winner(), Some(Mark::X));
//!
//! // The id is the whole game.
//! assert_eq!(Game::from_id(&game.id())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// Each of these imports only from those before it: pool, rooms, web, api, server, cli.
mod api;
mod cli;
mod pool;
mod rooms;
pub mod server;
mod web;

pub use cli::run as run_command;
pub use tictactoe_engine::*;
