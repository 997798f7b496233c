//! A file names its own charset, in letters that every charset writes alike.

use encoding_rs::{Encoding, UTF_8};

use crate::record::{RecordError, error::quoted};

const START: &[u8] = b"CA[";

/// The charset that `CA` names, and by default UTF-8. It is looked for in the bytes, because the
/// properties before it cannot be told apart until they are decoded.
pub(in crate::record) fn charset(file: &[u8]) -> Result<&'static Encoding, RecordError> {
    let is_the_property = |bytes: &[u8]| !bytes[0].is_ascii_alphabetic() && bytes.ends_with(START);
    let Some(at) = file.windows(1 + START.len()).position(is_the_property) else {
        return Ok(UTF_8);
    };
    let value = &file[at + 1 + START.len()..];
    let label = value.split(|&byte| byte == b']').next().unwrap_or(value);
    match Encoding::for_label_no_replacement(label) {
        // A file in which CA could be found byte by byte is not in UTF-16, whatever it says.
        Some(charset) => Ok(charset.output_encoding()),
        None if label.is_empty() || file.is_ascii() => Ok(UTF_8),
        None => Err(RecordError::Charset(quoted(&String::from_utf8_lossy(label)))),
    }
}
