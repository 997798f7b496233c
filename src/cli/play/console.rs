//! Reads and writes for the console game, on a terminal or through pipes.

use std::{
    env,
    fmt::Display,
    io::{self, BufRead, IsTerminal, Read, StdinLock, StdoutLock, Write},
};

use tictactoe_engine::Board;

const MAX_LINE_BYTES: u64 = 1024;
const COLOURED_X: &str = "\x1b[1;31mX\x1b[0m";
const COLOURED_O: &str = "\x1b[1;36mO\x1b[0m";

pub(super) struct Console {
    input: StdinLock<'static>,
    output: StdoutLock<'static>,
    colour: bool,
}

impl Console {
    pub fn new() -> Self {
        let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colour = io::stdout().is_terminal() && !declined;
        Self { input: io::stdin().lock(), output: io::stdout().lock(), colour }
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    pub fn show(&mut self, board: Board) -> io::Result<()> {
        let mut picture = board.to_string();
        if self.colour {
            picture = picture.replace('X', COLOURED_X).replace('O', COLOURED_O);
        }
        write!(self.output, "\n{picture}")
    }

    /// The answer, trimmed and in lower case. `None` on `quit` and at the end of input.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let mut line = Vec::new();
        let ended = (&mut self.input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0;
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            // What is left of it must not pass for an answer.
            line = b"...".into();
        }
        // Only a terminal echoes the line break that ends an answer.
        if ended || !self.input.is_terminal() {
            writeln!(self.output)?;
        }
        let answer =
            String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
        Ok(Some(answer).filter(|answer| !ended && answer != "quit"))
    }
}
