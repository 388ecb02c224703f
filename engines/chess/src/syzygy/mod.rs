//! Syzygy endgame tables.

mod files;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use plywood_core::InputError;
use plywood_core::Position as _;
use plywood_core::text::quoted;
use pyrrhic_rs::{Color, DtzProbeValue, EngineAdapter, Piece, TableBases, WdlProbeResult};

use crate::rules::{Bitboard, Colour, Role, Square, attacks};
use crate::{Move, Position};

/// The value of a win that the tables promise: above any evaluation, and below any mate.
pub const TABLE_WIN: i32 = 20_000;

/// The probing crate keeps its tables in globals, so a process has one set of them.
static OPEN: Mutex<Weak<Tablebases>> = Mutex::new(Weak::new());

pub struct Tablebases {
    path: String,
    tables: TableBases<Attacks>,
    /// Distances may be probed by one thread at a time.
    distances: Mutex<()>,
}

impl Tablebases {
    /// The tables in some folders, with `:` between them.
    pub fn open(path: &str) -> Result<Arc<Self>, InputError> {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        match open.upgrade() {
            Some(tables) if tables.path == path => return Ok(tables),
            Some(tables) => {
                let cause = format!(
                    "the tables in {} are in use, and all engines of a run share one SyzygyPath",
                    quoted(&tables.path)
                );
                return Err(InputError::new(cause));
            }
            None => path.split(':').try_for_each(|folder| files::check(Path::new(folder)))?,
        }
        let unusable =
            |_| InputError::new(format!("{} holds no usable .rtbw tables", quoted(path)));
        let tables = TableBases::new(path).map_err(unusable)?;
        let opened = Arc::new(Self { path: path.to_owned(), tables, distances: Mutex::new(()) });
        *open = Arc::downgrade(&opened);
        Ok(opened)
    }

    fn may_cover(&self, position: &Position) -> bool {
        let board = position.board();
        board.occupied().len() <= self.tables.max_pieces() && board.castling.is_empty()
    }

    /// 1, 0 or -1 for the mover. The tables of results hold only right after a capture or a pawn's move.
    #[inline]
    pub fn result(&self, position: &Position) -> Option<i32> {
        if position.quiet_plies() > 0 || !self.may_cover(position) {
            return None;
        }
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, is_white) =
            parts(position);
        let probed = self.tables.probe_wdl(
            white, black, kings, queens, rooks, bishops, knights, pawns, passed, is_white,
        );
        probed.ok().map(sign)
    }

    /// Each move with its value: a win is better, and a loss worse, the sooner it makes progress.
    pub fn rank(&self, position: &Position) -> Option<Vec<(Move, i32)>> {
        if !self.may_cover(position) {
            return None;
        }
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, is_white) =
            parts(position);
        let (quiet, _turn) = (position.quiet_plies().min(100), self.distances.lock());
        let probed = self
            .tables
            .probe_root(
                white, black, kings, queens, rooks, bishops, knights, pawns, quiet, passed,
                is_white,
            )
            .ok()?;
        let value = |&mv: &Move| {
            let promotion = mv.promotion().map_or(Piece::Pawn as usize, Role::index);
            let found = probed.moves[..probed.num_moves].iter().find_map(|probe| match probe {
                DtzProbeValue::DtzResult(found) => {
                    let squares = [found.from_square, found.to_square].map(Square::new);
                    (squares == [mv.from(), mv.to()] && found.promotion as usize == promotion)
                        .then_some(found)
                }
                _ => None,
            })?;
            Some((mv, sign(found.wdl) * (TABLE_WIN - i32::from(found.dtz))))
        };
        position.moves().iter().map(value).collect()
    }
}

/// A win that takes too long for the fifty-move rule is a draw.
fn sign(result: WdlProbeResult) -> i32 {
    i32::from(result == WdlProbeResult::Win) - i32::from(result == WdlProbeResult::Loss)
}

fn parts(position: &Position) -> ([u64; 8], u32, bool) {
    let board = position.board();
    let [white, black] = Colour::BOTH.map(|colour| board.side(colour).0);
    let [king, queen, rook, bishop, knight, pawn] =
        [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn]
            .map(|role| board.role(role).0);
    let passed = board.en_passant.map_or(0, |square| square.index() as u32);
    ([white, black, king, queen, rook, bishop, knight, pawn], passed, board.mover == Colour::White)
}

#[derive(Clone)]
struct Attacks;

impl EngineAdapter for Attacks {
    fn pawn_attacks(colour: Color, square: u64) -> u64 {
        let colour = if colour == Color::White { Colour::White } else { Colour::Black };
        attacks::pawn(colour, Square::new(square as u8)).0
    }

    fn knight_attacks(square: u64) -> u64 {
        attacks::knight(Square::new(square as u8)).0
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        attacks::bishop(Square::new(square as u8), Bitboard(occupied)).0
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        attacks::rook(Square::new(square as u8), Bitboard(occupied)).0
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(square, occupied) | Self::rook_attacks(square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        attacks::king(Square::new(square as u8)).0
    }
}
