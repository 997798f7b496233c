//! The `tictactoe` command.

mod book;
mod gomocup;
mod health;
mod lines;
mod play;
mod report;
mod serve;

use std::{
    env,
    error::Error,
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;

use crate::{
    api,
    server::{Config, Endpoint, parse_arguments},
};

type Outcome = Result<(), Box<dyn Error>>;

/// Tic-tac-toe from 3×3 to 20×20, and its variants: a REST service with strong bots, and a console game
#[derive(Parser)]
#[command(name = "tictactoe", version)]
enum Command {
    /// Serve the API, Swagger UI and the web page (the default)
    Serve(Config),
    /// Play in the console, with no server
    Play(play::Options),
    /// Print the verdicts on a game file, with their reasons
    Report(report::Options),
    /// Play five in a row for a Gomocup (Piskvork) manager, on standard input and output
    Gomocup,
    /// Exit with 0 if the server answers /health, and with 1 if not
    Health(Endpoint),
    /// Print the OpenAPI document
    Openapi,
    /// Solve the opening book again; the next build embeds it
    Book {
        /// Where to write it
        #[arg(long, value_name = "PATH", default_value = "engine/src/solver/book/book.bin")]
        output: PathBuf,
    },
}

/// Runs the `tictactoe` command with this process's arguments.
pub fn run() -> ExitCode {
    let outcome = match parse_arguments(arguments()).unwrap_or_else(|error| error.exit()) {
        Command::Serve(config) => serve::run(&config),
        Command::Play(options) => play::run(&options),
        Command::Report(options) => report::run(&options),
        Command::Gomocup => gomocup::run(),
        Command::Health(endpoint) => health::run(&endpoint),
        Command::Openapi => {
            io::stdout().write_all(api::openapi_document("").as_bytes()).map_err(Into::into)
        }
        Command::Book { output } => book::write(&output),
    };
    match outcome {
        Err(error) if !reader_left(error.as_ref()) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The arguments, with `serve` put in if they name no command.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    let is_serve_flag =
        |first: &str| first.starts_with("--") && !["--help", "--version"].contains(&first);
    // Gomocup managers pass no arguments, and run only programs with such a name.
    let name = arguments.first().and_then(|program| Path::new(program).file_name()?.to_str());
    if arguments.len() == 1 && name.is_some_and(|name| name.starts_with("pbrain-")) {
        arguments.push("gomocup".into());
    } else if arguments.get(1).is_none_or(|first| first.to_str().is_some_and(is_serve_flag)) {
        arguments.insert(arguments.len().min(1), "serve".into());
    }
    arguments
}

/// A pipe into `head` closes early, and that is no failure.
fn reader_left(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
