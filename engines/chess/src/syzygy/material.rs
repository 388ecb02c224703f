//! The pieces that a table is for.

use std::fmt;

use crate::rules::{Board, Colour, Piece, Role};

/// No tables have been made for more.
pub const MOST_PIECES: usize = 7;

/// For White and for Black, the number of pieces of each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of_board(board: &Board) -> Self {
        Self(
            Colour::BOTH.map(|colour| Role::ALL.map(|role| board.pieces(colour, role).len() as u8)),
        )
    }

    pub fn of_pieces(pieces: &[Piece]) -> Self {
        let mut material = Self::default();
        for piece in pieces {
            material.0[piece.colour().index()][piece.role().index()] += 1;
        }
        material
    }

    /// Reads a name such as `KQvKR`.
    pub fn parse(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v').filter(|_| name.len() <= MOST_PIECES + 1)?;
        let mut material = Self::default();
        for (side, letters) in material.0.iter_mut().zip([white, black]) {
            for letter in letters.chars() {
                side[Role::from_letter(letter)?.index()] += 1;
            }
        }
        let has_kings = material.0.iter().all(|side| side[Role::King.index()] == 1);
        (has_kings && material.pieces() > 2).then_some(material)
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// The same for both ways of giving out the colours, which one table serves.
    pub fn unsided(self) -> Self {
        self.max(self.swapped())
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    pub fn pieces(self) -> u32 {
        self.0.as_flattened().iter().map(|&count| u32::from(count)).sum()
    }

    /// How many of the two sides have pawns.
    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Role::Pawn.index()] > 0).count()
    }

    /// Whether a piece other than a king is the only one of its kind.
    pub fn has_single_piece(self) -> bool {
        self.0.iter().any(|side| side[..Role::King.index()].contains(&1))
    }
}

/// The name of the table, in which the side with more pieces, or else with better ones, is first.
impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.0.map(|side| -> Vec<_> {
            (0..6).rev().flat_map(|role| std::iter::repeat_n(role, side[role].into())).collect()
        });
        sides.sort_by_key(|roles| (roles.len(), roles.clone()));
        let [weak, strong] = sides
            .map(|roles| roles.iter().map(|&role| Role::ALL[role].letter()).collect::<String>());
        write!(out, "{strong}v{weak}")
    }
}
