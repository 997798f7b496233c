//! The HTTP server, for running it inside a program of your own.
//!
//! ```no_run
//! use tictactoe::server::{Clock, Config, Server};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let config = Config::from_flags(["--port", "0", "--store", "off"])?;
//! let server = Server::bind(&config, Clock::default())?;
//! println!("listening on {}", server.address());
//! server.run_until(std::future::pending()).await?;
//! # Ok(())
//! # }
//! ```

mod config;
mod cors;
mod guard;
mod logging;
mod observe;
mod paths;
mod stalls;
mod startup;

pub use crate::rooms::Clock;
pub use config::Config;
pub(crate) use config::{Endpoint, parse_arguments};
pub(crate) use logging::{Log, LogFormat};
pub use startup::{Server, StartError};
