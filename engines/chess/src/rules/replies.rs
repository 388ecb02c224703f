//! Counts the replies to many plain moves at once.
//!
//! It slides whole sets of pieces by shifts, and has no branch and no table, so the compiler puts
//! one move in each lane of a vector. In one direction no two pieces reach the same square, so the
//! size of each set is a number of moves.

use super::{Bitboard, Board, Colour, Move, MoveKind, Role, attacks};

const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;

/// For the files, the ranks and both kinds of diagonals: the step up the board, and the squares on
/// which a step up and a step down can land.
const AXES: [(u32, u64, u64); 4] =
    [(8, u64::MAX, u64::MAX), (1, NOT_A, NOT_H), (9, NOT_A, NOT_H), (7, NOT_H, NOT_A)];

/// What the moves from one position share: the pieces of the side that attacks by making them, and
/// those of the side that replies.
pub struct Replies {
    attacker: Army,
    defender: Army,
    /// The lines through the defending king, in the order of [`AXES`]: above it, and below it.
    lines: [[u64; 2]; 4],
    king_steps: u64,
    /// Where a pawn and a knight would give check.
    checks: [u64; 2],
    /// The defending knights, each with its reach.
    knights: [[u64; 2]; 2],
    castlings: [Castling; 2],
}

#[derive(Clone, Copy)]
struct Army {
    all: u64,
    pawns: u64,
    knights: u64,
    /// Those that slide straight, and those that slide diagonally.
    sliders: [u64; 2],
    king: u64,
}

#[derive(Clone, Copy, Default)]
struct Castling {
    rook: u64,
    /// The squares that must be empty, and those that must not be attacked.
    way: u64,
    walk: u64,
}

/// What the attacker does to the defending king.
struct Pressure {
    attacked: u64,
    pinned: u64,
    /// Where a piece other than the king may go.
    evasions: u64,
}

impl Army {
    #[inline(always)]
    fn of(board: &Board, colour: Colour) -> Self {
        let all = board.side(colour).0;
        let [pawns, knights, king] =
            [Role::Pawn, Role::Knight, Role::King].map(|role| board.role(role).0 & all);
        let sliders = [board.straight_sliders().0 & all, board.diagonal_sliders().0 & all];
        Self { all, pawns, knights, sliders, king }
    }

    #[inline(always)]
    fn after(&self, squares: u64) -> Self {
        let moved = |set: u64| set ^ if set & squares == 0 { 0 } else { squares };
        Self {
            all: self.all ^ squares,
            pawns: moved(self.pawns),
            knights: moved(self.knights),
            sliders: [moved(self.sliders[0]), moved(self.sliders[1])],
            king: moved(self.king),
        }
    }
}

impl Replies {
    /// For the moves of `us`. None if the other side has more than two knights.
    #[inline(always)]
    pub fn to_moves_of(board: &Board, us: Colour) -> Option<Self> {
        let king = board.king(!us);
        let (mut knights, mut castlings) = ([[0; 2]; 2], [Castling::default(); 2]);
        for (index, from) in board.pieces(!us, Role::Knight).into_iter().enumerate() {
            *knights.get_mut(index)? = [from.bit().0, attacks::knight(from).0];
        }
        for (castling, rook) in castlings.iter_mut().zip(board.castling_rooks(!us)) {
            let (king_to, rook_to) = Move::new(king, rook, MoveKind::Castle).castling_targets();
            let walk = attacks::between(king, king_to) | king_to.bit() | king.bit();
            let way =
                (walk | rook_to.bit() | attacks::between(king, rook)) & !(king.bit() | rook.bit());
            *castling = Castling { rook: rook.bit().0, way: way.0, walk: walk.0 };
        }
        let [rising, falling] = Colour::BOTH.map(|colour| attacks::eastward_diagonal(colour, king));
        let below = king.bit().0 - 1;
        let halves = |line: Bitboard| [line.0 & !below & !king.bit().0, line.0 & below];
        let (file, rank) = (Bitboard::file(king.file()), Bitboard::rank(king.rank()));
        Some(Self {
            attacker: Army::of(board, us),
            defender: Army::of(board, !us),
            lines: [halves(file), halves(rank), halves(rising), halves(falling)],
            king_steps: attacks::king(king).0,
            checks: [attacks::pawn(!us, king).0, attacks::knight(king).0],
            knights,
            castlings,
        })
    }

    /// The replies to the plain move between two `squares`, but for those en passant. No squares give 0.
    #[inline(always)]
    pub fn count(&self, us: Colour, squares: u64) -> u64 {
        let (attacker, own) = (self.attacker.after(squares), self.defender.all & !squares);
        let empty = !(attacker.all | own);
        let Pressure { attacked, pinned, evasions } = self.pressure(us, &attacker, own, empty);
        let (free, targets) = (own & !pinned, evasions & !own);
        let free_along = |axis: usize| free | own & (self.lines[axis][0] | self.lines[axis][1]);

        let mut count = size(self.king_steps & !own & !attacked);
        for (axis, &step) in AXES.iter().enumerate() {
            let [up, down] = slide(self.defender.sliders[axis / 2] & free_along(axis), empty, step);
            count += size(up & targets) + size(down & targets);
        }
        for [from, reach] in self.knights {
            count += size(if from & free == 0 { 0 } else { reach & targets });
        }
        for Castling { rook, way, walk } in self.castlings {
            count += u64::from((rook & free != 0) & (way & !empty | walk & attacked == 0));
        }
        let advance = |axis: usize, pawns: u64| forward(!us, pawns, AXES[axis]);
        let pawns = |axis: usize| advance(axis, self.defender.pawns & free_along(axis));
        let pushes = pawns(0) & empty;
        let doubles = advance(0, pushes & Bitboard::relative_rank(!us, 2).0) & empty;
        let victims = attacker.all & evasions;
        let arrivals = [(pushes | doubles) & evasions, pawns(2) & victims, pawns(3) & victims];
        let mut promotions = 0;
        for arrival in arrivals {
            count += size(arrival);
            promotions = u64::rotate_left(promotions, 8) | arrival & Bitboard::BACK_RANKS.0;
        }
        if squares == 0 { 0 } else { count + 3 * size(promotions) }
    }

