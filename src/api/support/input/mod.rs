//! Reads requests as people send them: lenient about form, strict about meaning.

mod extract;
mod fields;
mod values;

pub(crate) use extract::MAX_QUERY_BYTES;
pub(in crate::api) use extract::{Body, MAX_BODY_BYTES, MAX_RECORD_BODY_BYTES, Query};
pub(in crate::api) use values::{Flag, Parsed, Whole, whole_number};
