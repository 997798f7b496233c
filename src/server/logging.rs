//! Logs go through a queue to a thread of their own, so a blocked standard error blocks nothing.

use std::{
    io::{self, Write},
    sync::{
        LazyLock,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use clap::ValueEnum;
use prometheus_client::metrics::counter::Counter;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

const QUEUED_LINES: usize = 4096;
const FLUSH_PATIENCE: Duration = Duration::from_millis(300);

/// Lines that found the queue full. Like the logger, it is one for the whole process.
pub(super) static DROPPED_LINES: LazyLock<Counter> = LazyLock::new(Counter::default);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

enum Entry {
    Line(Vec<u8>),
    /// Dropped once all before it are written.
    Mark(#[expect(dead_code, reason = "dropping it is the signal")] mpsc::Sender<()>),
}

// tracing-appender does this too, but prints to standard output if it cannot flush at exit, and
// that hangs where both outputs are one pipe.
#[derive(Clone)]
pub(crate) struct Log(SyncSender<Entry>);

impl Log {
    /// Sends this process's logs, panics included, to standard error.
    pub fn install(format: LogFormat) -> io::Result<Self> {
        let (entries, queue) = mpsc::sync_channel(QUEUED_LINES);
        thread::Builder::new().name("log".into()).spawn(move || write_all(queue))?;
        let log = Self(entries.clone());
        let writer = move || Self(entries.clone());
        let lines = fmt::layer().with_writer(writer).with_target(false).log_internal_errors(false);
        let lines = match format {
            LogFormat::Text => lines.boxed(),
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        let levels = Targets::new()
            .with_target("tictactoe", LevelFilter::INFO)
            // It reports a client's bad HTTP as an error, which would let anyone flood the log.
            .with_target("actix_http::h1", LevelFilter::OFF)
            .with_default(LevelFilter::WARN);
        tracing_subscriber::registry().with(lines).with(levels).init();
        std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panic")));
        Ok(log)
    }

    /// Gives the queued lines a moment to be written.
    pub fn finish(self) {
        let (mark, reached) = mpsc::channel();
        let _ = self.0.try_send(Entry::Mark(mark));
        let _ = reached.recv_timeout(FLUSH_PATIENCE);
    }
}

/// The formatter writes each line in one piece.
impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.0.try_send(Entry::Line(line.to_vec())).is_err() {
            DROPPED_LINES.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_all(queue: Receiver<Entry>) {
    for entry in queue {
        if let Entry::Line(line) = entry
            && io::stderr().write_all(&line).is_err()
        {
            DROPPED_LINES.inc();
        }
    }
}
