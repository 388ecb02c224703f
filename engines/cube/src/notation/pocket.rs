//! Reading the 24 stickers of a cube with two layers, which has no centres to name its colours.

use plywood_core::InputError;

use super::facelets::{Centres, upper};
use crate::colour::{self, USUAL};
use crate::geometry::{CORNERS, face_of, stickers_of};
use crate::size::Size;
use crate::state::State;
use crate::turn::Face;

const COUNT: usize = 6 * Size::Two.on_a_face();

/// Face letters and the initials of the usual colours stand for their own faces. With any other
/// symbols, the corner at the bottom, left and back is taken to be in place.
pub fn read(symbols: &[char]) -> Result<State, InputError> {
    let symbols: [char; COUNT] = symbols.try_into().map_err(|_| {
        InputError::new(format!(
            "a 2x2x2 cube has {COUNT} facelets, and this has {}",
            symbols.len()
        ))
    })?;
    let symbols = symbols.map(upper);
    let known = [Face::ALL.map(Face::letter), USUAL.map(colour::Colour::initial)];
    let known =
        known.into_iter().find(|centres| symbols.iter().all(|symbol| centres.contains(symbol)));
    match known.map(|centres| assemble(&symbols, centres, USUAL)) {
        Some(Ok(state)) => Ok(state),
        as_known => by_one_corner(&symbols)
            .and_then(|centres| {
                assemble(&symbols, centres, colour::scheme_of(centres).unwrap_or(USUAL))
            })
            .map_err(|fault| as_known.and_then(Result::err).unwrap_or(fault)),
    }
}

fn assemble(
    symbols: &[char; COUNT],
    centres: [char; 6],
    scheme: colour::Scheme,
) -> Result<State, InputError> {
    let mut all = std::array::from_fn(|sticker| centres[face_of(sticker).index()]);
    Size::Two.stickers().zip(symbols).for_each(|(sticker, &symbol)| all[sticker] = symbol);
    let cube = Centres(centres).cube(&all, Size::Two).map_err(InputError::new)?;
    Ok(State::new(cube, scheme).of_size(Size::Two))
}

/// Opposite each colour of the corner lies the one that shares no corner with it.
fn by_one_corner(symbols: &[char; COUNT]) -> Result<[char; 6], InputError> {
    let symbol = |sticker| symbols[Size::Two.stickers().take_while(|&own| own < sticker).count()];
    let corners = CORNERS.map(|faces| stickers_of(faces).map(symbol));
    let mut centres = [' '; 6];
    for (face, own) in CORNERS[6].into_iter().zip(corners[6]) {
        let is_apart = |other: &char| {
            corners.iter().all(|corner| !corner.contains(&own) || !corner.contains(other))
        };
        let opposite = symbols.iter().copied().find(is_apart);
        centres[face.index()] = own;
        centres[face.opposite().index()] = opposite.ok_or_else(|| {
            InputError::new(format!("no colour is opposite '{own}': each shares a corner with it, so some sticker is wrong"))
        })?;
    }
    Ok(centres)
}
