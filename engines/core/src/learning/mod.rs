//! Games as numbers, for programs that learn: integer actions, masks and planes of bytes.
//!
//! A game implements [`Encoded`], and offers [`episode`] among its capabilities.

mod episode;

pub use episode::{Episode, episode};

use crate::picture::{Cell, Piece, Stroke};
use crate::{Notation, Seat};

/// The sizes of a game's numbers. They are the same in all positions under one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Actions count from 0 to below this.
    pub actions: usize,
    /// The planes of an observation, and their rows and columns.
    pub shape: [usize; 3],
    /// Whether a move may take several actions, or none.
    pub is_stepwise: bool,
}

impl Layout {
    /// Each action picks a cell of a square board.
    pub fn of_cells(planes: usize, side: usize) -> Self {
        Self { actions: side * side, shape: [planes, side, side], is_stepwise: true }
    }

    /// The bytes of one plane.
    pub fn cells(self) -> usize {
        self.shape[1] * self.shape[2]
    }

    /// The bytes of an observation.
    pub fn bytes(self) -> usize {
        self.shape[0] * self.cells()
    }

    /// The place of a cell in a plane, and the action that picks it.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.shape[2] + usize::from(cell.column)
    }
}

/// How a game spells its moves as actions, and shows its positions as planes.
///
/// By default both follow its picture, which must then be square.
pub trait Encoded: Notation {
    /// The kinds of pieces in the picture, which get a plane each.
    const PIECES: &[Piece] = &[];

    /// The sizes of its own numbers. An [`Episode`] adds to both.
    fn layout(&self) -> Layout {
        Layout::of_cells(Self::PIECES.len(), self.picture().rows.len())
    }

    /// Tells the actions of a player's legal move. No two moves have the same.
    fn spell(&self, mv: Self::Move, layout: Layout, mut add: impl FnMut(usize)) {
        for (number, stroke) in self.strokes(mv).into_iter().enumerate() {
            if let (0, Stroke::Carry(from, _)) = (number, stroke) {
                add(layout.index(from));
            }
            add(layout.index(stroke.ends()[1]));
        }
    }

    /// Fills planes of zeros with what a seat sees.
    fn observe(&self, _seat: Seat, layout: Layout, planes: &mut [u8]) {
        draw_pieces(self, layout, planes);
    }
}

/// Marks each of [`Encoded::PIECES`] in its plane.
pub fn draw_pieces<P: Encoded>(position: &P, layout: Layout, planes: &mut [u8]) {
    for point in &position.picture().points {
        if let Some(plane) = P::PIECES.iter().position(|&kind| Some(kind) == point.piece) {
            planes[plane * layout.cells() + layout.index(point.cell())] = 1;
        }
    }
}

/// Fills a plane with each of these numbers, as far as a byte holds it.
pub fn fill(layout: Layout, planes: &mut [u8], numbers: impl IntoIterator<Item = u32>) {
    for (plane, number) in planes.chunks_mut(layout.cells()).zip(numbers) {
        plane.fill(number.try_into().unwrap_or(u8::MAX));
    }
}
