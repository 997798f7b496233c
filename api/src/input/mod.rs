//! Reads requests as people send them: lenient about form, strict about meaning.

mod fields;
mod reading;
mod refusals;
mod sent;
mod values;

use serde::de::DeserializeOwned;

use crate::problem::Problem;
pub use reading::{BodyLimit, check_query_length, read_body, read_query};
pub use refusals::malformed;
pub use sent::OneOrMany;
pub use values::{Flag, Parsed, Whole, whole_number};

pub const MAX_BODY_BYTES: usize = 16 * 1024;
pub const MAX_QUERY_BYTES: usize = 16 * 1024;

/// A request that comes in a body, and what sets any of its fields apart.
pub trait BodyRequest: DeserializeOwned {
    const FILE: Option<FileField> = None;
    /// A field that is never read from a query, because addresses end up in logs.
    const SECRET: Option<&str> = None;
}

/// A field that holds the text of a file. It alone may take a body past the usual limit.
#[derive(Clone, Copy)]
pub struct FileField {
    pub name: &'static str,
    pub max_body_bytes: usize,
    /// What to do with a file that does not fit.
    pub advice: &'static str,
    /// For a file whose own bytes come in a form, and are not UTF-8.
    pub decode: fn(&[u8]) -> Result<String, Problem>,
}
