use std::io;

use clap::ValueEnum;
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl LogFormat {
    /// Sends this process's logs, panics included, to standard error.
    pub fn install(self) {
        let lines =
            fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
        let lines = match self {
            Self::Text => lines.boxed(),
            Self::Json => lines.json().flatten_event(true).boxed(),
        };
        let levels = Targets::new().with_target("tictactoe", Level::INFO).with_default(Level::WARN);
        tracing_subscriber::registry().with(lines).with(levels).init();
        std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panic")));
    }
}
