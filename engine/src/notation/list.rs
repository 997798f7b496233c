//! Lists as JSON, Python, NumPy, Java and JavaScript print them, turned into JSON values.

use serde_json::Value;

use super::MAX_CELLS;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['\'', '"'];
/// A board is a list of rows of cells, and the text may hold several lists side by side.
const MAX_DEPTH: usize = 3;

/// `None` if `text` is no list. A list with only spaces between its cells comes out as a string,
/// since a space may be a cell there too.
pub(super) fn parse(text: &str) -> Option<Value> {
    // Each cell or row has one such sign, and a flood of them is not worth parsing.
    if text.bytes().filter(|sign| b",[({".contains(sign)).count() > 2 * MAX_CELLS {
        return None;
    }
    if let Ok(array @ Value::Array(_)) = serde_json::from_str(text) {
        return Some(array);
    }
    let mut rest = unwrapped(text.trim());
    if !rest.starts_with(OPENING) {
        return None;
    }
    let mut lists = items(&mut rest, MAX_DEPTH)?;
    if !rest.is_empty() {
        return None;
    }
    Some(if lists.len() == 1 { lists.remove(0) } else { lists.into() })
}

/// The list inside `array([…], dtype=…)` and its like.
fn unwrapped(text: &str) -> &str {
    let inner = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    let list = || inner.strip_prefix('(')?.get(..inner.rfind(']')?);
    if inner.len() < text.len() { list().unwrap_or(text) } else { text }
}

/// Reads up to a closing bracket or the end.
fn items(rest: &mut &str, depth: usize) -> Option<Vec<Value>> {
    let mut items = Vec::new();
    let mut is_due = true;
    let mut has_bare_letters = false;
    loop {
        *rest = rest.trim_start();
        let next = rest.chars().next().filter(|next| !CLOSING.contains(next));
        match next {
            _ if items.len() > MAX_CELLS => return None,
            // Java prints nothing for an empty cell, even the last; others allow a last comma.
            None if is_due && has_bare_letters => items.push("".into()),
            None => break,
            Some(',') => {
                if is_due {
                    items.push("".into());
                    has_bare_letters = true;
                }
                *rest = &rest[1..];
                is_due = true;
                continue;
            }
            Some(quote) if QUOTES.contains(&quote) => {
                let (text, after) = rest[1..].split_once(quote)?;
                items.push(text.into());
                *rest = after;
            }
            Some(bracket) if OPENING.contains(&bracket) => {
                items.push(list(rest, depth.checked_sub(1)?)?)
            }
            Some(_) => {
                let is_end = |c: char| c.is_whitespace() || c == ',' || CLOSING.contains(&c);
                let word = &rest[..rest.find(is_end).unwrap_or(rest.len())];
                *rest = &rest[word.len()..];
                has_bare_letters |= matches!(word, "X" | "O" | "x" | "o");
                items.push(word.parse::<f64>().map_or(word.into(), Value::from));
            }
        }
        is_due = false;
    }
    // Among letters with no quotes, 0 may be a mistyped O, as in any other text.
    let as_text = |item: Value| match item.as_f64() {
        Some(number) if has_bare_letters => number.to_string().into(),
        _ => item,
    };
    Some(items.into_iter().map(as_text).collect())
}

fn list(rest: &mut &str, depth: usize) -> Option<Value> {
    *rest = &rest[1..];
    let (inside, after) = rest.split_once(CLOSING)?;
    if !inside.contains(|c| c == ',' || QUOTES.contains(&c) || OPENING.contains(&c)) {
        *rest = after;
        // NumPy wraps a long row, but the lines of a drawing are its rows.
        let is_drawing = inside.contains('|');
        return Some(if is_drawing {
            inside.into()
        } else {
            inside.replace(['\r', '\n'], " ").into()
        });
    }
    let items = items(rest, depth)?;
    *rest = rest.strip_prefix(CLOSING)?;
    Some(items.into())
}
