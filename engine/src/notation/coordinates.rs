//! The numbers or letters that stand along any of the four sides of a drawn board.

use super::lines::is_rule;

/// How a side can be counted, from either end.
const COUNTS: [&str; 9] = [
    "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14",
    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15",
    "0 1 2 3 4 5 6 7 8 9 0 1 2 3 4",
    "1 2 3 4 5 6 7 8 9 0 1 2 3 4 5",
    "0 1 2 3 4 5 6 7 8 9 a b c d e",
    "1 2 3 4 5 6 7 8 9 a b c d e f",
    "a b c d e f g h i j k l m n o",
    // Without the a, which can get lost above the row labels.
    "b c d e f g h i j k l m n o p",
    // As on a Go board.
    "a b c d e f g h j k l m n o p",
];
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
    match line.split(GAPS).filter(|label| !label.is_empty()).take(16).collect::<Vec<_>>()[..] {
        [unspaced] => is_a_count(&unspaced.matches(|_| true).take(16).collect::<Vec<_>>()),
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
    let is_same = |(label, due): (&&str, &str)| {
        label.eq_ignore_ascii_case(due) || label.strip_prefix('0') == Some(due)
    };
    let fits = |count: &&str| {
        labels.iter().zip(count.split(' ')).all(is_same)
            || labels.iter().rev().zip(count.split(' ')).all(is_same)
    };
    (3..=15).contains(&labels.len()) && COUNTS.iter().any(fits)
}
