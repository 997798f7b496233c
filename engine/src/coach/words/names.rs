//! How cells, marks and numbers are written.

use crate::game::{Cell, CellSet, Position, Rules};

/// A list names at most so many cells, and so many runs.
const MOST_CELLS: usize = 3;
const MOST_RUNS: usize = 2;
/// A longer run is named by its ends.
const MOST_MARKS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Names(pub Rules);

impl Names {
    /// A bare number would read as a count.
    pub fn cell(self, cell: Cell) -> String {
        let label = self.0.label(cell);
        if is_a_number(&label) { format!("cell {label}") } else { label }
    }

    /// "cell 4 or 8"
    pub fn any(self, cells: CellSet) -> String {
        let labels = self.labels(cells.iter().take(MOST_CELLS));
        let list = list(&labels, "or");
        if is_a_number(&list) { format!("cell {list}") } else { list }
    }

    /// "cells 4 and 8"
    pub fn all(self, cells: CellSet) -> String {
        let list = list(&self.labels(cells.iter()), "and");
        match (is_a_number(&list), cells.has_several()) {
            (true, true) => format!("cells {list}"),
            (true, false) => format!("cell {list}"),
            (false, _) => list,
        }
    }

    /// "two ways to win, at cells 4 and 8"
    pub fn ways_to_win(self, cells: CellSet) -> String {
        let named: CellSet = cells.iter().take(MOST_CELLS).collect();
        let place = if named == cells { "at" } else { "among them" };
        format!("{} ways to win, {place} {}", number(cells.len()), self.all(named))
    }

    /// "f4-g5-h6"
    pub fn run(self, marks: CellSet) -> String {
        match &self.labels(marks.iter())[..] {
            [first, .., last] if marks.len() > MOST_MARKS => format!("{first} to {last}"),
            labels => labels.join("-"),
        }
    }

    /// "(g7-h8 and h8-i8)"
    pub fn runs(self, runs: &[CellSet]) -> String {
        let mut names: Vec<String> =
            runs.iter().take(MOST_RUNS).map(|&run| self.run(run)).collect();
        if runs.len() > MOST_RUNS {
            names.push("more".to_owned());
        }
        format!("({})", list(&names, "and"))
    }

    /// "four in a line (e8-f8-g8-h8)", of `runs` that lack one mark.
    pub fn in_a_line(self, runs: &[CellSet]) -> String {
        format!("{} in a line {}", number(usize::from(self.0.win_length() - 1)), self.runs(runs))
    }

    /// "an open three (f4-g5-h6)", or "two open twos (g7-h8 and h8-i8)". `runs` are of one length.
    pub fn open_runs(self, runs: &[CellSet]) -> String {
        let count = if runs.len() == 1 { "an".to_owned() } else { number(runs.len()) };
        format!("{count} {}", self.kind_of_open_runs(runs))
    }

    /// The same after an owner's name.
    pub fn kind_of_open_runs(self, runs: &[CellSet]) -> String {
        let kind = number(runs.first().map_or(0, |run| run.len()));
        format!("open {kind}{} {}", plural(runs.len()), self.runs(runs))
    }

    /// "a double three (f8-g8-h8 and h6-h7-h8)", if the opener's mark on `cell` is a foul.
    pub fn foul(self, position: &Position, cell: Cell) -> String {
        let named =
            position.foul_on(cell).map(|(foul, runs)| format!("{foul} {}", self.runs(&runs)));
        named.unwrap_or_default()
    }

    /// "X cannot block at h8, which would be a double three (…)", of the side on turn.
    pub fn forbidden_block(self, position: &Position, cell: Cell) -> String {
        let foul = self.foul(position, cell);
        format!("{} cannot block at {}, which would be {foul}", position.mover(), self.cell(cell))
    }

    fn labels(self, cells: impl Iterator<Item = Cell>) -> Vec<String> {
        cells.map(|cell| self.0.label(cell)).collect()
    }
}

fn is_a_number(label: &str) -> bool {
    label.starts_with(|first: char| first.is_ascii_digit())
}

/// "a, b and c"
pub(super) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

pub(super) fn number(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or(count.to_string(), |&word| word.to_owned())
}

/// "one line", "12 lines"
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), plural(count))
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
