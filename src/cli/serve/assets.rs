//! The page's files, which are inside the binary.

use axum::http::{HeaderName, header};
use include_dir::{Dir, include_dir};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/serve/page");

/// A file's type and contents, as a response.
pub type Asset = ([(HeaderName, &'static str); 1], &'static [u8]);

/// Each file with its name in a path. The page itself also has the empty one.
pub fn all() -> impl Iterator<Item = (&'static str, Asset)> {
    let files = PAGE.files().filter_map(|file| Some((file.path().to_str()?, file)));
    files.chain(PAGE.get_file("index.html").map(|file| ("", file))).filter_map(|(name, file)| {
        let kind = match file.path().extension()?.to_str()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        Some((name, ([(header::CONTENT_TYPE, kind)], file.contents())))
    })
}
