//! Opening books in Polyglot's format.
//!
//! A book is a list of entries of 16 bytes, sorted by position: its key, a move, a weight and four
//! unused bytes, all big-endian.

mod key;
mod maker;

use plywood_core::{InputError, Position as _};

use crate::{Move, Position};
use key::key;
pub use maker::Maker;

const ENTRY_BYTES: usize = 16;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    code: u16,
    weight: u16,
}

impl Entry {
    fn from_bytes(&[key @ .., a, b, c, d, _, _, _, _]: &[u8; ENTRY_BYTES]) -> Self {
        let [code, weight] = [[a, b], [c, d]].map(u16::from_be_bytes);
        Self { key: u64::from_be_bytes(key), code, weight }
    }

    fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let Self { key, code, weight } = self;
        (u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32).to_be_bytes()
    }
}

/// Castling is the king's taking its rook, as in [`Move`] itself.
fn code(mv: Move) -> u16 {
    (mv.promotion().map_or(0, |role| role.index()) << 12 | mv.from().index() << 6 | mv.to().index())
        as u16
}

/// Moves for the positions of the opening, each with a weight.
pub struct Book(Vec<Entry>);

impl Book {
    /// Reads the bytes of a `.bin` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let (whole, rest) = bytes.as_chunks();
        let entries: Vec<_> = whole.iter().map(Entry::from_bytes).collect();
        let fault = if !rest.is_empty() {
            "its length is no multiple of 16 bytes"
        } else if !entries.is_sorted_by_key(|entry| entry.key) {
            "its positions are not in order"
        } else {
            return Ok(Self(entries));
        };
        Err(InputError::new(format!(
            "it is not a Polyglot book: {fault}; `plywood book` makes one from games"
        )))
    }

    /// The book as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|entry| entry.to_bytes()).collect()
    }

    /// The number of its positions, and of its moves.
    pub fn size(&self) -> [usize; 2] {
        [self.0.chunk_by(|one, next| one.key == next.key).count(), self.0.len()]
    }

    /// Its legal moves in `position` that have any weight, the heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u32)> {
        let key = key(position);
        let rest = &self.0[self.0.partition_point(|entry| entry.key < key)..];
        let entries = &rest[..rest.partition_point(|entry| entry.key == key)];
        let weigh = |&mv: &Move| {
            let weights =
                entries.iter().filter(|entry| entry.code == code(mv)).map(|entry| entry.weight);
            Some((mv, weights.max().filter(|&weight| weight > 0)?.into()))
        };
        let mut moves: Vec<_> = position.moves().iter().filter_map(weigh).collect();
        moves.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        moves
    }
}
