//! Sizes of paper, for boards to print and play on.

use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

const SIZES: [(&str, Paper); 4] = [
    ("a4", Paper([210.0, 297.0])),
    ("a3", Paper([297.0, 420.0])),
    ("a5", Paper([148.0, 210.0])),
    ("letter", Paper([215.9, 279.4])),
];

/// A size of paper: `a4`, `a3`, `a5` or `letter`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub(super) [f32; 2]);

impl FromStr for Paper {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let known = SIZES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        known.map(|&(_, paper)| paper).ok_or_else(|| {
            let names = SIZES.map(|(name, _)| name).join(", ");
            InputError::new(format!("there is no paper {}; the sizes are: {names}", quoted(text)))
        })
    }
}
