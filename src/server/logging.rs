use std::io;

use clap::ValueEnum;
use tracing::level_filters::LevelFilter;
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
        let levels = Targets::new()
            .with_target("tictactoe", LevelFilter::INFO)
            // It reports a client's bad HTTP as an error, which would let anyone flood the log.
            .with_target("actix_http::h1", LevelFilter::OFF)
            .with_default(LevelFilter::WARN);
        tracing_subscriber::registry().with(lines).with(levels).init();
        std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panic")));
    }
}
