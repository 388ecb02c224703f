//! A whole position: the board with its keys, counters and a piece for each square.

use plywood_core::simd::Level;
use plywood_core::{Counts, Outcome, Seat, Turn, dispatch};

use super::board::KingSafety;
use super::endings::FIFTY_MOVES;
use super::{
    Bitboard, Board, Colour, Move, MoveKind, MoveList, Piece, Role, Square, Stage, attacks, keys,
    perft,
};

/// A position that can be played: each side has one king, and only the mover can be in check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    squares: [Option<Piece>; 64],
    safety: KingSafety,
    key: u64,
    /// The keys of the pawns, of White's other pieces and of Black's.
    part_keys: [u64; 3],
    quiet_plies: u32,
    move_number: u32,
    chess960: bool,
}

impl Position {
    /// The position of a board that has passed the checks of a FEN.
    pub(crate) fn new(board: Board, quiet_plies: u32, move_number: u32, chess960: bool) -> Self {
        let safety = board.king_safety(board.mover);
        let mut position = Self {
            board,
            squares: [None; 64],
            safety,
            key: 0,
            part_keys: [0; 3],
            quiet_plies,
            move_number,
            chess960,
        };
        for square in board.occupied() {
            if let Some(piece) = board.piece_at(square) {
                position.put(piece, square);
            }
        }
        position.finish_move();
        position
    }

    /// Whether castling is written as in Chess960, with the king taking its rook.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.safety.checkers.any()
    }

    /// The position after a null move, which counts as a quiet ply; none if the mover is in check.
    pub fn after_null_move(&self) -> Option<Self> {
        (!self.in_check()).then(|| {
            let mut next = self.clone();
            next.pass();
            Self { quiet_plies: self.quiet_plies.saturating_add(1), ..next }
        })
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline(always)]
    pub fn mover(&self) -> Colour {
        self.board.mover
    }

    #[inline(always)]
    pub(crate) fn safety(&self) -> KingSafety {
        self.safety
    }

    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn part_keys(&self) -> [u64; 3] {
        self.part_keys
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The number of the move, which goes up after Black's.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Every piece with its square, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub(crate) fn moved_piece(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::WhitePawn)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::EnPassant => Some(Role::Pawn),
            MoveKind::Castle => None,
            _ => self.piece_at(mv.to()).map(Piece::role),
        }
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.piece_at(mv.to()).is_some() } else { mv.kind() != MoveKind::Castle }
    }

    /// Whether the moved piece itself attacks the king after a plain legal move.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        let (us, occupied) = (self.mover(), self.board.occupied() ^ mv.from().bit());
        attacks::of(us, self.moved_piece(mv).role(), mv.to(), occupied)
            .contains(self.board.king(!us))
    }

    #[inline(always)]
    pub(crate) fn generate(&self, stage: Stage, out: &mut MoveList) {
        self.board.generate(self.mover(), self.safety, stage, out);
    }

    /// Whether any 16 bits, such as those from the hash table, are a legal move here.
    #[inline(always)]
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let (board, us, from, to) = (&self.board, self.mover(), mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.colour() == us) else {
            return false;
        };
        if !mv.is_plain() {
            return plywood_core::Position::moves(self).contains(&mv);
        }
        let reach = match piece.role() {
            Role::Pawn => self.pawn_reach(from) & !Bitboard::BACK_RANKS,
            role => attacks::of(us, role, from, board.occupied()) & !board.side(us),
        };
        if piece.role() == Role::King {
            return reach.contains(to)
                && (board.attackers(to, board.occupied() ^ from.bit()) & board.side(!us))
                    .is_empty();
        }
        (reach & board.evasions(us, self.safety)).contains(to)
            && (!self.safety.pinned.contains(from)
                || attacks::ray_through(board.king(us), from).contains(to))
    }

    /// Where the mover's pawn could go, if checks, pins and en passant did not matter.
    #[inline(always)]
    pub(crate) fn pawn_reach(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.mover(), !self.board.occupied());
        let push = from.bit().shift(us.forward()) & empty;
        let double = (push & Bitboard::relative_rank(us, 2)).shift(us.forward()) & empty;
        push | double | attacks::pawn(us, from) & self.board.side(!us)
    }

    /// The key after a legal move that is plain and changes no right, as nearly all are.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let ([pawns, white, black], piece) = (self.part_keys, self.moved_piece(mv));
        let victim = self.piece_at(mv.to()).map_or(0, |victim| keys::piece(victim, mv.to()));
        let moved = keys::piece(piece, mv.from()) ^ keys::piece(piece, mv.to());
        pawns
            ^ white
            ^ black
            ^ moved
            ^ victim
            ^ keys::rights(self.board.castling, None, !self.mover())
    }

    /// Makes a legal move. The search inlines this, to compile it for its instruction set.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        let (us, piece, from, to) = (self.mover(), self.moved_piece(mv), mv.from(), mv.to());
        let standing = self.piece_at(to);
        let victim = standing.filter(|standing| standing.colour() != us);
        self.take(piece, from);
        if let Some(standing) = standing {
            self.take(standing, to);
        }
        match mv.kind() {
            MoveKind::Plain => self.put(piece, to),
            MoveKind::Promotion(role) => self.put(Piece::new(us, role), to),
            MoveKind::EnPassant => {
                self.take(Piece::new(!us, Role::Pawn), mv.en_passant_victim());
                self.put(piece, to);
            }
            MoveKind::Castle => {
                let (king_to, rook_to) = mv.castling_targets();
                self.put(piece, king_to);
                self.put(Piece::new(us, Role::Rook), rook_to);
            }
        }
        self.board.play(us, mv, piece.role(), victim.map(Piece::role));
        let irreversible = piece.role() == Role::Pawn || victim.is_some();
        self.quiet_plies = if irreversible { 0 } else { self.quiet_plies.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(us as u32);
        self.finish_move();
    }

    /// Hands the turn over, as a null move does. The mover must not be in check.
    ///
    /// It restarts the count of quiet plies, so that no repetition is seen across it.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.move_number = self.move_number.saturating_add(self.mover() as u32);
        self.board.mover = !self.mover();
        self.board.en_passant = None;
        self.quiet_plies = 0;
        self.finish_move();
    }

    #[inline(always)]
    fn finish_move(&mut self) {
        let [pawns, white, black] = self.part_keys;
        self.key = pawns
            ^ white
            ^ black
            ^ keys::rights(self.board.castling, self.board.en_passant, self.mover());
        self.safety = self.board.king_safety(self.mover());
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.toggle_key(piece, square);
    }

    #[inline(always)]
    fn take(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = None;
        self.toggle_key(piece, square);
    }

    #[inline(always)]
    fn toggle_key(&mut self, piece: Piece, square: Square) {
        let part = if piece.role() == Role::Pawn { 0 } else { 1 + piece.colour().index() };
        self.part_keys[part] ^= keys::piece(piece, square);
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = MoveList;

    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.mover() as u8))
    }

    fn legal_moves(&self, out: &mut MoveList) {
        self.generate(Stage::All, out);
    }

    fn play(&mut self, mv: Move) {
        self.make(mv);
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        self.ending(earlier)
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        Counts::of_quiet_plies(self.quiet_plies, FIFTY_MOVES)
    }

    fn count_moves(&self) -> usize {
        self.board.count_moves(self.mover(), self.safety) as usize
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ => dispatch!(Level::current(), isa => perft::count_leaves(isa, &self.board, depth)),
        }
    }
}
