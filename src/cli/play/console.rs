//! Reads and writes for the console game, on a terminal or through pipes.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, StdinLock, StdoutLock, Write},
};

use tictactoe_engine::Position;

use crate::cli::lines::read_line;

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

    pub fn show(&mut self, position: &Position) -> io::Result<()> {
        let mut picture = position.text();
        if self.colour {
            picture = picture.replace('X', COLOURED_X).replace('O', COLOURED_O);
        }
        write!(self.output, "\n{picture}")
    }

    /// The answer, trimmed and in lower case. `None` on `quit` and at the end of input.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let answer = read_line(&mut self.input)?.map(|line| line.to_lowercase());
        // Only a terminal echoes the line break that ends an answer.
        if answer.is_none() || !self.input.is_terminal() {
            writeln!(self.output)?;
        }
        Ok(answer.filter(|answer| answer != "quit"))
    }
}
