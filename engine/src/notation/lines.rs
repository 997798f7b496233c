//! What is drawn around the rows of a board: fences, rules and tables.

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
    strokes(line) > width
}

/// How long `line` is as a rule; 0 if it can be none.
pub(super) fn strokes(line: &str) -> usize {
    let is_drawn =
        line.bytes().all(|c| matches!(c, b'-' | b'=' | b'_' | b'+' | b'|' | b':' | b' '))
            && line.bytes().any(|c| matches!(c, b'-' | b'=' | b'_'));
    if is_drawn { line.bytes().filter(|&c| c != b' ').count() } else { 0 }
}

/// Where rows have bars, a line of strokes with none is a rule, however short. This gives the indexes
/// of the other lines.
pub(super) fn only_barred(lines: &[&str]) -> Option<Vec<usize>> {
    let (barred, others): (Vec<usize>, Vec<usize>) =
        (0..lines.len()).partition(|&index| lines[index].contains('|'));
    let are_rules = others.iter().all(|&index| lines[index].chars().all(|c| "-=_+ ".contains(c)));
    (are_rules && !others.is_empty() && !barred.is_empty()).then_some(barred)
}

/// The indexes of a Markdown table's rows: with its header as the first, and without it if it is blank.
pub(super) fn of_markdown(lines: &[&str]) -> Vec<Vec<usize>> {
    let [header, rule, ..] = *lines else { return Vec::new() };
    if !header.contains('|') || !rule.contains('|') || !is_rule(rule, 3) {
        return Vec::new();
    }
    let body = 2..lines.len();
    let mut tables = vec![[0].into_iter().chain(body.clone()).collect()];
    if header.trim_matches([' ', '|']).is_empty() {
        tables.push(body.collect());
    }
    tables
}
