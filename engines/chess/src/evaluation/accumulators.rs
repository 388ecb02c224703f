//! The network's hidden sums along a line of play.

use std::sync::Arc;

use arrayvec::ArrayVec;
use plywood_core::simd::Isa;
use plywood_nn::Row;
use plywood_nn::kernels::{update, update_in_place};
use plywood_search::value::MAX_PLY;

use super::pawn_pairs::{Pawn, Pawns};
use super::{CENTIPAWNS_PER_OUTPUT, Network, SHAPE, View, WIDTH, output_bucket};
use crate::rules::{Board, Colour, Move, MoveKind, Piece, Position, Role, Square};

type Placed = (Piece, Square);

/// What a move does to the pieces.
#[derive(Clone, Copy)]
struct Change {
    lifted: Placed,
    set_down: Placed,
    /// A victim, or the rook of castling.
    also_lifted: Option<Placed>,
    also_set_down: Option<Placed>,
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let (us, piece, to) = (position.mover(), position.moved_piece(mv), mv.to());
        let also_lifted = position.piece_at(to).map(|standing| (standing, to));
        let plain = Self {
            lifted: (piece, mv.from()),
            set_down: (piece, to),
            also_lifted,
            also_set_down: None,
        };
        match mv.kind() {
            MoveKind::Plain => plain,
            MoveKind::Promotion(role) => Self { set_down: (Piece::new(us, role), to), ..plain },
            MoveKind::EnPassant => Self {
                also_lifted: Some((Piece::new(!us, Role::Pawn), mv.en_passant_victim())),
                ..plain
            },
            MoveKind::Castle => {
                let (king_to, rook_to) = mv.castling_targets();
                Self {
                    set_down: (piece, king_to),
                    also_set_down: Some((Piece::new(us, Role::Rook), rook_to)),
                    ..plain
                }
            }
        }
    }
}

#[derive(Clone)]
struct Frame {
    sums: [Row<WIDTH>; 2],
    views: [View; 2],
}

/// The rows that are to be added to one view's sums, and taken off them.
struct Rows<'a> {
    network: &'a Network,
    view: View,
    /// The removed ones, and the added ones.
    lists: [ArrayVec<&'a Row<WIDTH>, MOST_ROWS>; 2],
}

/// More than a move can change, even on a board that is full of pawns.
const MOST_ROWS: usize = 64;

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(network: &'a Network, view: View) -> Self {
        Self { network, view, lists: Default::default() }
    }

    #[inline(always)]
    fn of_piece(&self, (piece, square): Placed) -> &'a Row<WIDTH> {
        self.network.input(self.view.bucket() * SHAPE.inputs + self.view.piece(piece, square))
    }

    #[inline(always)]
    fn of_pair(&self, pair: [Pawn; 2]) -> &'a Row<WIDTH> {
        self.network.input(SHAPE.first_shared() + self.view.pair(pair))
    }

    /// Takes any number of rows, since it empties a full list into `sums`.
    #[inline(always)]
    fn note(&mut self, isa: impl Isa, sums: &mut Row<WIDTH>, row: &'a Row<WIDTH>, is_new: bool) {
        self.lists[usize::from(is_new)].push(row);
        if self.lists[usize::from(is_new)].is_full() {
            isa.run(
                #[inline(always)]
                || self.empty_into(isa, sums),
            );
        }
    }

    #[inline(always)]
    fn empty_into(&mut self, isa: impl Isa, sums: &mut Row<WIDTH>) {
        update_in_place(isa, sums, &self.lists[1], &self.lists[0]);
        self.lists.iter_mut().for_each(ArrayVec::clear);
    }
}

