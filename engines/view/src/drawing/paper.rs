//! Boards to print and play on.

use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::{Drawing, FONT};

/// Most printers leave this much of each edge blank, in millimetres.
const BORDER: f32 = 6.0;

const SIZES: [(&str, Paper); 4] = [
    ("a4", Paper([210.0, 297.0])),
    ("a3", Paper([297.0, 420.0])),
    ("a5", Paper([148.0, 210.0])),
    ("letter", Paper([215.9, 279.4])),
];

/// A size of paper: `a4`, `a3`, `a5` or `letter`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper([f32; 2]);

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

impl Drawing<'_> {
    /// A file: the board with its marks and without its pieces, as large as fits on a sheet.
    pub fn sheet(&self, Paper([short, long]): Paper) -> String {
        let mut empty = self.picture.clone();
        empty.dice.clear();
        empty.points.iter_mut().for_each(|point| point.piece = None);
        let drawing = Drawing { picture: &empty, ..*self };
        let [left, top, width, height] = self.view_box();
        let [across, down] = if width > height { [long, short] } else { [short, long] };
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}" {FONT} color="#222">
<rect width="{across}" height="{down}" fill="white"/>
<svg x="{BORDER}" y="{BORDER}" width="{}" height="{}" viewBox="{left} {top} {width} {height}">
{}{}</svg>
</svg>
"##,
            across - 2.0 * BORDER,
            down - 2.0 * BORDER,
            drawing.ground(),
            drawing.all_contents(),
        )
    }
}
