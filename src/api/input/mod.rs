//! Reads requests as people send them: lenient about form, strict about meaning.

mod extract;
mod field;
mod fields;
mod room;

pub(super) use extract::{Body, GameId, MAX_BODY_BYTES, Query};
pub(super) use field::Field;
pub(super) use fields::{Fields, FromFields};
pub(super) use room::{Enabled, Visit};