    #[inline(always)]
    fn pressure(&self, us: Colour, attacker: &Army, own: u64, empty: u64) -> Pressure {
        let mut attacked = leaps(us, attacker);
        let mut checkers = self.checks[0] & attacker.pawns | self.checks[1] & attacker.knights;
        // The squares that both the king and a slider see along one line.
        let mut met = 0;
        for (axis, &step) in AXES.iter().enumerate() {
            let (sliders, [above, below]) = (attacker.sliders[axis / 2], self.lines[axis]);
            let [up, down] = slide(sliders, empty | self.defender.king, step);
            let blockers = above & !empty;
            let seen_above = above & (blockers ^ blockers.wrapping_sub(1));
            let mut hidden = (below & !empty) >> step.0;
            for steps in [1, 2, 4] {
                hidden |= hidden >> (steps * step.0);
            }
            let seen_below = below & !hidden;
            attacked |= up | down;
            checkers |= (seen_above | seen_below) & sliders;
            met |= seen_above & down | seen_below & up;
        }
        let evasions = match checkers {
            0 => u64::MAX,
            _ if checkers & checkers.wrapping_sub(1) == 0 => checkers | met & empty,
            _ => 0,
        };
        Pressure { attacked, pinned: met & own, evasions }
    }
}

#[inline(always)]
fn size(set: u64) -> u64 {
    set.count_ones().into()
}

/// All that sliders attack up and down an axis, in steps that double (a Kogge-Stone fill).
#[inline(always)]
fn slide(sliders: u64, empty: u64, (step, up_lands, down_lands): (u32, u64, u64)) -> [u64; 2] {
    let ([mut up, mut down], [mut open_up, mut open_down]) =
        ([sliders; 2], [empty & up_lands, empty & down_lands]);
    for shift in [step, 2 * step, 4 * step] {
        up |= open_up & up << shift;
        down |= open_down & down >> shift;
        open_up &= open_up << shift;
        open_down &= open_down >> shift;
    }
    [up << step & up_lands, down >> step & down_lands]
}

#[inline(always)]
fn forward(colour: Colour, set: u64, (step, up_lands, down_lands): (u32, u64, u64)) -> u64 {
    if colour == Colour::White { set << step & up_lands } else { set >> step & down_lands }
}

/// All that an army's pawns, knights and king attack.
#[inline(always)]
fn leaps(colour: Colour, &Army { pawns, knights, king, .. }: &Army) -> u64 {
    let sideways = |set: u64| [set << 1 & NOT_A, set >> 1 & NOT_H];
    let ([east, west], [king_east, king_west]) = (sideways(knights), sideways(king));
    let (near, far) = (east | west, sideways(east)[0] | sideways(west)[1]);
    let beside = king_east | king_west;
    let a_rank_off = far | beside | king;
    let by_pawns = forward(colour, pawns, AXES[2]) | forward(colour, pawns, AXES[3]);
    by_pawns | beside | near << 16 | near >> 16 | a_rank_off << 8 | a_rank_off >> 8
}

#[cfg(test)]
mod tests {
    use plywood_core::random::{generator, random_move};
    use plywood_core::simd::Level;
    use plywood_core::{Game, Notation, Position as _, dispatch};

    use crate::Chess;
    use crate::rules::perft::count_leaves;

    #[test]
    fn every_level_counts_as_making_each_move_does() {
        let crowded = [
            "nnn1k2r/PPP5/8/8/8/8/6pp/R3K1NN w Ah -",
            "qr1k2r1/2ppp3/8/1P3P2/1p3p2/8/2PPP3/QR1K2R1 w GBgb -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        ];
        for seed in 0..600 {
            let mut rng = generator(seed, 0);
            let start = match crowded.get(seed as usize % 6) {
                Some(fen) => Chess::CHESS960.read_position(fen, &mut Vec::new()).unwrap(),
                None => Chess::CHESS960.random_start(&mut rng),
            };
            let game = std::iter::successors(Some(start), |last| {
                Some(last.after(random_move(last, &mut rng)?))
            });
            for position in game.take(100) {
                let expected: usize =
                    position.moves().iter().map(|&mv| position.after(mv).count_moves()).sum();
                for level in Level::available() {
                    let found = dispatch!(level, isa => count_leaves(isa, position.board(), 2));
                    assert_eq!(found, expected as u64, "{level:?}: {}", position.write_position());
                }
            }
        }
    }
}
