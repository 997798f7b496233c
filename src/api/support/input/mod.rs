//! Reads requests as people send them: lenient about form, strict about meaning.

mod extract;
mod fields;
mod refusals;
mod values;

use tictactoe_engine::Record;

pub(in crate::api) use extract::{Body, FileBody, Query};
pub(in crate::api) use values::{Flag, Parsed, Whole, whole_number};

pub(in crate::api) const MAX_BODY_BYTES: usize = 16 * 1024;
pub(crate) const MAX_QUERY_BYTES: usize = 16 * 1024;
/// A body may be this large if it holds a game file, in the field of the next name.
pub(in crate::api) const MAX_RECORD_BODY_BYTES: usize = Record::MAX_BYTES;
const RECORD: &str = "record";
