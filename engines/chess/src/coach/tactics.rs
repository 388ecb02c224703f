//! Names the tactic by which a line wins material. It must be on the board, and the line must go
//! on to take what it aims at.

use plywood_core::Notation;
use plywood_core::coach::{Settled, Tactic};

use super::balance;
use crate::rules::{Bitboard, Colour, Move, Position, Role, Square, attacks};

/// The winner's first move may only prepare the blow, by a check or a trade.
const TRIES: usize = 2;

pub fn find(line: &Settled<Position>, winner: Colour) -> Option<Tactic> {
    let first = usize::from(line.positions[0].mover() != winner);
    let plies = (first..line.moves.len()).step_by(2).take(TRIES);
    let mut blows = plies.map(|ply| Blow { line, winner, ply });
    let hanging = blows.clone().next()?.hanging();
    hanging.or_else(|| {
        blows.find_map(|it| it.fork().or_else(|| it.on_a_line()).or_else(|| it.discovery()))
    })
}

/// A move of the winner.
#[derive(Clone, Copy)]
struct Blow<'a> {
    line: &'a Settled<Position>,
    winner: Colour,
    ply: usize,
}

impl Blow<'_> {
    fn mv(&self) -> Move {
        self.line.moves[self.ply]
    }

    fn before(&self) -> &Position {
        &self.line.positions[self.ply]
    }

    fn after(&self) -> &Position {
        &self.line.positions[self.ply + 1]
    }

    /// The capture so many plies on, if most of the gain is in hand once the exchange there is over.
    fn decisive_capture(&self, later: usize) -> Option<Move> {
        let (Settled { positions, moves, worth, .. }, ply) = (self.line, self.ply + later);
        let capture = *moves.get(ply)?;
        positions[ply].victim(capture).filter(|_| !capture.is_en_passant())?;
        let exchange = moves[ply..].iter().take_while(|mv| mv.to() == capture.to()).count();
        let gain = |ply: usize| {
            balance(&positions[ply], self.winner) - balance(&positions[0], self.winner)
        };
        let is_decisive = |ply| 4 * gain(ply) >= 3 * worth;
        (is_decisive(ply + exchange) && !is_decisive(self.ply)).then_some(capture)
    }

    /// Whether the piece on a square is still there when the winner moves so many plies on.
    fn stays(&self, square: Square, later: usize) -> bool {
        let moves = self.line.moves.get(self.ply + 1..self.ply + later).unwrap_or_default();
        moves.iter().all(|mv| mv.from() != square && mv.to() != square)
    }

    fn tactic(&self, name: &'static str, words: String) -> Tactic {
        Tactic { name, clause: format!("{} {words}", self.before().display_move(self.mv())) }
    }

    fn hanging(&self) -> Option<Tactic> {
        let (mv, before) = (self.decisive_capture(0)?, self.before());
        let clause = format!("{} hangs", named(before, mv.to()));
        let is_free =
            plywood_core::Position::moves(self.after()).iter().all(|it| it.to() != mv.to());
        (is_free || value(before, mv.from()) < value(before, mv.to()))
            .then_some(Tactic { name: "hanging piece", clause })
    }

    fn fork(&self) -> Option<Tactic> {
        let (at, after, capture) = (self.mv().to(), self.after(), self.decisive_capture(2)?);
        let (board, prize) = (after.board(), capture.to());
        let is_threatened = |&square: &Square| {
            let guards = board.attackers(square, board.occupied()) & board.side(!self.winner);
            guards.is_empty() || value(after, square) > value(after, at)
        };
        let targets = targets(after, at, board.occupied());
        let others = targets.into_iter().filter(|&square| square != prize).filter(is_threatened);
        let other = others.max_by_key(|&square| value(after, square))?;
        let is_fork = capture.from() == at && targets.contains(prize) && self.stays(prize, 2);
        is_fork.then(|| {
            self.tactic(
                "fork",
                format!("forks {} and {}", named(after, other), named(after, prize)),
            )
        })
    }

    /// A pin or a skewer.
    fn on_a_line(&self) -> Option<Tactic> {
        let (at, after) = (self.mv().to(), self.after());
        let (occupied, reply) = (after.board().occupied(), *self.line.moves.get(self.ply + 1)?);
        let in_sight = targets(after, at, occupied);
        in_sight.into_iter().find_map(|front| {
            let behind =
                (targets(after, at, occupied ^ front.bit()) & !in_sight).into_iter().next()?;
            let [first, second] = [front, behind].map(|square| named(after, square));
            let takes = |later, square| self.decisive_capture(later).filter(|it| it.to() == square);
            if value(after, behind) > value(after, front) {
                let is_taken = |later| self.stays(front, later) && takes(later, front).is_some();
                let gives_itself_up =
                    (reply.from(), reply.to()) == (front, at) && takes(2, at).is_some();
                let is_won = is_taken(2) || is_taken(4) || gives_itself_up;
                is_won.then(|| self.tactic("pin", format!("pins {first} to {second}")))
            } else {
                takes(2, behind).filter(|capture| capture.from() == at && reply.from() == front)?;
                Some(self.tactic("skewer", format!("skewers {first} and {second}")))
            }
        })
    }

    fn discovery(&self) -> Option<Tactic> {
        let (mv, before, after) = (self.mv(), self.before(), self.after());
        let unmoved = before.board().side(self.winner) & after.board().side(self.winner);
        let (source, target) =
            unmoved.into_iter().filter(|_| !mv.is_castling()).find_map(|source| {
                let seen = |at: &Position| targets(at, source, at.board().occupied());
                let target = (seen(after) & !seen(before)).into_iter().next()?;
                let capture = self.decisive_capture(2)?;
                let pays = match target == after.board().king(!self.winner) {
                    true => capture.from() == mv.to(),
                    false => {
                        (capture.from(), capture.to()) == (source, target) && self.stays(target, 2)
                    }
                };
                pays.then_some((source, target))
            })?;
        let words = format!("opens a discovered attack from {source} on {}", named(after, target));
        Some(self.tactic("discovered attack", words))
    }
}

/// The enemies that the piece on a square attacks, if only the `occupied` squares block it.
fn targets(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| {
        let enemies = position.board().side(!piece.colour());
        attacks::of(piece.colour(), piece.role(), square, occupied) & enemies
    })
}

/// What the piece on a square is worth. A king outweighs all.
fn value(position: &Position, square: Square) -> i32 {
    match position.piece_at(square).map(|piece| piece.role()) {
        Some(Role::King) => i32::MAX,
        role => role.map_or(0, Role::worth),
    }
}

/// `the rook on a8`
fn named(position: &Position, square: Square) -> String {
    let role = position.piece_at(square).map_or("piece", |piece| piece.role().name());
    format!("the {role} on {square}")
}
