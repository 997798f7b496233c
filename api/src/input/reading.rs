//! A whole query or body as a request, and how long each may be.

use serde::de::DeserializeOwned;

use super::{
    BodyRequest, FileField, MAX_BODY_BYTES, MAX_QUERY_BYTES,
    fields::Fields,
    refusals::{malformed, too_large},
};
use crate::problem::{Code, Problem};

pub fn check_query_length(query: &str) -> Result<(), Problem> {
    if query.len() <= MAX_QUERY_BYTES {
        return Ok(());
    }
    let detail = format!("Send a query of at most {MAX_QUERY_BYTES} bytes.");
    Err(Problem::new(Code::InvalidRequest, detail))
}

/// Unknown names, such as those that defeat a cache, are ignored.
pub fn read_query<T: DeserializeOwned>(query: &str) -> Result<T, Problem> {
    let mut fields = Fields::of::<T>(None);
    fields.add_query(query, None)?;
    fields.read()
}

/// The body is a JSON object, a form or nothing. What it leaves out may be in the query.
pub fn read_body<T: BodyRequest>(body: &[u8], query: &str) -> Result<T, Problem> {
    let body = str::from_utf8(body).map_err(|_| malformed("it is not UTF-8 text"))?;
    let mut fields = Fields::of::<T>(T::FILE);
    let body = body.trim_start_matches('\u{feff}');
    if is_a_form(body) {
        fields.add_form(body.trim_start().trim_end_matches(['\r', '\n']))?;
    } else if !body.trim().is_empty() {
        fields.add_json(body)?;
    }
    fields.add_query(query, T::SECRET)?;
    fields.read()
}

fn is_a_form(body: &str) -> bool {
    body.trim().split_once('=').is_some_and(|(name, _)| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-[]%".contains(c))
    })
}

/// How long a body may be. It may go on past `usual_bytes` only if it has named the `file` by then.
#[derive(Clone, Copy)]
pub struct BodyLimit {
    usual_bytes: usize,
    file: Option<FileField>,
}

impl BodyLimit {
    pub const fn of<T: BodyRequest>() -> Self {
        Self { usual_bytes: MAX_BODY_BYTES, file: T::FILE }
    }

    pub const fn of_a_file(max_bytes: usize) -> Self {
        Self { usual_bytes: max_bytes, file: None }
    }

    pub fn check(self, body: &[u8]) -> Result<(), Problem> {
        self.check_length(body.len())?;
        self.check_growth(body, 0)
    }

    pub fn check_length(self, bytes: usize) -> Result<(), Problem> {
        let max_bytes = self.file.map_or(self.usual_bytes, |file| file.max_body_bytes);
        if bytes <= max_bytes { Ok(()) } else { Err(too_large(self.usual_bytes, self.file)) }
    }

    /// For a body that has grown from `earlier_bytes`.
    pub fn check_growth(self, body: &[u8], earlier_bytes: usize) -> Result<(), Problem> {
        if earlier_bytes > self.usual_bytes || body.len() <= self.usual_bytes {
            return Ok(());
        }
        let start = &body[..self.usual_bytes];
        let is_named = |file: FileField| {
            start.windows(file.name.len()).any(|word| word == file.name.as_bytes())
        };
        if self.file.is_some_and(is_named) {
            Ok(())
        } else {
            Err(too_large(self.usual_bytes, self.file))
        }
    }
}
