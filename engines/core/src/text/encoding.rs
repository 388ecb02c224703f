//! From bytes to letters. chardetng tells the encoding, and encoding_rs decodes it.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::quoted;
use crate::InputError;

/// The detector is slow, and has made up its mind after this much text that is not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;

/// An encoding of the WHATWG standard. It is read from any of its labels, such as `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of all that Plywood writes.
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// Its usual label.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The likeliest encoding of a line, and of the bytes that follow it.
    pub(super) fn guess(line: &[u8], following: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let others = following.split_inclusive(|byte| b"\r\n".contains(byte));
        let mut room = SAMPLE_BYTES;
        for part in [line, b"\n"].into_iter().chain(others.filter(|line| !line.is_ascii())) {
            let taken = part.len().min(room);
            detector.feed(&part[..taken], false);
            room -= taken;
            if room == 0 {
                break;
            }
        }
        Self(detector.guess(None, Utf8Detection::Allow))
    }
}

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(label: &str) -> Result<Self, InputError> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(
            || {
                InputError::new(format!(
                    "{} is no encoding; some are utf-8, utf-16le, windows-1251, gbk and shift_jis",
                    quoted(label)
                ))
            },
        )
    }
}
