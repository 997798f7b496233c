use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: u64 = 1024;

/// The next line, trimmed; `None` at the end of input. One that is too long comes out as `...`,
/// so that no part of it passes for an answer.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line = b"...".into();
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()))
}
