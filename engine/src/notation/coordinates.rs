//! The numbers or letters that stand along any of the four sides of a drawn board.

use std::sync::LazyLock;

use super::lines::is_rule;
use crate::game::Shape;

const MAX_SIDE: usize = Shape::MAX_SIDE as usize;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// How a side can be counted, from either end.
static COUNTS: LazyLock<[Vec<String>; 9]> = LazyLock::new(|| {
    let numbers =
        |first: usize| (first..first + MAX_SIDE).map(|number| number.to_string()).collect();
    let signs = |all: &str| all.chars().cycle().take(MAX_SIDE).map(String::from).collect();
    [
        numbers(0),
        numbers(1),
        signs("0123456789"),
        signs("1234567890"),
        signs(&format!("0123456789{LETTERS}")),
        signs(&format!("123456789{LETTERS}")),
        signs(LETTERS),
        // Without the a, which can get lost above the row labels.
        signs(&LETTERS[1..]),
        // As on a Go board.
        signs(&LETTERS.replace('i', "")),
    ]
});
const GAPS: [char; 3] = [' ', '|', '\t'];

/// The lines without their coordinates, if they have any.
pub(super) fn without_coordinates<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut rows = lines.to_vec();
    let is_drawn = |line: &&str| !is_rule(line, 3) && !line.trim_ascii().is_empty();
    if let Some(top) = rows.iter().position(is_drawn).filter(|&at| names_columns(rows[at])) {
        rows.drain(..=top);
    }
    if let Some(bottom) = rows.iter().rposition(is_drawn).filter(|&at| names_columns(rows[at])) {
        rows.truncate(bottom);
    }
    let mut on_the_left = None;
    for split in [split_left, split_right] {
        let (labels, rest): (Vec<_>, Vec<_>) =
            rows.iter().copied().filter(is_drawn).map(split).unzip();
        if is_a_count(&labels) && on_the_left.as_ref().is_none_or(|left| *left == labels) {
            rows = rest;
            on_the_left = Some(labels);
        }
    }
    (rows != lines && rows.len() >= 3).then_some(rows)
}

fn names_columns(line: &str) -> bool {
    match line.split(GAPS).filter(|label| !label.is_empty()).take(MAX_SIDE + 1).collect::<Vec<_>>()
        [..]
    {
        [unspaced] => {
            is_a_count(&unspaced.matches(|_| true).take(MAX_SIDE + 1).collect::<Vec<_>>())
        }
        ref labels => is_a_count(labels),
    }
}

/// The label at the start of a row, and the rest.
fn split_left(row: &str) -> (&str, &str) {
    let row = row.trim_start_matches(GAPS);
    let digits = row.bytes().take(2).take_while(u8::is_ascii_digit).count();
    let (label, rest) = row.split_at(row.ceil_char_boundary(digits.max(1)));
    (label, rest.strip_prefix([':', ')']).unwrap_or(rest))
}

fn split_right(row: &str) -> (&str, &str) {
    let row = row.trim_end_matches(GAPS);
    let digits = row.bytes().rev().take(2).take_while(u8::is_ascii_digit).count();
    let (rest, label) =
        row.split_at(row.floor_char_boundary(row.len().saturating_sub(digits.max(1))));
    (label, rest)
}

fn is_a_count(labels: &[&str]) -> bool {
    let is_same = |(label, due): (&&str, &String)| {
        label.eq_ignore_ascii_case(due) || label.strip_prefix('0') == Some(due.as_str())
    };
    let fits = |count: &Vec<String>| {
        labels.iter().zip(count).all(is_same) || labels.iter().rev().zip(count).all(is_same)
    };
    (3..=MAX_SIDE).contains(&labels.len()) && COUNTS.iter().any(fits)
}
