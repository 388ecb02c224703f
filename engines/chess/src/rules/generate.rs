//! Legal moves, handed over as whole sets of targets, so that counting them is a popcount.

use super::board::KingSafety;
use super::{Bitboard, Board, Colour, Move, MoveKind, MoveList, Role, Square, attacks};

/// Which moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    All,
    /// Captures and promotions.
    Noisy,
    Quiet,
}

/// Takes the moves that [`Board::generate`] finds.
pub(crate) trait Sink {
    fn push(&mut self, role: Role, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(role, Move::new(from, to, MoveKind::Plain));
        }
    }

    /// Pawns that reach `targets` by `step`.
    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.push(Role::Pawn, Move::new(to.offset(-step), to, MoveKind::Plain));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                self.push(Role::Pawn, Move::new(to.offset(-step), to, MoveKind::Promotion(role)));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn push(&mut self, _: Role, mv: Move) {
        MoveList::push(self, mv);
    }
}

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn push(&mut self, _: Role, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += 4 * targets.len();
    }
}

impl Board {
    #[inline(always)]
    pub fn count_moves(&self, us: Colour, safety: KingSafety) -> u32 {
        let mut counter = Counter(0);
        self.generate(us, safety, Stage::All, &mut counter);
        counter.0
    }

    /// Hands the legal moves to `sink`. `us` is the mover; a constant there specialises the code.
    #[inline(always)]
    pub fn generate(&self, us: Colour, safety: KingSafety, stage: Stage, sink: &mut impl Sink) {
        let wanted = match stage {
            Stage::All => !self.side(us),
            Stage::Noisy => self.side(!us),
            Stage::Quiet => !self.occupied(),
        };
        let evasions = self.evasions(us, safety);
        self.pawn_moves(us, safety.pinned, evasions, stage, sink);
        self.piece_moves(us, safety.pinned, evasions & wanted, sink);
        self.king_moves(us, safety, wanted, stage, sink);
    }

    /// Where a piece other than the king may go, as far as checks are concerned.
    #[inline(always)]
    pub fn evasions(&self, us: Colour, safety: KingSafety) -> Bitboard {
        match safety.checkers {
            Bitboard::EMPTY => Bitboard::ALL,
            checkers if checkers.has_several() => Bitboard::EMPTY,
            checker => checker | attacks::between(self.king(us), checker.first()),
        }
    }

    #[inline(always)]
    fn pawn_moves(
        &self,
        us: Colour,
        pinned: Bitboard,
        evasions: Bitboard,
        stage: Stage,
        sink: &mut impl Sink,
    ) {
        let (pawns, king, forward) = (self.pieces(us, Role::Pawn), self.king(us), us.forward());
        let free_along = |line: Bitboard| pawns & (!pinned | line);
        let (empty, victims) = (!self.occupied(), self.side(!us) & evasions);
        let pushes = free_along(Bitboard::file(king.file())).shift(forward) & empty;
        let west =
            attacks::pawns_west(us, free_along(attacks::eastward_diagonal(!us, king))) & victims;
        let east =
            attacks::pawns_east(us, free_along(attacks::eastward_diagonal(us, king))) & victims;
        let last_rank = Bitboard::relative_rank(us, 7);
        if stage != Stage::Quiet {
            if ((pushes | west | east) & last_rank).any() {
                sink.promotions(forward, pushes & evasions & last_rank);
                sink.promotions(forward - 1, west & last_rank);
                sink.promotions(forward + 1, east & last_rank);
            }
            sink.pawn_moves(forward - 1, west & !last_rank);
            sink.pawn_moves(forward + 1, east & !last_rank);
            if let Some(passed) = self.en_passant {
                for from in self.en_passant_capturers(passed) {
                    sink.push(Role::Pawn, Move::new(from, passed, MoveKind::EnPassant));
                }
            }
        }
        if stage != Stage::Noisy {
            let doubles = (pushes & Bitboard::relative_rank(us, 2)).shift(forward) & empty;
            sink.pawn_moves(forward, pushes & evasions & !last_rank);
            sink.pawn_moves(2 * forward, doubles & evasions);
        }
    }

    #[inline(always)]
    fn piece_moves(&self, us: Colour, pinned: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let (occupied, free) = (self.occupied(), self.side(us) & !pinned);
        for from in free & self.role(Role::Knight) {
            sink.piece_moves(Role::Knight, from, attacks::knight(from) & targets);
        }
        let or_queen =
            |role, from| if self.role(Role::Queen).contains(from) { Role::Queen } else { role };
        for from in free & self.diagonal_sliders() {
            sink.piece_moves(
                or_queen(Role::Bishop, from),
                from,
                attacks::bishop(from, occupied) & targets,
            );
        }
        for from in free & self.straight_sliders() {
            sink.piece_moves(
                or_queen(Role::Rook, from),
                from,
                attacks::rook(from, occupied) & targets,
            );
        }
        if pinned.any() {
            let king = self.king(us);
            for from in pinned & self.snipers(us, king) {
                let role =
                    if self.role(Role::Rook).contains(from) { Role::Rook } else { Role::Bishop };
                let reach = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
                sink.piece_moves(
                    or_queen(role, from),
                    from,
                    reach & attacks::ray_through(king, from) & targets,
                );
            }
        }
    }

    #[inline(always)]
    fn king_moves(
        &self,
        us: Colour,
        safety: KingSafety,
        wanted: Bitboard,
        stage: Stage,
        sink: &mut impl Sink,
    ) {
        let king = self.king(us);
        let steps = attacks::king(king) & wanted;
        let may_castle = stage != Stage::Noisy && safety.checkers.is_empty();
        // In Chess960 a pinned rook shields the king's rank, and castling would lift that shield.
        let rooks =
            if may_castle { self.castling_rooks(us) & !safety.pinned } else { Bitboard::EMPTY };
        if (steps | rooks & attacks::king(king)).is_empty() {
            return;
        }
        let attacked = self.attacked_by(!us);
        sink.piece_moves(Role::King, king, steps & !attacked);
        for rook in rooks {
            let castle = Move::new(king, rook, MoveKind::Castle);
            if self.castling_walk(castle).is_some_and(|walk| (walk & attacked).is_empty()) {
                sink.push(Role::King, castle);
            }
        }
    }
}
