//! Tells Plywood's own pictures and pages from all other files, and from those that were edited.
//!
//! Each kind is known by how it begins, and ends with a comment that holds a checksum. One without
//! that comment came through standard output, or from a version that wrote none.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

const SEAL: &str = "Made by Plywood, checksum ";
/// Enough of a file to tell its kind.
const HEAD_BYTES: u64 = 512;

struct Kind {
    /// How it begins, and what follows soon after.
    head: [&'static str; 2],
    /// How it ends.
    tail: &'static str,
    /// Whether the seal must stand before that end.
    is_closed_by_tail: bool,
    /// What stands around a comment.
    comment: [&'static str; 2],
}

const KINDS: [Kind; 3] = [
    Kind {
        head: [
            r#"<svg xmlns="http://www.w3.org/2000/svg" "#,
            r##"DejaVu Sans, Segoe UI, Helvetica, sans-serif" text-anchor="middle" color="#222">"##,
        ],
        tail: "</svg>\n",
        is_closed_by_tail: true,
        comment: ["<!-- ", " -->"],
    },
    Kind {
        head: [
            r#"<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" "#,
            r#"initial-scale=1"><title>Game review</title><style>"#,
        ],
        tail: "</section>\n",
        is_closed_by_tail: false,
        comment: ["<!-- ", " -->"],
    },
    Kind {
        head: [r".ie \n(.g .ds Aq", "\n.TH plywood"],
        tail: "\n",
        is_closed_by_tail: false,
        comment: [r#".\" "#, ""],
    },
];

impl Kind {
    /// What follows the seal.
    fn closing(&self) -> &'static str {
        if self.is_closed_by_tail { self.tail } else { "" }
    }

    /// The seal of `body`, and all that follows it.
    fn ending(&self, body: &str) -> String {
        let ([open, close], checksum) = (self.comment, crc32fast::hash(body.as_bytes()));
        format!("{open}{SEAL}{checksum:08x}{close}\n{}", self.closing())
    }
}

/// Seals a file if it is a picture or a page.
pub fn add(file: &mut File) -> io::Result<()> {
    let Some((kind, text)) = read(file)? else { return Ok(()) };
    let Some(body) = text.strip_suffix(kind.closing()) else { return Ok(()) };
    file.seek(SeekFrom::Start(body.len() as u64))?;
    file.write_all(kind.ending(body).as_bytes())
}

/// Whether the file is a picture or a page, just as Plywood wrote it.
pub fn is_own(path: &Path) -> bool {
    let Ok(Some((kind, text))) = File::open(path).and_then(|mut file| read(&mut file)) else {
        return false;
    };
    match text.rfind(&format!("{}{SEAL}", kind.comment[0])).map(|at| text.split_at(at)) {
        Some((body, ending)) => ending == kind.ending(body),
        None => text.ends_with(kind.tail),
    }
}

/// The whole text of a file of one of the kinds. Of any other file, only the head is read.
fn read(file: &mut File) -> io::Result<Option<(&'static Kind, String)>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    Read::take(&*file, HEAD_BYTES).read_to_end(&mut bytes)?;
    let head = String::from_utf8_lossy(&bytes);
    let fits = |kind: &&Kind| head.starts_with(kind.head[0]) && head.contains(kind.head[1]);
    let Some(kind) = KINDS.iter().find(fits) else { return Ok(None) };
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).ok().map(|text| (kind, text)))
}
