//! Which pieces matter to a goal, and how much of each.

use std::array::from_fn;

use plywood_core::InputError;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Scalar};
use plywood_core::text::quoted;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::cube::{Cube, Kind, Piece, excess_orientation, is_odd};
use crate::geometry::{STICKERS, face_of, stickers_of};
use crate::kernel::{compose, keep_bits};
use crate::moves::{Layers, Move};
use crate::notation::symbols;
use crate::turn::Face;

/// A label for each sticker of the solved cube. Stickers with one label cannot be told apart.
type Labels = [u32; STICKERS];

/// Sorts the pieces into classes, within which they may change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    /// For each piece, the first of its class, and how it must be turned to look like that one.
    classes: Cube,
    /// For each piece, the bits that count: its class, and perhaps its orientation.
    bits: Cube,
}

impl Mask {
    /// Reads a list of pieces, or a label for each of the 54 stickers.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let symbols = symbols(text);
        match (read_list(text), <[char; STICKERS]>::try_from(symbols)) {
            (Ok(labels), _) => Ok(Self::of(&labels)),
            (Err(_), Ok(symbols)) if !text.contains(':') => {
                read_stickers(symbols).map(|labels| Self::of(&labels))
            }
            (Err(fault), _) => Err(fault),
        }
    }

    /// One of our own.
    pub fn named(list: &str) -> Self {
        Self::of(&read_list(list).expect("our own masks are sound"))
    }

    fn of(labels: &Labels) -> Self {
        let mut mask = Self { classes: Cube::SOLVED, bits: Cube::filled(Piece::CLASS_ALONE) };
        for kind in Kind::ALL {
            let shown = |faces: &[Face]| {
                Vec::from_iter(stickers(faces).into_iter().map(|sticker| labels[sticker]))
            };
            let looks = Vec::from_iter((0..kind.count()).map(|piece| shown(kind.faces(piece))));
            for (piece, own) in looks.iter().enumerate() {
                let sides = own.len();
                let turned_like = |(class, first): (usize, &Vec<u32>)| {
                    let fits = |turn: &usize| {
                        (0..sides).all(|side| own[(side + turn) % sides] == first[side])
                    };
                    (0..sides).find(fits).map(|turn| Piece::new(kind.home(class), turn))
                };
                let class = looks.iter().enumerate().find_map(turned_like);
                mask.classes.of_kind_mut(kind)[piece] = class.expect("a piece looks like itself");
                if own.iter().any(|&label| label != own[0]) {
                    mask.bits.of_kind_mut(kind)[piece] = Piece::ALL_BITS;
                }
            }
        }
        mask
    }

    /// The same for the pieces of these kinds, while the others no longer matter.
    pub fn only(mut self, kinds: &[Kind]) -> Self {
        for kind in Kind::ALL.into_iter().filter(|kind| !kinds.contains(kind)) {
            self.classes.of_kind_mut(kind).fill(Piece::new(kind.home(0), 0));
            self.bits.of_kind_mut(kind).fill(Piece::CLASS_ALONE);
        }
        self
    }

    /// What is seen of a cube through the mask.
    #[inline(always)]
    pub fn apply(&self, isa: impl Isa, cube: &Cube) -> Cube {
        keep_bits(isa, &compose(isa, &self.classes, cube), &self.bits, cube)
    }

    pub fn sees(&self, cube: &Cube) -> Cube {
        self.apply(Scalar, cube)
    }

    /// How many pieces look like this one, itself included.
    pub fn likes(&self, kind: Kind, piece: usize) -> usize {
        let classes = self.classes.of_kind(kind);
        classes.iter().filter(|other| other.home() == classes[piece].home()).count()
    }

    pub fn heeds_orientation(&self, kind: Kind, piece: usize) -> bool {
        self.bits.of_kind(kind)[piece] == Piece::ALL_BITS
    }

    /// Whether anything about the pieces of a kind matters.
    pub fn heeds(&self, kind: Kind) -> bool {
        self.likes(kind, 0) < kind.count() || self.heeds_orientation(kind, 0)
    }

    /// Any of the cubes that look solved through the mask, each as likely as the others.
    pub fn random_solved(&self, rng: &mut Generator) -> Cube {
        loop {
            let mut cube = Cube::SOLVED;
            for kind in [Kind::Edge, Kind::Corner] {
                let (classes, sides) = (self.classes.of_kind(kind), kind.sides());
                let mut left = Vec::from_iter(0..kind.count());
                left.shuffle(rng);
                for (place, slot) in cube.of_kind_mut(kind).iter_mut().enumerate() {
                    let fits = |&piece: &usize| classes[piece].home() == classes[place].home();
                    let piece = left.remove(
                        left.iter().position(fits).expect("a class has a piece for each place"),
                    );
                    let upright =
                        sides + classes[place].orientation() - classes[piece].orientation();
                    let is_free = !self.heeds_orientation(kind, piece);
                    *slot = Piece::new(
                        piece,
                        if is_free { rng.random_range(0..sides) } else { upright % sides },
                    );
                }
            }
            let excess =
                excess_orientation(cube.edges(), 2) + excess_orientation(cube.corners(), 3);
            if excess == 0 && is_odd(cube.edges()) == is_odd(cube.corners()) {
                return cube;
            }
        }
    }
}

