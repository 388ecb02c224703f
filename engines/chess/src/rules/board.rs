//! The least that decides which moves are legal.

use super::{Bitboard, Colour, Move, MoveKind, Piece, Role, Square, attacks};

/// The pieces and the rights. Perft copies only this; a [`Position`](super::Position) adds what
/// search and notation need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    roles: [Bitboard; 6],
    sides: [Bitboard; 2],
    /// The rooks that may still castle.
    pub castling: Bitboard,
    /// The square that a pawn has just passed, only if it can legally be taken there.
    pub en_passant: Option<Square>,
    pub mover: Colour,
}

/// What threatens the mover's king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KingSafety {
    pub checkers: Bitboard,
    /// The mover's pieces that alone shield the king from a slider.
    pub pinned: Bitboard,
}

impl Board {
    pub const EMPTY: Self = Self {
        roles: [Bitboard::EMPTY; 6],
        sides: [Bitboard::EMPTY; 2],
        castling: Bitboard::EMPTY,
        en_passant: None,
        mover: Colour::White,
    };

    /// A plain copy is two overlapping vectors, and reading a field back from those stalls.
    #[inline(always)]
    pub fn copy_by_fields(&self) -> Self {
        let Self { roles, sides: [white, black], castling, en_passant, mover } = *self;
        Self { roles, sides: [white, black], castling, en_passant, mover }
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    #[inline(always)]
    pub fn side(&self, colour: Colour) -> Bitboard {
        self.sides[colour.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, colour: Colour, role: Role) -> Bitboard {
        self.side(colour) & self.role(role)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Square {
        self.pieces(colour, Role::King).first()
    }

    /// Bishops and queens of both colours.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// Rooks and queens of both colours.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let role = Role::ALL.into_iter().find(|&role| self.role(role).contains(square))?;
        let colour =
            if self.side(Colour::White).contains(square) { Colour::White } else { Colour::Black };
        Some(Piece::new(colour, role))
    }

    /// Puts a piece on empty squares, or takes it off its own.
    #[inline(always)]
    pub fn toggle(&mut self, colour: Colour, role: Role, squares: Bitboard) {
        self.roles[role.index()] ^= squares;
        self.sides[colour.index()] ^= squares;
    }

    /// The sliders of both colours that attack `square` if `occupied` are the blockers.
    #[inline(always)]
    pub fn sliders_attacking(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// The pieces of both colours that attack `square` if `occupied` are the blockers.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Colour::White, square) & self.pieces(Colour::Black, Role::Pawn)
            | attacks::pawn(Colour::Black, square) & self.pieces(Colour::White, Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | self.sliders_attacking(square, occupied)
    }

    /// All that `colour` attacks, seeing through the other king, which cannot hide behind itself.
    #[inline(always)]
    pub fn attacked_by(&self, colour: Colour) -> Bitboard {
        let occupied = self.occupied() ^ self.pieces(!colour, Role::King);
        let mut attacked = attacks::pawns(colour, self.pieces(colour, Role::Pawn))
            | attacks::king(self.king(colour));
        for from in self.pieces(colour, Role::Knight) {
            attacked |= attacks::knight(from);
        }
        for from in self.side(colour) & self.diagonal_sliders() {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in self.side(colour) & self.straight_sliders() {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }

    /// For each role from the knight to the queen, the squares that `colour` attacks with a piece of less worth.
    #[inline(always)]
    pub fn attacked_by_lesser(&self, colour: Colour) -> [Bitboard; 6] {
        let by_pawns = attacks::pawns(colour, self.pieces(colour, Role::Pawn));
        let mut by_minors = by_pawns;
        for from in self.pieces(colour, Role::Knight) {
            by_minors |= attacks::knight(from);
        }
        for from in self.pieces(colour, Role::Bishop) {
            by_minors |= attacks::bishop(from, self.occupied());
        }
        let mut by_rooks = by_minors;
        for from in self.pieces(colour, Role::Rook) {
            by_rooks |= attacks::rook(from, self.occupied());
        }
        [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
    }

    /// The sliders of `colour` that would attack `square` on an empty board.
    #[inline(always)]
    pub fn snipers(&self, colour: Colour, square: Square) -> Bitboard {
        let aligned = attacks::diagonal_rays(square) & self.diagonal_sliders()
            | attacks::straight_rays(square) & self.straight_sliders();
        aligned & self.side(colour)
    }

    #[inline(always)]
    pub fn king_safety(&self, us: Colour) -> KingSafety {
        let king = self.king(us);
        let leapers = attacks::pawn(us, king) & self.role(Role::Pawn)
            | attacks::knight(king) & self.role(Role::Knight);
        let mut safety = KingSafety { checkers: leapers & self.side(!us), pinned: Bitboard::EMPTY };
        for sniper in self.snipers(!us, king) {
            let blockers = attacks::between(king, sniper) & self.occupied();
            if blockers.is_empty() {
                safety.checkers |= sniper.bit();
            } else if !blockers.has_several() {
                safety.pinned |= blockers & self.side(us);
            }
        }
        safety
    }

    /// For each role, the squares from which a piece of the mover's would give check.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 6] {
        let (king, occupied) = (self.king(!self.mover), self.occupied());
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        [
            attacks::pawn(!self.mover, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ]
    }

    /// The mover's pawns that can legally capture on `passed`, which an enemy pawn has just passed.
    #[inline(always)]
    pub fn en_passant_capturers(&self, passed: Square) -> Bitboard {
        let us = self.mover;
        let mut capturers = attacks::pawn(!us, passed) & self.pieces(us, Role::Pawn);
        for from in capturers {
            // Two pawns leave one rank at once, which no pin describes, so try the capture out.
            let victim = passed.offset(-us.forward()).bit();
            let occupied = self.occupied() ^ from.bit() ^ victim ^ passed.bit();
            if (self.attackers(self.king(us), occupied) & self.side(!us) & !victim).any() {
                capturers ^= from.bit();
            }
        }
        capturers
    }

    /// Makes a legal move of a `role`, onto a square where `victim` stands.
    #[inline(always)]
    pub fn play(&mut self, us: Colour, mv: Move, role: Role, victim: Option<Role>) {
        let (from, to) = (mv.from(), mv.to());
        self.toggle(us, role, from.bit() | to.bit());
        if let Some(victim) = victim {
            self.toggle(!us, victim, to.bit());
        }
        if !mv.is_plain() {
            self.finish_special(us, mv);
        }
        let forfeited =
            if role == Role::King { Bitboard::relative_rank(us, 0) } else { from.bit() };
        self.castling &= !(forfeited | to.bit());
        self.mover = !us;
        self.en_passant = None;
        let passed = from.offset(us.forward());
        let double_step = (role == Role::Pawn) & (from.index() ^ to.index() == 16);
        if double_step & (attacks::pawn(us, passed) & self.pieces(!us, Role::Pawn)).any() {
            self.en_passant = self.en_passant_capturers(passed).any().then_some(passed);
        }
    }

    /// Does what is left once the moving piece stands on the move's second square.
    #[inline(always)]
    fn finish_special(&mut self, us: Colour, mv: Move) {
        let to = mv.to().bit();
        match mv.kind() {
            MoveKind::Plain => {}
            MoveKind::EnPassant => self.toggle(!us, Role::Pawn, mv.en_passant_victim().bit()),
            MoveKind::Castle => {
                let (king_to, rook_to) = mv.castling_targets();
                self.toggle(us, Role::King, to ^ king_to.bit());
                self.toggle(us, Role::Rook, to ^ rook_to.bit());
            }
            MoveKind::Promotion(role) => {
                self.toggle(us, Role::Pawn, to);
                self.toggle(us, role, to);
            }
        }
    }
}
