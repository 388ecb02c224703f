//! The weights that come with an engine.

use std::borrow::Cow;
use std::sync::OnceLock;

static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

/// A file of weights that comes with an engine, as [`built_in!`](crate::built_in) names it.
#[derive(Clone, Copy, Debug)]
pub enum BuiltIn {
    /// It is in the program.
    Inside(&'static [u8]),
    /// It has this name, and is fetched when an engine first needs it.
    Beside(&'static str),
}

impl BuiltIn {
    /// Says how the files beside the program are fetched. With the feature `weights-beside`, call
    /// this before anything else.
    pub fn fetch_by(fetch: fn(&str) -> Vec<u8>) {
        FETCH.get_or_init(|| fetch);
    }

    /// Its contents.
    pub fn bytes(self) -> Cow<'static, [u8]> {
        match self {
            Self::Inside(bytes) => bytes.into(),
            Self::Beside(name) => FETCH.get().expect("the host has called fetch_by")(name).into(),
        }
    }
}

impl From<&'static [u8]> for BuiltIn {
    fn from(bytes: &'static [u8]) -> Self {
        Self::Inside(bytes)
    }
}

impl<const N: usize> From<&'static [u8; N]> for BuiltIn {
    fn from(bytes: &'static [u8; N]) -> Self {
        Self::Inside(bytes)
    }
}

/// The [`BuiltIn`] file at this path in the calling crate. A path after `from` is read in its place.
#[cfg(not(all(target_family = "wasm", feature = "weights-beside")))]
#[macro_export]
macro_rules! built_in {
    ($file:literal) => {
        $crate::built_in!($file from concat!(env!("CARGO_MANIFEST_DIR"), "/", $file))
    };
    ($file:literal from $path:expr) => {
        $crate::BuiltIn::Inside(include_bytes!($path))
    };
}

/// The [`BuiltIn`] file at this path in the calling crate, by a name such as `plywood-go/net.bin.gz`.
#[cfg(all(target_family = "wasm", feature = "weights-beside"))]
#[macro_export]
macro_rules! built_in {
    ($file:literal $(from $path:expr)?) => {
        $crate::BuiltIn::Beside(concat!(env!("CARGO_PKG_NAME"), "/", $file))
    };
}
