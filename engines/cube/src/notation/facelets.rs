//! Reading 54 stickers, and refusing a cube that turns cannot reach.

use plywood_core::InputError;
use plywood_core::text::quoted;

use crate::colour;
use crate::cube::{Cube, Piece, excess_orientation, is_odd};
use crate::geometry::{CORNERS, EDGES, STICKERS, centre, face_of};
use crate::size::Size;
use crate::state::State;
use crate::stickers::Stickers;
use crate::turn::Face;

/// Reads stickers in any six symbols. The centres say which is which.
pub fn read(symbols: &[char], size: Size) -> Result<State, InputError> {
    if size == Size::Two {
        return super::pocket::read(symbols);
    }
    let symbols: [char; STICKERS] = symbols.try_into().map_err(|_| {
        InputError::new(format!("a cube has {STICKERS} facelets, and this has {}", symbols.len()))
    })?;
    let centres = Centres(Face::ALL.map(|face| symbols[centre(face)]));
    let cube = centres.cube(&symbols, size).map_err(InputError::new)?;
    Ok(State::new(cube, colour::scheme_of(centres.0.map(upper)).unwrap_or(colour::USUAL)))
}

pub fn upper(symbol: char) -> char {
    if symbol.is_ascii() {
        symbol.to_ascii_uppercase()
    } else {
        symbol.to_uppercase().next().unwrap_or(symbol)
    }
}

/// The user's symbol for each face.
pub struct Centres(pub [char; 6]);

impl Centres {
    /// The stickers that a cube of this size lacks are given as solved.
    pub fn cube(&self, symbols: &[char; STICKERS], size: Size) -> Result<Cube, String> {
        self.assemble(&self.name(symbols, size)?, size)
    }

    fn face(&self, symbol: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| upper(self.0[face.index()]) == upper(symbol))
    }

    fn spell(&self, faces: &[Face]) -> String {
        quoted(&faces.iter().map(|face| self.0[face.index()]).collect::<String>())
    }

    fn name(&self, symbols: &[char; STICKERS], size: Size) -> Result<Stickers, String> {
        for face in Face::ALL {
            if let Some(first) = self.face(self.0[face.index()]).filter(|&first| first != face) {
                let (first, second, symbol) = (first.name(), face.name(), self.spell(&[face]));
                return Err(format!(
                    "the {first} and {second} centres are both {symbol}; each has its own colour"
                ));
            }
        }
        let mut stickers = Stickers::solved();
        for (place, index) in size.stickers().enumerate() {
            let symbol = symbols[index];
            stickers.0[index] = self.face(symbol).ok_or_else(|| {
                let (number, face) = (place + 1, face_of(index).name());
                let symbol = quoted(&symbol.to_string());
                format!(
                    "facelet {number}, on the {face} face, is {symbol}: no centre has that colour"
                )
            })?;
        }
        let miscount = |face: Face| {
            let count = size.stickers().filter(|&sticker| stickers.0[sticker] == face).count();
            (count != size.on_a_face()).then(|| format!("{count} of {}", self.spell(&[face])))
        };
        let wrong: Vec<_> = Face::ALL.into_iter().filter_map(miscount).collect();
        if wrong.is_empty() {
            return Ok(stickers);
        }
        Err(format!(
            "a wrong count of a colour: {}, where each needs {}",
            wrong.join(" and "),
            size.on_a_face()
        ))
    }

    fn assemble(&self, stickers: &Stickers, size: Size) -> Result<Cube, String> {
        let cube = stickers.pieces().map_err(|place| {
            let (kind, shown) = match *place {
                [a, b, c] => ("corner", self.spell(&stickers.at([a, b, c]))),
                _ => ("edge", self.spell(&stickers.at([place[0], place[1]]))),
            };
            format!("a piece that does not exist: the {} {kind} shows {shown}", describe(place))
        })?;
        self.check_unique("corner", cube.corners(), &CORNERS)?;
        self.check_unique("edge", cube.edges(), &EDGES)?;
        let twist = excess_orientation(cube.corners(), 3);
        let way = if twist == 1 { "counter-clockwise" } else { "clockwise" };
        let faults = [
            (twist != 0, format!("a twisted corner (twist any one corner {way})")),
            (excess_orientation(cube.edges(), 2) != 0, "a flipped edge (flip any one edge)".into()),
            (
                size == Size::Three && is_odd(cube.corners()) != is_odd(cube.edges()),
                "two pieces swapped (swap any two edges)".into(),
            ),
        ];
        let faults: Vec<_> =
            faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1).collect();
        if faults.is_empty() {
            return Ok(cube);
        }
        Err(format!("no turns can reach this cube: it has {}", faults.join(" and ")))
    }

    fn check_unique<const N: usize>(
        &self,
        kind: &str,
        pieces: &[Piece],
        places: &[[Face; N]],
    ) -> Result<(), String> {
        for (second, piece) in pieces.iter().enumerate() {
            if let Some(first) =
                pieces[..second].iter().position(|other| other.home() == piece.home())
            {
                return Err(format!(
                    "a piece that does not exist: the one {kind} {} is at both {} and {}",
                    self.spell(&places[piece.home()]),
                    describe(&places[first]),
                    describe(&places[second]),
                ));
            }
        }
        Ok(())
    }
}

/// `top-right-front`
fn describe(place: &[Face]) -> String {
    place.iter().map(|face| face.name()).collect::<Vec<_>>().join("-")
}
