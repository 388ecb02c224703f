//! The layout of a file.
//!
//! A table has a *part* for each side to move, and with pawns for each of the files a to d. One of
//! distances, or of equal armies, has only one side. The file lists one thing for all parts, and then
//! the next: the order of the pieces, the codes, the maps of distances, the signposts, the lengths
//! of the blocks, and the blocks.

use arrayvec::ArrayVec;

use super::Kind;
use super::index::{self, Index, Pieces};
use super::material::{MOST_PIECES, Material};
use super::pairs::Pairs;
use super::reader::Reader;
use crate::rules::{Bitboard, Board, Colour, Piece, Role};

pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// The flags of a part.
const BLACK_MOVES: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const CONSTANT: u8 = 128;

impl Kind {
    /// The first bytes of a file.
    pub const fn mark(self) -> [u8; 4] {
        match self {
            Self::Results => [0x71, 0xE8, 0x23, 0x5D],
            Self::Distances => [0xD7, 0x66, 0x0C, 0xA5],
        }
    }
}

enum Values {
    Constant(u8),
    Packed(Pairs),
}

struct Part {
    index: Index,
    flags: u8,
    values: Values,
    /// The distance that each value stands for: in a win, in a loss, and in those that take too long.
    maps: [Vec<u16>; 4],
}

/// The plies to a capture, a pawn's move or mate. If it is rounded, it may be one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub plies: u16,
    pub is_rounded: bool,
}

pub struct Decoder {
    bytes: Bytes,
    /// With the colours as the file has them.
    material: Material,
    sides: usize,
    parts: Vec<Part>,
}

impl Decoder {
    /// None unless `bytes` are laid out as a table of this kind for this material.
    pub fn parse(bytes: Bytes, named: Material, kind: Kind) -> Option<Self> {
        let mut reader = Reader::new((*bytes).as_ref());
        let layout = u8::from(!named.is_symmetric()) | u8::from(named.sides_with_pawns() > 0) << 1;
        (reader.array()? == kind.mark() && reader.u8()? & 3 == layout).then_some(())?;
        let sides = if kind == Kind::Results && !named.is_symmetric() { 2 } else { 1 };
        let indexes = read_indexes(&mut reader, named, sides)?;
        let material = Material::of_pieces(&indexes[0].pieces);
        let is_alike = |index: &Index| Material::of_pieces(&index.pieces) == material;
        (material.unsided() == named.unsided() && indexes.iter().all(is_alike)).then_some(())?;
        reader.align(2);
        let parts = indexes.into_iter().map(|index| Part::parse(&mut reader, index, kind));
        let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
        if kind == Kind::Distances {
            parts.iter_mut().try_for_each(|part| part.read_maps(&mut reader))?;
            reader.align(2);
        }
        let mut packed: Vec<_> = parts.iter_mut().filter_map(Part::packed).collect();
        packed.iter_mut().try_for_each(|(pairs, size)| pairs.find_signposts(&mut reader, *size))?;
        packed.iter_mut().try_for_each(|(pairs, _)| pairs.find_lengths(&mut reader))?;
        packed.iter_mut().try_for_each(|(pairs, _)| pairs.find_blocks(&mut reader))?;
        Some(Self { bytes, material, sides, parts })
    }

    /// What a table of results holds: from 0 for a loss to 4 for a win.
    pub fn result(&self, board: &Board) -> Option<u16> {
        let view = self.view(board);
        self.value(self.parts.get(view.file * self.sides + view.mover.index())?, &view)
    }

    /// What a table of distances holds for a position that the mover `wins` or else loses. The
    /// inner option is none if it has only the other side to move.
    pub fn distance(&self, board: &Board, wins: bool) -> Option<Option<Distance>> {
        let view = self.view(board);
        let part = self.parts.get(view.file)?;
        let serves_both = self.material.is_symmetric() && self.material.sides_with_pawns() == 0;
        if !serves_both && (part.flags & BLACK_MOVES != 0) != (view.mover == Colour::Black) {
            return Some(None);
        }
        let mut value = self.value(part, &view)?;
        if part.flags & MAPPED != 0 {
            value = *part.maps[usize::from(!wins)].get(usize::from(value))?;
        }
        let is_rounded = part.flags & if wins { WINS_IN_PLIES } else { LOSSES_IN_PLIES } == 0;
        let plies = if is_rounded { value.checked_mul(2)? } else { value };
        (plies <= 100).then(|| Some(Distance { plies: plies + 1, is_rounded }))
    }

