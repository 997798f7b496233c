use std::{fs, path::Path};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;

pub(super) fn write(output: &Path) -> Outcome {
    let unwritable =
        |error| format!("cannot write {}: {error}; name a file with --output", output.display());
    // Tried before the minutes of solving, and without emptying the book that is there.
    fs::OpenOptions::new().append(true).create(true).open(output).map_err(unwritable)?;
    eprintln!("Solving the opening book on all cores; this takes a few minutes.");
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} openings, {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let book = tictactoe_engine::generate_book(|done, steps| {
        bar.set_length(steps as u64);
        bar.set_position(done as u64);
    });
    bar.finish();
    fs::write(output, &book).map_err(unwritable)?;
    eprintln!("Wrote {} bytes to {}.", book.len(), output.display());
    Ok(())
}
