//! The lines that a protocol receives on standard input.
//!
//! Unlike a file's [`Lines`](plywood_core::text::Lines), they are always UTF-8, and end at a line feed.

use std::io::{self, BufRead, Read};

use plywood_core::text::MAX_LINE_BYTES;

pub struct Line {
    /// With its line end. Of an overlong line, only the start.
    pub text: String,
    pub is_overlong: bool,
}

/// The next line, or none at the end of the input.
pub fn line() -> io::Result<Option<Line>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = (&mut input).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
    let is_overlong = length == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_overlong {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok((length > 0).then_some(Line { text, is_overlong }))
}