    fn view<'a>(&self, board: &'a Board) -> View<'a> {
        let is_turned = if self.material.is_symmetric() {
            board.mover == Colour::Black
        } else {
            Material::of_board(board) != self.material
        };
        let mover = if is_turned { !board.mover } else { board.mover };
        let mut view = View { board, is_turned, mover, file: 0 };
        if self.parts.len() > self.sides {
            let leaders = view.squares(self.parts[0].index.pieces[0]).into_iter();
            view.file = index::leading_file(leaders.map(|square| square.index() as u8));
        }
        view
    }

    fn value(&self, part: &Part, view: &View<'_>) -> Option<u16> {
        let pairs = match &part.values {
            Values::Constant(value) => return Some((*value).into()),
            Values::Packed(pairs) => pairs,
        };
        let (mut squares, mut taken) = (ArrayVec::<_, MOST_PIECES>::new(), Bitboard::EMPTY);
        for &piece in &part.index.pieces {
            let square = (view.squares(piece) & !taken).into_iter().next()?;
            taken |= square.bit();
            squares.push(square.index() as u8);
        }
        pairs.value((*self.bytes).as_ref(), part.index.of(&mut squares)?)
    }
}

/// A board with the colours as a table has them.
struct View<'a> {
    board: &'a Board,
    is_turned: bool,
    mover: Colour,
    /// The file of the leading pawn.
    file: usize,
}

impl View<'_> {
    fn squares(&self, piece: Piece) -> Bitboard {
        if self.is_turned {
            Bitboard(self.board.pieces(!piece.colour(), piece.role()).0.swap_bytes())
        } else {
            self.board.pieces(piece.colour(), piece.role())
        }
    }
}

/// Each byte has a half for either side to move.
fn read_indexes(reader: &mut Reader<'_>, material: Material, sides: usize) -> Option<Vec<Index>> {
    let (pawn_sides, mut indexes) = (material.sides_with_pawns(), Vec::new());
    for file in 0..if pawn_sides > 0 { 4 } else { 1 } {
        let places = [reader.u8()?, if pawn_sides == 2 { reader.u8()? } else { 0 }];
        let codes = reader.items::<1>(material.pieces() as usize)?.as_flattened();
        for side in 0..sides {
            let half = |byte: u8| byte >> (4 * side) & 15;
            let pieces: Pieces =
                codes.iter().map(|&byte| piece(half(byte))).collect::<Option<_>>()?;
            (pawn_sides == 0 || pieces[0].role() == Role::Pawn).then_some(())?;
            indexes.push(Index::new(pieces, places.map(half), file)?);
        }
    }
    Some(indexes)
}

fn piece(code: u8) -> Option<Piece> {
    let role = Role::ALL.get(usize::from(code % 8).checked_sub(1)?)?;
    Some(Piece::new(Colour::BOTH[usize::from(code / 8)], *role))
}

impl Part {
    fn parse(reader: &mut Reader<'_>, index: Index, kind: Kind) -> Option<Self> {
        let flags = reader.u8()?;
        let values = match (flags & CONSTANT != 0, kind) {
            (true, Kind::Results) => Values::Constant(reader.u8()?),
            (true, Kind::Distances) => reader.u8().map(|_| Values::Constant(0))?,
            (false, _) => Values::Packed(Pairs::parse(reader)?),
        };
        Some(Self { index, flags, values, maps: Default::default() })
    }

    fn read_maps(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        let is_wide = self.flags & WIDE_MAPS != 0;
        for map in self.maps.iter_mut().filter(|_| self.flags & MAPPED != 0) {
            reader.align(if is_wide { 2 } else { 1 });
            let mut number = || if is_wide { reader.u16() } else { reader.u8().map(u16::from) };
            *map = (0..number()?).map(|_| number()).collect::<Option<_>>()?;
        }
        Some(())
    }

    /// Its compressed values and their number, if it has any.
    fn packed(&mut self) -> Option<(&mut Pairs, u64)> {
        match &mut self.values {
            Values::Constant(_) => None,
            Values::Packed(pairs) => Some((pairs, self.index.size)),
        }
    }
}
