//! The `tictactoe` command.

mod health;
mod play;
mod serve;

use std::{
    env,
    error::Error,
    ffi::OsString,
    fs,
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

/// Tic-tac-toe on 3×3 to 5×5: a REST service with perfect play, and a console game
#[derive(Parser)]
#[command(name = "tictactoe", version)]
enum Command {
    /// Serve the API, Swagger UI and the web page (the default)
    Serve(Config),
    /// Play in the console, with no server
    Play(play::Options),
    /// Exit with 0 if the server answers /health, and with 1 if not
    Health(Endpoint),
    /// Print the OpenAPI document
    Openapi,
    /// Solve the 5×5 opening book again; the next build embeds it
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
        Command::Health(endpoint) => health::run(&endpoint),
        Command::Openapi => {
            io::stdout().write_all(api::openapi_document("").as_bytes()).map_err(Into::into)
        }
        Command::Book { output } => write_book(&output),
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
    if arguments.get(1).is_none_or(|first| first.to_str().is_some_and(is_serve_flag)) {
        arguments.insert(arguments.len().min(1), "serve".into());
    }
    arguments
}

/// A pipe into `head` closes early, and that is no failure.
fn reader_left(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn write_book(output: &Path) -> Outcome {
    let unwritable =
        |error| format!("cannot write {}: {error}; name a file with --output", output.display());
    // Tried before the minutes of solving, and without emptying the book that is there.
    fs::OpenOptions::new().append(true).create(true).open(output).map_err(unwritable)?;
    eprintln!("Solving the opening book on all cores; this takes a minute or two.");
    let book = tictactoe_engine::generate_book();
    fs::write(output, &book).map_err(unwritable)?;
    eprintln!("Wrote {} bytes to {}.", book.len(), output.display());
    Ok(())
}
