//! What is drawn around the rows of a board: fences, rules and headings.

/// The inside of a Markdown code fence or code span, or all of `text` if it is neither.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = |fence| text.trim().strip_prefix(fence)?.strip_suffix(fence);
    let is_language = |word: &str| {
        word.chars().all(|c| c.is_ascii_alphabetic())
            && !word.chars().all(|c| "xXoObBeE".contains(c))
    };
    let Some(code) = inside("```").or_else(|| inside("~~~")).or_else(|| inside("`")) else {
        return text;
    };
    code.split_once('\n')
        .filter(|(first, _)| is_language(first.trim()))
        .map_or(code, |(_, rest)| rest)
}

/// Whether `line` could be a horizontal rule across a board that is `width` cells wide.
pub(super) fn is_rule(line: &str, width: usize) -> bool {
    let strokes = line.chars().filter(|&c| c != ' ').count();
    strokes > width && line.contains(['-', '=', '_']) && line.chars().all(|c| "-=_+|: ".contains(c))
}

/// Where rows have bars, a line of strokes with none is a rule, however short. This leaves out those.
pub(super) fn only_barred<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let (barred, others): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| line.contains('|'));
    let are_rules = others.iter().all(|line| line.chars().all(|c| "-=_+ ".contains(c)));
    (are_rules && !others.is_empty() && !barred.is_empty()).then_some(barred)
}

/// The rows that are left if the first line is a Markdown header or names the columns.
pub(super) fn without_headings<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut drawings = Vec::new();
    let Some((&header, body)) = lines.split_first() else { return drawings };
    let is_markdown = header.contains('|')
        && body.first().is_some_and(|line| line.contains('|') && is_rule(line, 3));
    let body = if is_markdown { &body[1..] } else { body };
    let labels: Vec<&str> = header.split([' ', '|']).filter(|label| !label.is_empty()).collect();
    if is_markdown {
        drawings.push([&[header], body].concat());
    }
    if is_markdown && (labels.is_empty() || is_a_count(&labels)) {
        drawings.push(body.to_vec());
    }
    let (row_labels, rows): (Vec<_>, Vec<_>) =
        body.iter().filter(|line| !is_rule(line, 3)).map(|line| split_label(line)).unzip();
    if is_a_count(&labels) && is_a_count(&row_labels) {
        drawings.push(rows);
    }
    drawings
}

fn split_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches([' ', '|']);
    line.split_at(line.find([' ', '|']).unwrap_or(line.len()))
}

/// Whether `labels` count from 0, 1 or a, or down to that.
fn is_a_count(labels: &[&str]) -> bool {
    let value = |label: &&str| match label.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => label.parse().ok(),
    };
    let values = || labels.iter().map(value);
    let counts_from = |first| {
        let count = || (first..first + labels.len()).map(Some);
        values().eq(count()) || values().rev().eq(count())
    };
    labels.len() >= 3 && (counts_from(0) || counts_from(1))
}
