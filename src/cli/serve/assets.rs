//! The page's files, which are inside the binary.

use axum::http::{HeaderName, header};
use include_dir::{Dir, File, include_dir};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/serve/page");

/// A file's type and contents, as a response.
pub type Asset = ([(HeaderName, &'static str); 1], &'static [u8]);

/// Each file with its path. The page itself also has the empty one.
pub fn all() -> impl Iterator<Item = (String, Asset)> {
    let named = files(&PAGE)
        .into_iter()
        .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file));
    named.chain(PAGE.get_file("index.html").map(|file| (String::new(), file))).filter_map(
        |(name, file)| {
            let kind = match file.path().extension()?.to_str()? {
                "html" => "text/html; charset=utf-8",
                "css" => "text/css; charset=utf-8",
                "js" => "text/javascript; charset=utf-8",
                "svg" => "image/svg+xml",
                _ => return None,
            };
            Some((name, ([(header::CONTENT_TYPE, kind)], file.contents())))
        },
    )
}

fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}