fn stickers(faces: &[Face]) -> Vec<usize> {
    match *faces {
        [a, b, c] => stickers_of([a, b, c]).into(),
        [a, b] => stickers_of([a, b]).into(),
        _ => stickers_of([faces[0]]).into(),
    }
}

/// Whoever writes another face's letter means a pattern, which a mask is not.
fn read_stickers(symbols: [char; STICKERS]) -> Result<Labels, InputError> {
    for (sticker, &symbol) in symbols.iter().enumerate() {
        if Face::from_letter(symbol).is_some_and(|face| face != face_of(sticker)) {
            return Err(InputError::new(format!(
                "sticker {} is {symbol}, but on the {} face; give stickers that may change places \
                 another symbol, such as o, and use --target for a pattern",
                sticker + 1,
                face_of(sticker).name()
            )));
        }
    }
    Ok(symbols.map(u32::from))
}

/// Each term overrides those before it. The centres matter unless one says otherwise.
fn read_list(text: &str) -> Result<Labels, InputError> {
    let solved = |sticker: usize| 1 + sticker as u32;
    let mut labels: Labels = from_fn(|sticker| if sticker % 9 == 4 { solved(sticker) } else { 0 });
    let terms =
        text.split(|gap: char| gap.is_whitespace() || gap == ',').filter(|term| !term.is_empty());
    if terms.clone().next().is_none() {
        return Err(InputError::new("the mask is empty; name pieces, such as \"DF DR DB DL\""));
    }
    for (term, own_label) in terms.zip(100..) {
        let (names, care) = term.split_once(':').unwrap_or((term, "solved"));
        for name in names.split('+') {
            for stickers in pieces_named(name)?.into_iter().map(stickers) {
                for (side, &sticker) in stickers.iter().enumerate() {
                    labels[sticker] = match care.to_ascii_lowercase().as_str() {
                        "solved" => solved(sticker),
                        "placed" => solved(stickers[0]),
                        "oriented" if side == 0 => own_label,
                        "oriented" | "any" => 0,
                        _ => {
                            let term = quoted(term);
                            return Err(InputError::new(format!(
                                "{term} must end in :oriented, :placed or :any"
                            )));
                        }
                    };
                }
            }
        }
    }
    Ok(labels)
}

/// The faces of each piece that a name stands for.
fn pieces_named(name: &str) -> Result<Vec<&'static [Face]>, InputError> {
    let lower = name.to_ascii_lowercase();
    let (layer, group) =
        lower.split_once('-').map_or((None, &*lower), |(layer, group)| (Some(layer), group));
    let kinds: &[Kind] = match group {
        "all" | "layer" => &Kind::ALL,
        "edges" => &[Kind::Edge],
        "corners" => &[Kind::Corner],
        "centres" | "centers" => &[Kind::Centre],
        _ => &[],
    };
    let layer = layer.map(|letter| {
        letter.parse().ok().and_then(|letter: char| Move::meaning_of(letter.to_ascii_uppercase()))
    });
    let is_in_layer = |faces: &&[Face]| match layer {
        None => group != "layer",
        Some(Some((Layers::Outer, face))) => faces.contains(&face),
        Some(Some((Layers::Middle, face))) => faces.iter().all(|own| own.axis() != face.axis()),
        Some(_) => false,
    };
    let is_spelt = |faces: &&[Face]| {
        faces.len() == name.len()
            && faces.iter().all(|face| lower.contains(face.letter().to_ascii_lowercase()))
    };
    let of = |kinds: &'static [Kind]| {
        kinds.iter().flat_map(|kind| (0..kind.count()).map(|piece| kind.faces(piece)))
    };
    let pieces =
        Vec::from_iter(of(kinds).filter(is_in_layer).chain(of(&Kind::ALL).filter(is_spelt)));
    if pieces.is_empty() {
        return Err(InputError::new(format!(
            "{} is no piece; name them like DF, DFR, edges or U-corners, or give all 54 stickers",
            quoted(name)
        )));
    }
    Ok(pieces)
}
