//! The colours of the centres, and the net drawn in them.

use plywood_core::picture::{Picture, Piece, Rgb};

use crate::geometry::face_of;
use crate::size::Size;
use crate::stickers::Stickers;
use crate::turn::Face;

/// A colour of the usual cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub name: &'static str,
    pub rgb: Rgb,
}

impl Colour {
    pub const WHITE: Self = Self { name: "white", rgb: Rgb::WHITE };

    pub fn initial(self) -> char {
        char::from(self.name.as_bytes()[0].to_ascii_uppercase())
    }
}

/// The colour of each face's centre.
pub type Scheme = [Colour; 6];

/// White on top and green in front.
pub const USUAL: Scheme = [
    Colour::WHITE,
    Colour { name: "red", rgb: Rgb(200, 16, 46) },
    Colour { name: "green", rgb: Rgb(0, 155, 72) },
    Colour { name: "yellow", rgb: Rgb(255, 213, 0) },
    Colour { name: "orange", rgb: Rgb(255, 120, 0) },
    Colour { name: "blue", rgb: Rgb(0, 90, 210) },
];

/// The scheme that six different upper-case symbols spell, if all are the initials of colours.
pub fn scheme_of(symbols: [char; 6]) -> Option<Scheme> {
    let colour = |symbol| USUAL.into_iter().find(|colour| colour.initial() == symbol);
    symbols.into_iter().map(colour).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The cube unfolded: the top; then left, front, right and back; then the bottom.
pub fn net(stickers: &Stickers, scheme: &Scheme, size: Size) -> Picture {
    let side = size.side();
    let mut picture =
        Picture::new(vec![String::new(); 4 * side + 3], vec![String::new(); 3 * side + 2]);
    picture.is_upright = true;
    for (place, sticker) in size.stickers().enumerate() {
        let (left, top) = match face_of(sticker) {
            Face::U => (1, 0),
            Face::L => (0, 1),
            Face::F => (1, 1),
            Face::R => (2, 1),
            Face::B => (3, 1),
            Face::D => (1, 2),
        };
        let (column, row) =
            (left * (side + 1) + place % side, top * (side + 1) + place / side % side);
        let colour = scheme[stickers.0[sticker].index()];
        let piece = Piece::outlined(colour.initial(), colour.initial(), Rgb::BLACK, "");
        picture.add(column as u8, row as u8, colour.rgb, Some(piece));
    }
    picture
}
