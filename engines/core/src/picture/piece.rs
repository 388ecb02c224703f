//! Pieces and their colours.

/// A thing on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its letter, which tells it from every other piece where there is no colour.
    pub letter: char,
    /// Its symbol on a terminal with colour, one column wide.
    pub glyph: char,
    /// Its colour.
    pub colour: Rgb,
    /// Its form in a drawing.
    pub figure: Figure,
}

impl Piece {
    /// White's man and king, and Black's.
    pub const CHECKERS: [[Self; 2]; 2] = [
        [Self::disc('w', Rgb::WHITE), Self::king('W', Rgb::WHITE)],
        [Self::disc('b', Rgb::BLACK), Self::king('B', Rgb::BLACK)],
    ];

    /// The head of a wolf or a fox.
    pub const fn hunter(letter: char, colour: Rgb) -> Self {
        const HEAD: &str = "M20 9l19 18h22l19-18 4 33 7 14-29 19-6 16h-12l-6-16-29-19 7-14z\
                            M28 46l6 9 10 1zM72 46l-16 10 10-1zM44 75l6 7 6-7z";
        Self::outlined(letter, '●', colour, HEAD)
    }

    /// A piece drawn as `letter`, or as `glyph` in `colour`.
    pub const fn new(letter: char, glyph: char, colour: Rgb) -> Self {
        Self { letter, glyph, colour, figure: Figure::Glyph }
    }

    /// A man, a checker or a stone.
    pub const fn disc(letter: char, colour: Rgb) -> Self {
        Self { letter, glyph: '●', colour, figure: Figure::Disc }
    }

    /// A disc with a crown.
    pub const fn king(letter: char, colour: Rgb) -> Self {
        Self { letter, glyph: '♛', colour, figure: Figure::Crowned }
    }

    /// A small dot, such as a star point.
    pub const fn dot(letter: char, colour: Rgb) -> Self {
        Self { letter, glyph: '•', colour, figure: Figure::Dot }
    }

    /// A drawing of its own: an SVG path in a box of 100 by 100, filled and outlined.
    pub const fn outlined(letter: char, glyph: char, colour: Rgb, path: &'static str) -> Self {
        Self { letter, glyph, colour, figure: Figure::Outline(path) }
    }
}

/// The form of a piece in a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// Its symbol, in the reader's font.
    Glyph,
    /// A disc.
    Disc,
    /// A disc with a crown.
    Crowned,
    /// A small dot.
    Dot,
    /// An SVG path in a box of 100 by 100.
    Outline(&'static str),
}

/// A colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// The light squares of a chequered board. White and black pieces both show on it.
    pub const LIGHT_SQUARE: Self = Self(200, 168, 124);
    /// The dark squares of a chequered board.
    pub const DARK_SQUARE: Self = Self(150, 111, 75);
    /// A board of lines.
    pub const WOOD: Self = Self(208, 170, 110);
    /// White pieces.
    pub const WHITE: Self = Self(255, 255, 255);
    /// Black pieces.
    pub const BLACK: Self = Self(0, 0, 0);
}

/// As in CSS: `#rrggbb`.
impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
