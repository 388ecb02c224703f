//! The ways in which the variants differ.

use plywood_core::grid::Square;

use crate::board::{bit_of, ranks, square_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    German,
    English,
    International,
    Russian,
    Brazilian,
    Italian,
    Pool,
}

impl Variant {
    pub const ALL: [Self; 7] = [
        Self::German,
        Self::English,
        Self::International,
        Self::Russian,
        Self::Brazilian,
        Self::Italian,
        Self::Pool,
    ];
    pub const NAMES: [&str; 7] =
        ["german", "english", "international", "russian", "brazilian", "italian", "pool"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    #[inline(always)]
    pub const fn is_international(self) -> bool {
        matches!(self, Self::International)
    }

    /// Whether men capture backward too, and kings land at any distance behind their prey.
    #[inline(always)]
    pub const fn captures_freely(self) -> bool {
        matches!(self, Self::International | Self::Russian | Self::Brazilian | Self::Pool)
    }

    #[inline(always)]
    pub const fn must_take_most(self) -> bool {
        matches!(self, Self::International | Self::Brazilian | Self::Italian)
    }

    /// Whether men cannot capture kings, and kings decide between captures of equal length.
    #[inline(always)]
    pub const fn honours_kings(self) -> bool {
        matches!(self, Self::Italian)
    }

    /// Whether a man that reaches the far rank within a capture goes on as a king.
    #[inline(always)]
    pub const fn crowns_in_passing(self) -> bool {
        matches!(self, Self::Russian)
    }

    /// Whether captures with the same ends and the same victims are one move.
    #[inline(always)]
    pub const fn ignores_routes(self) -> bool {
        !matches!(self, Self::German | Self::English)
    }

    #[inline(always)]
    pub const fn has_sliding_kings(self) -> bool {
        !matches!(self, Self::English | Self::Italian)
    }

    #[inline(always)]
    pub const fn white_starts(self) -> bool {
        !matches!(self, Self::English | Self::Pool)
    }

    /// The plies that draw if only kings move, and capture nothing.
    #[inline(always)]
    pub const fn quiet_limit(self) -> u16 {
        match self {
            Self::Russian => 30,
            Self::Brazilian => 40,
            Self::International => 50,
            _ => 80,
        }
    }

    /// The files, and also the ranks.
    #[inline(always)]
    pub const fn size(self) -> u8 {
        if self.is_international() { 10 } else { 8 }
    }

    #[inline(always)]
    pub const fn squares(self) -> u64 {
        if self.is_international() { const { ranks(10, 0, 10) } } else { const { ranks(8, 0, 8) } }
    }

    /// Where a side's men stand at the start.
    pub const fn home(self, of_white: bool) -> u64 {
        let white = ranks(self.size(), 0, self.size() / 2 - 1);
        if of_white { white } else { self.turned(white) }
    }

    /// Where a side's men are crowned.
    #[inline(always)]
    pub const fn far_rank(self, of_white: bool) -> u64 {
        match (of_white, self.is_international()) {
            (true, true) => const { ranks(10, 9, 10) },
            (true, false) => const { ranks(8, 7, 8) },
            (false, _) => self.squares() & const { ranks(10, 0, 1) },
        }
    }

    /// The squares after half a turn of the board.
    #[inline(always)]
    pub const fn turned(self, squares: u64) -> u64 {
        squares.reverse_bits() >> self.squares().leading_zeros()
    }

    /// The Italian board is the mirror image of the others, with a light square at a1.
    pub const fn upright(self, square: Square) -> Square {
        if matches!(self, Self::Italian) {
            Square::new(7 - square.file, square.rank)
        } else {
            square
        }
    }

    /// The bit of a dark square.
    pub const fn bit(self, square: Square) -> u8 {
        bit_of(self.upright(square))
    }

    pub const fn square(self, bit: u8) -> Square {
        self.upright(square_of(bit))
    }

    /// A dark square's number. Number 1 is the first of the top rank.
    pub const fn number(self, Square { file, rank }: Square) -> u8 {
        (self.size() - 1 - rank) * (self.size() / 2) + file / 2 + 1
    }

    pub fn numbered(self, number: u8) -> Option<Square> {
        self.dark_squares().nth(usize::from(number).checked_sub(1)?)
    }

    /// In the order of their numbers.
    pub fn dark_squares(self) -> impl Iterator<Item = Square> {
        Square::all(self.size()).filter(move |&square| self.has(square))
    }

    pub const fn has(self, square: Square) -> bool {
        square.is_within(self.size()) && (self.upright(square).file ^ square.rank) & 1 == 0
    }
}
