//! Prints the verdicts on a game file, with their reasons, and can save them as its comments.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use tictactoe_engine::{
    EndedBy, GameInfo, Mark, Notes, Record, Solver, Variant,
    question::{Limits, Question, ReportQuestion},
};

use super::Outcome;

#[derive(Args)]
pub(super) struct Options {
    /// An SGF or PSQ file, or - for standard input
    file: PathBuf,

    /// The rules, in place of the file's: standard, exact_five, caro or renju
    #[arg(long)]
    variant: Option<Variant>,

    /// Which game to take from a file of several, from 1
    #[arg(long, value_name = "N")]
    record_number: Option<usize>,

    /// The work for the whole report, in moves of hard
    #[arg(long, value_name = "N", default_value_t = ReportQuestion::USUAL_EFFORT, value_parser = clap::value_parser!(u8).range(1..))]
    effort: u8,

    /// The first move to judge, so that a given opening is held against nobody
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    from: u16,

    /// Also write the game to this new SGF file, with the verdicts as comments
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub(super) fn run(options: &Options) -> Outcome {
    let bytes = read(&options.file)
        .map_err(|error| format!("cannot read {}: {error}", options.file.display()))?;
    let record = Record::read_bytes(&bytes, options.record_number)?;
    let game = record.game(options.variant)?;
    let rules = game.position().rules();
    let moves = game.moves().len();
    if usize::from(options.from) > moves + 1 {
        return Err(format!("--from is {}, but the game has {moves} moves", options.from).into());
    }
    let question = ReportQuestion { game, effort: options.effort }.from_move(options.from.into());
    let report = question.answer(&mut Solver::new(), Limits::NONE)?;

    let mut notes = Notes::default();
    notes.info = record.info(&game);
    notes.comments = report.comments(rules);
    if let Some(path) = &options.output {
        let text = game.annotated_sgf(&notes).ok_or("a game file holds only five in a row")?;
        // It never replaces a file, whose own comments and variations would be lost.
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }

    let mut out = io::stdout().lock();
    write_heading(&mut out, &notes.info)?;
    for (number, played) in (report.from..).zip(&report.moves) {
        let label = rules.label(played.cell);
        writeln!(
            out,
            "{number:3}. {} {label:3} {:10} {}",
            played.mark,
            played.grade.name(),
            played.text(rules)
        )?;
    }
    match report.deciding_move {
        Some(number) if report.gradual => {
            writeln!(out, "The game slipped away around move {number}.")?
        }
        Some(number) => writeln!(out, "Move {number} decided the game.")?,
        None => writeln!(out, "No move decided the game.")?,
    }
    Ok(())
}

/// For a file that names its players or its date.
fn write_heading(out: &mut impl Write, info: &GameInfo) -> io::Result<()> {
    let mut lines = Vec::new();
    for mark in [Mark::X, Mark::O] {
        lines.extend(info.name_of(mark).map(|name| format!("{mark}: {name}")));
    }
    lines.extend(info.date.as_ref().map(|date| format!("Date: {date}")));
    if lines.is_empty() {
        return Ok(());
    }
    let cause = info.ended_by.map(EndedBy::name).map(|name| name.replace('_', " "));
    lines.extend(match (info.winner, cause) {
        (Some(winner), Some(cause)) => Some(format!("Result: {winner} won ({cause})")),
        (Some(winner), None) => Some(format!("Result: {winner} won")),
        (None, Some(cause)) => Some(format!("Result: a draw ({cause})")),
        (None, None) => None,
    });
    writeln!(out, "{}\n", lines.join("\n"))
}

/// One byte more than a record may have, so that a longer file is refused and not cut.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