/// A stack with a frame for each move of the current line.
pub(crate) struct Accumulators {
    network: Arc<Network>,
    frames: Vec<Frame>,
    top: usize,
    /// For each view, the last board that was summed anew in it. The next is likely to be similar.
    last_in_view: Vec<(Board, Row<WIDTH>)>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let views = Colour::BOTH.map(|colour| View::new(colour, Square::new(0)));
        Self {
            frames: vec![Frame { sums: [Row::ZERO; 2], views }; MAX_PLY + 2],
            top: 0,
            last_in_view: vec![(Board::EMPTY, *network.bias()); View::COUNT],
            network,
        }
    }

    /// Makes `root` the bottom of the stack.
    #[inline(always)]
    pub fn begin(&mut self, isa: impl Isa, root: &Position) {
        self.top = 0;
        for colour in Colour::BOTH {
            self.sum_anew(isa, colour, root.board());
        }
    }

    /// Follows a move from `position`, which is the top of the stack, to `next`.
    ///
    /// Doing this at once, and not only when a value is wanted, costs next to nothing: the search
    /// would otherwise spend the time waiting for the hash table's memory.
    #[inline(always)]
    pub fn push(&mut self, isa: impl Isa, position: &Position, mv: Move, next: &Position) {
        let Change { lifted, set_down, also_lifted, also_set_down } = Change::of(position, mv);
        let (before, after) = (Pawns::of(position.board()), Pawns::of(next.board()));
        self.top += 1;
        let mut pairs: [ArrayVec<[Pawn; 2], MOST_ROWS>; 2] = Default::default();
        if before != after {
            before.pairs_beyond(
                after,
                #[inline(always)]
                |pair| pairs[0].push(pair),
            );
            after.pairs_beyond(
                before,
                #[inline(always)]
                |pair| pairs[1].push(pair),
            );
        }
        for colour in Colour::BOTH {
            let (below, above) = self.frames.split_at_mut(self.top);
            let (last, frame, side) = (&below[self.top - 1], &mut above[0], colour.index());
            let view = last.views[side];
            if lifted.0 == Piece::new(colour, Role::King) && View::new(colour, set_down.1) != view {
                self.sum_anew(isa, colour, next.board());
                continue;
            }
            frame.views[side] = view;
            let (mut rows, out, base) =
                (Rows::new(&self.network, view), &mut frame.sums[side], &last.sums[side]);
            let (lifted, set_down) = (rows.of_piece(lifted), rows.of_piece(set_down));
            match also_lifted {
                None if before == after => update(isa, out, base, &[set_down], &[lifted]),
                Some(victim) if before == after && also_set_down.is_none() => {
                    update(isa, out, base, &[set_down], &[lifted, rows.of_piece(victim)]);
                }
                _ => {
                    let changes = [(lifted, also_lifted), (set_down, also_set_down)];
                    for (list, (moved, other)) in changes.into_iter().enumerate() {
                        rows.lists[list].push(moved);
                        if let Some(other) = other {
                            rows.lists[list].push(rows.of_piece(other));
                        }
                        for &pair in &pairs[list] {
                            rows.lists[list].push(rows.of_pair(pair));
                        }
                    }
                    update(isa, out, base, &rows.lists[1], &rows.lists[0]);
                }
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The value for the mover of `position`, which is the top of the stack, in centipawns.
    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, position: &Position) -> i32 {
        let (sums, us) = (&self.frames[self.top].sums, position.mover());
        let bucket = output_bucket(position.board().occupied().len());
        self.network.output(
            isa,
            [&sums[us.index()], &sums[(!us).index()]],
            bucket,
            CENTIPAWNS_PER_OUTPUT,
        )
    }

    #[inline(always)]
    fn sum_anew(&mut self, isa: impl Isa, colour: Colour, board: &Board) {
        isa.run(
            #[inline(always)]
            || {
                let (frame, side) = (&mut self.frames[self.top], colour.index());
                let view = View::new(colour, board.king(colour));
                let (last_board, last_sums) = &mut self.last_in_view[view.index()];
                let mut rows = Rows::new(&self.network, view);
                differences(
                    last_board,
                    board,
                    #[inline(always)]
                    |piece, square, is_new| {
                        rows.note(isa, last_sums, rows.of_piece((piece, square)), is_new);
                    },
                );
                let (old, new) = (Pawns::of(last_board), Pawns::of(board));
                for (pawns, others, is_new) in [(old, new, false), (new, old, true)] {
                    pawns.pairs_beyond(
                        others,
                        #[inline(always)]
                        |pair| rows.note(isa, last_sums, rows.of_pair(pair), is_new),
                    );
                }
                rows.empty_into(isa, last_sums);
                (*last_board, frame.sums[side], frame.views[side]) = (*board, *last_sums, view);
            },
        );
    }
}

/// Calls `found` for each piece that only one board has, and tells it whether that is the new one.
#[inline(always)]
pub(crate) fn differences(old: &Board, new: &Board, mut found: impl FnMut(Piece, Square, bool)) {
    for colour in Colour::BOTH {
        for role in Role::ALL {
            let now = new.pieces(colour, role);
            for square in old.pieces(colour, role) ^ now {
                found(Piece::new(colour, role), square, now.contains(square));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::random::{generator, random_move};
    use plywood_core::simd::{Level, Scalar};
    use plywood_core::{Game, Position as _, dispatch};
    use rand::Rng;

    use super::*;
    use crate::Chess;
    use crate::evaluation::built_in;

    fn from_scratch(position: &Position) -> i32 {
        let mut fresh = Accumulators::new(built_in());
        fresh.begin(Scalar, position);
        fresh.evaluate(Scalar, position)
    }

    fn read(fen: &str) -> Position {
        Chess::default().read_position(fen, &mut Vec::new()).unwrap()
    }

    #[test]
    fn updates_equal_a_fresh_sum_at_every_level() {
        let roots = [
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            "1r4kr/2p1p3/8/3P1P2/8/8/8/1R4KR b HBhb -",
            "7k/1ppppppp/Pp1p1p1p/pPpPpPpP/PpPpPpPp/P1P1P1P1/PPPPPPP1/K7 w - -",
        ];
        for (level, seed) in Level::available().into_iter().zip(0..) {
            let mut rng = generator(seed, 0);
            for root in roots.map(read) {
                let mut stack = Accumulators::new(built_in());
                dispatch!(level, isa => stack.begin(isa, &root));
                let mut line = vec![root];
                for _ in 0..2000 {
                    let position = line[line.len() - 1].clone();
                    if rng.random_bool(0.4) {
                        assert_eq!(
                            dispatch!(level, isa => stack.evaluate(isa, &position)),
                            from_scratch(&position)
                        );
                    }
                    match random_move(&position, &mut rng)
                        .filter(|_| line.len() == 1 || rng.random_bool(0.48))
                    {
                        Some(mv) => {
                            dispatch!(level, isa => stack.push(isa, &position, mv, &position.after(mv)));
                            line.push(position.after(mv));
                        }
                        None => {
                            stack.pop();
                            line.pop();
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn the_value_is_the_movers_and_the_same_with_colours_swapped() {
        let queen_up = from_scratch(&read("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"));
        assert!(queen_up > 400, "{queen_up}");
        assert_eq!(
            from_scratch(&read("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq -")),
            queen_up
        );
        assert!(from_scratch(&read("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -")) < -400);
    }
}
