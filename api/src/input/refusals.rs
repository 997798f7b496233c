//! Why a request cannot be read. No refusal quotes more than the start of one line of it.

use std::fmt::Display;

use super::{FileField, sent::REPEATED};
use crate::problem::{Code, Problem};

const MOST_QUOTED_BYTES: usize = 64;

fn quoted(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(MOST_QUOTED_BYTES)];
    start.split(char::is_control).next().unwrap_or_default()
}

pub fn malformed(cause: impl Display) -> Problem {
    let detail = format!(
        "The body cannot be read: {cause}. Send one JSON object, with its names in double quotes, or a form such as cell=5."
    );
    Problem::new(Code::MalformedJson, detail)
}

pub(super) fn too_large(max_bytes: usize, file: Option<FileField>) -> Problem {
    let detail = match file {
        Some(FileField { name, max_body_bytes, advice, .. }) => format!(
            "Send a body of at most {max_bytes} bytes, or {max_body_bytes} if the rest is in `{name}`. {advice}"
        ),
        None => format!("Send a body of at most {max_bytes} bytes."),
    };
    Problem::new(Code::BodyTooLarge, detail)
}

pub(super) fn wrong_name(fault: &str, name: &str, valid: &[&str]) -> Problem {
    let name = quoted(name);
    let valid = valid.join(", ");
    Problem::invalid(
        name,
        format!("{fault} field `{name}`; send each of these at most once: {valid}."),
    )
}

pub(super) fn misspelt(name: &str, meant: &str) -> Problem {
    let name = quoted(name);
    Problem::invalid(name, format!("Unknown field `{name}`; write `{meant}`."))
}

pub(super) fn unreadable(
    error: serde_path_to_error::Error<serde_json::Error>,
    valid: &[&str],
) -> Problem {
    let path = error.path().to_string();
    let field = path.split_once('[').map_or(&*path, |(field, _)| field);
    let message = error.inner().to_string();
    if message == REPEATED {
        return wrong_name("Repeated", field, valid);
    }
    // serde quotes the whole of a string that is of the wrong type.
    let cause = match message.rsplit_once(", expected ") {
        Some((found, due)) => format!("{}, expected {due}", quoted(found)),
        None => message,
    };
    Problem::invalid(field, format!("`{path}` cannot be read: {cause}."))
}
