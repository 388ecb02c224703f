//! Text files as people save them, and users' text inside our messages.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::InputError;

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The search for the end of a longer line is given up after this many bytes.
const ENDLESS_BYTES: usize = 16 * MAX_LINE_BYTES;

/// A user's text for a message: in quotes, cut if long, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 100;
    let mut shown = printable(&text.chars().take(MOST).collect::<String>());
    if text.chars().nth(MOST).is_some() {
        shown.push_str("...");
    }
    format!("'{shown}'")
}

/// The text with control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let spell =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedLine {
    /// Its number, from 1.
    pub number: usize,
    /// Its text without the line end, or why it could not be read.
    pub text: Result<String, InputError>,
}

/// Streams lines of UTF-8, UTF-16 or Windows-1252, with or without a BOM, and with any line ends.
///
/// A line that is too long gives an error. So does a failed read, which also ends the stream.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    number: usize,
    after_carriage_return: bool,
    failed: bool,
    /// For lines that are not UTF-8.
    fallback: &'static Encoding,
}

impl Lines {
    /// Opens a file; `-` is standard input.
    #[cfg(feature = "os")]
    pub fn open(path: &std::path::Path) -> Result<Self, InputError> {
        let refuse = |cause| {
            let cause = format!("cannot read {}: {cause}", path.display());
            InputError::of(crate::ErrorKind::UnreadableFile, cause)
        };
        if path.as_os_str() == "-" {
            return Self::new(io::stdin()).map_err(refuse);
        }
        std::fs::File::open(path).and_then(Self::new).map_err(refuse)
    }

    /// Reads from any source. It waits for the first bytes, which tell the encoding.
    pub fn new(source: impl Read + Send + 'static) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        let utf16 = match source.fill_buf()? {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
            _ => None,
        };
        let reader: Box<dyn BufRead + Send> = match utf16 {
            Some(_) => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().encoding(utf16).build(source),
            )),
            None => Box::new(source),
        };
        Ok(Self {
            reader,
            number: 0,
            after_carriage_return: false,
            failed: false,
            fallback: WINDOWS_1252,
        })
    }

    /// The first bytes, which stay to be read. There may be few, even in a long file.
    pub fn peek(&mut self) -> &[u8] {
        self.reader.fill_buf().unwrap_or_default()
    }

    /// Reads lines that are not UTF-8 in the encoding of this name, if there is one.
    pub fn fall_back_on(&mut self, name: &[u8]) {
        let named = Encoding::for_label(name).filter(|&named| named != encoding_rs::UTF_8);
        self.fallback = named.filter(|named| named.is_ascii_compatible()).unwrap_or(self.fallback);
    }

    /// The lines that hold an entry, trimmed: not blank ones, nor comments after `#`, `//` or `;`.
    pub fn entries(self) -> impl Iterator<Item = NumberedLine> + Send {
        self.filter_map(|NumberedLine { number, text }| {
            let text = text.map(|text| text.trim().to_owned());
            let skipped = |text: &String| {
                text.is_empty() || text.starts_with(['#', ';']) || text.starts_with("//")
            };
            (!text.as_ref().is_ok_and(skipped)).then_some(NumberedLine { number, text })
        })
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(cause),
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            if line.len() > ENDLESS_BYTES {
                return Err(io::Error::other(format!("{}, and the rest was not read", overlong())));
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = NumberedLine;

    fn next(&mut self) -> Option<NumberedLine> {
        if self.failed {
            return None;
        }
        let bytes = self.read_line().transpose()?;
        self.number += 1;
        self.failed = bytes.is_err();
        Some(NumberedLine {
            number: self.number,
            text: bytes.map_err(InputError::new).and_then(|bytes| decode(bytes, self.fallback)),
        })
    }
}

fn overlong() -> InputError {
    InputError::new(format!("the line is longer than {MAX_LINE_BYTES} bytes"))
}

fn decode(bytes: Vec<u8>, fallback: &'static Encoding) -> Result<String, InputError> {
    if bytes.len() > MAX_LINE_BYTES {
        return Err(overlong());
    }
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| fallback.decode(error.as_bytes()).0.into_owned());
    // Files that were joined have a BOM at the start of each part.
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(bytes: Vec<u8>) -> Vec<(usize, String)> {
        let lines = Lines::new(io::Cursor::new(bytes)).unwrap();
        lines.entries().map(|line| (line.number, line.text.unwrap())).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let expected = [(1, "Réti".to_owned()), (4, "last".to_owned())];
        for end in ["\n", "\r\n", "\r"] {
            for bom in ["", "\u{FEFF}"] {
                let text = format!("{bom} Réti {end}{end}# note{end}last");
                assert_eq!(entries(text.clone().into_bytes()), expected);
                assert_eq!(
                    entries(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
                    expected
                );
                assert_eq!(
                    entries(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
                    expected
                );
            }
        }
        assert_eq!(entries(b"R\xE9ti\n\n\nlast\n".to_vec()), expected);
    }

    #[test]
    fn the_lines_after_an_overlong_one_are_still_read() {
        let text = format!("{}\nnext", "x".repeat(MAX_LINE_BYTES + 1));
        let texts: Vec<_> =
            Lines::new(io::Cursor::new(text)).unwrap().map(|line| line.text).collect();
        assert_eq!(texts, [Err(overlong()), Ok("next".to_owned())]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let lines: Vec<_> = Lines::new(io::repeat(b'x')).unwrap().collect();
        assert_eq!(lines.len(), 1);
        assert!(lines[0].text.clone().unwrap_err().to_string().contains("longer than"));
    }

    #[test]
    fn quoting_disarms_and_cuts() {
        assert_eq!(quoted("a\x1b[2J"), r"'a\u{1b}[2J'");
        assert_eq!(quoted(&"é".repeat(500)), format!("'{}...'", "é".repeat(100)));
    }
}
