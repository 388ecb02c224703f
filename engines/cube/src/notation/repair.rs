//! The likeliest slips of someone who reads the stickers off a real cube.

use std::ops::Range;

use plywood_core::text::quoted;

use super::facelets::{self, upper};
use crate::size::Size;
use crate::turn::Face;

/// More guesses than this are no help.
const MOST_GUESSES: usize = 3;

pub struct Repair {
    /// A clause, such as `the top face was read upside down`.
    pub slip: String,
    pub symbols: Vec<char>,
    /// The stickers that it is about.
    pub stickers: Vec<usize>,
}

/// The slips of the likeliest kind that would make a real cube of these stickers.
pub fn repairs(symbols: &[char], size: Size) -> Vec<Repair> {
    let reading = Reading { symbols: symbols.iter().copied().map(upper).collect(), size };
    if symbols.len() != 6 * size.on_a_face() || facelets::read(symbols, size).is_ok() {
        return Vec::new();
    }
    let kinds: [&dyn Fn() -> Vec<Repair>; 6] = [
        &|| reading.turned_faces(1..2),
        &|| reading.wrong_stickers(),
        &|| reading.exchanged_faces(),
        &|| reading.turned_faces(2..3),
        &|| reading.exchanged_stickers(),
        &|| reading.turned_faces(3..7),
    ];
    let mut found =
        kinds.iter().map(|kind| kind()).find(|found| !found.is_empty()).unwrap_or_default();
    found.dedup_by(|a, b| a.symbols == b.symbols);
    if found.len() > MOST_GUESSES { Vec::new() } else { found }
}

struct Reading {
    symbols: Vec<char>,
    size: Size,
}

impl Reading {
    /// A repair, if `mend` makes a real cube.
    fn attempt(
        &self,
        mend: impl FnOnce(&mut [char]),
        tell: impl FnOnce() -> (String, Vec<usize>),
    ) -> Option<Repair> {
        let mut symbols = self.symbols.clone();
        mend(&mut symbols);
        facelets::read(&symbols, self.size).ok()?;
        let (slip, stickers) = tell();
        Some(Repair { slip, symbols, stickers })
    }

    fn of_face(&self, face: Face) -> Range<usize> {
        face.index() * self.size.on_a_face()..(face.index() + 1) * self.size.on_a_face()
    }

    /// Ways in which so many faces were not upright.
    fn turned_faces(&self, count: Range<usize>) -> Vec<Repair> {
        let side = self.size.side();
        let attempt = |code: usize| {
            let turned = Face::ALL.into_iter().map(|face| (face, code >> (2 * face.index()) & 3));
            let turned = Vec::from_iter(turned.filter(|&(_, quarters)| quarters > 0));
            let mend = |symbols: &mut [char]| {
                for &(face, quarters) in &turned {
                    let face = &mut symbols[self.of_face(face)];
                    for _ in 0..quarters {
                        let before = face.to_vec();
                        (0..face.len()).for_each(|at| {
                            face[at] = before[(side - 1 - at % side) * side + at / side]
                        });
                    }
                }
            };
            let clause = |&(face, quarters): &(Face, usize)| {
                let how =
                    ["a quarter turn to the left", "upside down", "a quarter turn to the right"];
                format!("the {} face was read {}", face.name(), how[quarters - 1])
            };
            let stickers = || turned.iter().flat_map(|&(face, _)| self.of_face(face)).collect();
            let tell = || (Vec::from_iter(turned.iter().map(clause)).join(" and "), stickers());
            count.contains(&turned.len()).then(|| self.attempt(mend, tell))?
        };
        (0..1 << 12).filter_map(attempt).collect()
    }

    fn exchanged_faces(&self) -> Vec<Repair> {
        let attempt = |(first, second): (usize, usize)| {
            let [first, second] = [Face::ALL[first], Face::ALL[second]];
            let mend = |symbols: &mut [char]| {
                self.of_face(first).zip(self.of_face(second)).for_each(|(a, b)| symbols.swap(a, b))
            };
            let slip = || format!("the {} and {} faces were mixed up", first.name(), second.name());
            self.attempt(mend, || {
                (slip(), self.of_face(first).chain(self.of_face(second)).collect())
            })
        };
        pairs(6).filter_map(attempt).collect()
    }

    fn wrong_stickers(&self) -> Vec<Repair> {
        let count = |symbol: char| self.symbols.iter().filter(|&&own| own == symbol).count();
        let Some(&lacking) =
            self.symbols.iter().find(|&&symbol| count(symbol) == self.size.on_a_face() - 1)
        else {
            return Vec::new();
        };
        let attempt = |at: usize| {
            let [is, was] = [lacking, self.symbols[at]].map(|symbol| quoted(&symbol.to_string()));
            self.attempt(
                |symbols| symbols[at] = lacking,
                || (format!("{} is {is}, not {was}", self.describe(at)), vec![at]),
            )
        };
        (0..self.symbols.len()).filter_map(attempt).collect()
    }

    fn exchanged_stickers(&self) -> Vec<Repair> {
        let attempt = |(a, b): (usize, usize)| {
            let slip = || format!("{} and {} were mixed up", self.describe(a), self.describe(b));
            self.attempt(|symbols| symbols.swap(a, b), || (slip(), vec![a, b]))
        };
        pairs(self.symbols.len())
            .filter(|&(a, b)| self.symbols[a] != self.symbols[b])
            .filter_map(attempt)
            .collect()
    }

    fn describe(&self, sticker: usize) -> String {
        let (face, at, side) = (
            Face::ALL[sticker / self.size.on_a_face()],
            sticker % self.size.on_a_face(),
            self.size.side(),
        );
        format!(
            "the sticker in row {}, column {} of the {} face",
            at / side + 1,
            at % side + 1,
            face.name()
        )
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}
