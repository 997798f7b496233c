use std::{
    fs,
    io::{self, IsTerminal},
    path::Path,
    time::Instant,
};

use super::Outcome;

const BAR_WIDTH: usize = 40;

pub(super) fn write(output: &Path) -> Outcome {
    let unwritable =
        |error| format!("cannot write {}: {error}; name a file with --output", output.display());
    // Tried before the minutes of solving, and without emptying the book that is there.
    fs::OpenOptions::new().append(true).create(true).open(output).map_err(unwritable)?;
    eprintln!("Solving the opening book on all cores; this takes a few minutes.");
    let began = Instant::now();
    let mut shown = None;
    let ending = if io::stderr().is_terminal() { '\r' } else { '\n' };
    let book = tictactoe_engine::generate_book_with(|done, steps| {
        let filled = BAR_WIDTH * done / steps;
        if shown.replace(filled) != Some(filled) {
            let bar = "#".repeat(filled);
            let seconds = began.elapsed().as_secs();
            eprint!("[{bar:BAR_WIDTH$}] {done}/{steps} openings, {seconds} s{ending}");
        }
    });
    fs::write(output, &book).map_err(unwritable)?;
    eprintln!("\nWrote {} bytes to {}.", book.len(), output.display());
    Ok(())
}
