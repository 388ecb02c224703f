//! The lines of a file, one at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Encoding;
use crate::InputError;

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The search for the end of a longer line is given up after this many bytes.
const ENDLESS_BYTES: usize = 16 * MAX_LINE_BYTES;

/// The encoding is told from what the buffer holds, so that a pipe is never waited for.
const BUFFER_BYTES: usize = 256 << 10;

/// Enough to tell what kind of text a file holds.
const PEEK_BYTES: usize = 8 << 10;

/// How packed files begin, the packer, and the command that unpacks them.
const PACKERS: [(&[u8], &str, &str); 6] = [
    (b"\x1F\x8B", "gzip", "gunzip"),
    (b"\x28\xB5\x2F\xFD", "zstd", "unzstd"),
    (b"\x50\x2A\x4D\x18", "zstd", "unzstd"),
    (b"BZh91AY&SY", "bzip2", "bunzip2"),
    (b"\xFD7zXZ", "xz", "unxz"),
    (b"PK\x03\x04", "zip", "unzip (or save a spreadsheet as CSV)"),
];

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedLine {
    /// Its number, from 1.
    pub number: usize,
    /// Its text without the line end, or why it could not be read.
    pub text: Result<String, InputError>,
}

/// Streams the lines of a text in any encoding, and with any line ends.
///
/// The encoding is the first of: that of a BOM, the one that was [given](Self::in_encoding), the one
/// that the file [declares](Self::declare), and the likeliest one.
///
/// A line that is too long gives an error. So does a failed read, which also ends the stream.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    number: usize,
    after_carriage_return: bool,
    failed: bool,
    /// None while all has been ASCII.
    encoding: Option<Encoding>,
    is_encoding_fixed: bool,
    has_lost_bytes: bool,
    warnings: Vec<String>,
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

    /// Reads from any source. It waits for the first bytes, which may be a BOM.
    pub fn new(source: impl Read + Send + 'static) -> io::Result<Self> {
        let mut lines = Self::of(source);
        let start = lines.reader.fill_buf()?;
        if let Some((_, packer, command)) = PACKERS.iter().find(|kind| start.starts_with(kind.0)) {
            let cause = format!("it is packed with {packer}; unpack it first, with {command}");
            return Err(io::Error::other(cause));
        }
        let marked = encoding_rs::Encoding::for_bom(start).map(|(marked, _)| Encoding(marked));
        Ok(lines.in_encoding(marked))
    }

    /// The lines of a text that is decoded already.
    pub fn of_text(text: &str) -> Self {
        Self::of(io::Cursor::new(text.to_owned())).in_encoding(Some(Encoding::UTF_8))
    }

    fn of(source: impl Read + Send + 'static) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(source)),
            number: 0,
            after_carriage_return: false,
            failed: false,
            encoding: None,
            is_encoding_fixed: false,
            has_lost_bytes: false,
            warnings: Vec::new(),
        }
    }

    /// The same text in the encoding that a user named, if there is one.
    #[must_use]
    pub fn in_encoding(self, given: Option<Encoding>) -> Self {
        match given.filter(|_| !self.is_encoding_fixed) {
            None => self,
            // The ends of lines cannot be found in such bytes before they are decoded.
            Some(Encoding(wide)) if !wide.is_ascii_compatible() => {
                let decoded =
                    DecodeReaderBytesBuilder::new().encoding(Some(wide)).build(self.reader);
                Self::of(decoded).in_encoding(Some(Encoding::UTF_8))
            }
            encoding => Self { encoding, is_encoding_fixed: true, ..self },
        }
    }

    /// Takes the file's own word for the encoding of the lines to come.
    pub fn declare(&mut self, encoding: Encoding) {
        if !self.is_encoding_fixed && encoding.0.is_ascii_compatible() {
            self.encoding = Some(encoding);
        }
    }

    /// The next bytes, which stay to be read. There may be few, even in a long file.
    pub fn peek(&mut self) -> &[u8] {
        let ahead = self.reader.fill_buf().unwrap_or_default();
        &ahead[..ahead.len().min(PEEK_BYTES)]
    }

    /// What was assumed or lost in decoding since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The lines that hold an entry, trimmed: not blank ones, nor [comments](is_comment).
    pub fn entries(self) -> impl Iterator<Item = NumberedLine> + Send {
        self.filter_map(|NumberedLine { number, text }| {
            let text = text.map(|text| text.trim().to_owned());
            let is_skipped = text.as_ref().is_ok_and(|text| text.is_empty() || is_comment(text));
            (!is_skipped).then_some(NumberedLine { number, text })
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

    fn decode(&mut self, bytes: Vec<u8>) -> Result<String, InputError> {
        if bytes.len() > MAX_LINE_BYTES {
            return Err(overlong());
        } else if self.number == 1 && bytes.iter().take(2).any(|&byte| byte == 0) {
            self.failed = true;
            return Err(InputError::new(
                "a zero byte is no text; for UTF-16 without a BOM, give --encoding utf-16le or utf-16be",
            ));
        } else if bytes.is_ascii() {
            return String::from_utf8(bytes).map_err(InputError::new);
        }
        let encoding = self.encoding.unwrap_or_else(|| self.guess(&bytes));
        let (text, is_malformed) = encoding.0.decode_without_bom_handling(&bytes);
        if is_malformed && !std::mem::replace(&mut self.has_lost_bytes, true) {
            self.warnings.push(format!(
                "from line {} on, bytes that are not {} were replaced; --encoding names another",
                self.number,
                encoding.name()
            ));
        }
        // Files that were joined have a BOM at the start of each part.
        Ok(text.trim_start_matches('\u{FEFF}').to_owned())
    }

    fn guess(&mut self, line: &[u8]) -> Encoding {
        let encoding = Encoding::guess(line, self.reader.buffer());
        if encoding != Encoding::UTF_8 {
            let name = encoding.name();
            self.warnings.push(format!("the text was read as {name}; --encoding names another"));
        }
        *self.encoding.insert(encoding)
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
        let text = bytes.map_err(InputError::new).and_then(|bytes| self.decode(bytes));
        Some(NumberedLine { number: self.number, text })
    }
}

/// Whether a trimmed line begins with `#`, `//` or `;`.
pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

fn overlong() -> InputError {
    InputError::new(format!("the line is longer than {MAX_LINE_BYTES} bytes"))
}
