//! What a review can say of chess.

mod tactics;

use std::time::Duration;

use plywood_core::Seat;
use plywood_core::coach::{Coach, Haul, Settled};

use crate::rules::{Colour, Position, Role};

/// The last move of the opening, and the most worth of pieces on the board in an endgame.
const OPENING_MOVES: u32 = 12;
const ENDGAME_WORTH: i32 = 2600;

/// A pawn that falls later than this comes and goes with the line, and explains nothing.
const MOST_PLIES_FOR_A_PAWN: usize = 6;

pub fn new() -> Coach<Position> {
    Coach {
        // `engines/chess/fit_people.py` fits it to games between people.
        spread: 280.0,
        time: Duration::from_millis(20),
        haul: Box::new(haul),
        phase: Box::new(|position| Some(phase(position))),
        #[cfg(feature = "openings")]
        opening: Box::new(opening),
        #[cfg(not(feature = "openings"))]
        opening: Box::new(|_| None),
    }
}

fn phase(position: &Position) -> &'static str {
    let pieces =
        position.pieces().map(|(_, piece)| piece.role()).filter(|&role| role != Role::Pawn);
    match pieces.map(Role::worth).sum() {
        ..=ENDGAME_WORTH => "endgame",
        _ if position.move_number() <= OPENING_MOVES => "opening",
        _ => "middlegame",
    }
}

#[cfg(feature = "openings")]
fn opening(position: &Position) -> Option<plywood_core::coach::Opening> {
    /// No line of the list is longer.
    const MOST_MOVES: u32 = 20;
    let is_early = position.move_number() <= MOST_MOVES && !position.is_chess960();
    let fen = is_early.then(|| plywood_core::Notation::write_position(position))?;
    let found = esca::openings::lookup(&esca::Position::from_fen(&fen).ok()?)?;
    Some(plywood_core::coach::Opening { name: found.name.into(), code: Some(found.eco.into()) })
}

/// The material of a side beyond the other's, in centipawns.
fn balance(position: &Position, side: Colour) -> i32 {
    let signed = |colour, worth: i32| if colour == side { worth } else { -worth };
    position.pieces().map(|(_, piece)| signed(piece.colour(), piece.role().worth())).sum()
}

fn haul(start: &Position, line: &[String], seat: Seat) -> Option<Haul> {
    let winner = Colour::BOTH[seat.index()];
    let settled = Settled::of(start, line, |position| balance(position, winner))?;
    (settled.worth > Role::Pawn.worth() || settled.moves.len() <= MOST_PLIES_FOR_A_PAWN)
        .then(|| settled.haul(spoils(&settled, winner), tactics::find(&settled, winner)))
}

/// `a queen for a rook and 2 pawns`, without the pieces that are traded for their like.
fn spoils(settled: &Settled<Position>, winner: Colour) -> String {
    if settled.moves.iter().any(|mv| mv.promotion().is_some()) {
        return format!("material worth {}", counted(settled.worth / 100, "pawn"));
    }
    let list = |loser: Colour| {
        let lead = |at: &Position, role| {
            let [own, other] =
                [loser, !loser].map(|side| at.board().pieces(side, role).len() as i32);
            own - other
        };
        let lost = |role| (lead(&settled.positions[0], role) - lead(settled.end(), role), role);
        let lost = Role::ALL.into_iter().rev().map(lost).filter(|&(count, _)| count > 0);
        Vec::from_iter(lost.map(|(count, role)| counted(count, role.name()))).join(" and ")
    };
    match list(winner) {
        given if given.is_empty() => list(!winner),
        given => format!("{} for {given}", list(!winner)),
    }
}

fn counted(count: i32, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{count} {noun}s") }
}

#[cfg(test)]
mod tests {
    use plywood_core::Notation;

    use super::*;

    /// What the side that does not begin a line wins in it.
    fn punishment(fen: &str, line: &str) -> Option<String> {
        let start: Position = fen.parse().unwrap();
        let line = Position::split_moves(line).unwrap();
        let Haul { spoils, tactic, .. } =
            haul(&start, &line, Seat((!start.mover()).index() as u8))?;
        Some(tactic.map_or(spoils.clone(), |tactic| format!("{spoils}: {}", tactic.clause)))
    }

    #[test]
    fn each_tactic_is_named_where_the_line_shows_it() {
        for (fen, line, told) in [
            (
                "4k3/5p2/8/7Q/8/8/P7/4K3 w - -",
                "Qxf7+ Kxf7 a3 Ke6",
                "a queen for a pawn: the queen on f7 hangs",
            ),
            (
                "r3k3/7p/8/1N6/8/8/8/4K3 b - -",
                "h6 Nc7+ Kd7 Nxa8 h5 Nb6+",
                "a rook: Nc7+ forks the king on e8 and the rook on a8",
            ),
            (
                "7r/8/8/4k3/8/7p/8/2B1K3 b - -",
                "h2 Bb2+ Kf4 Bxh8 Kg3 Be5+",
                "a rook: Bb2+ skewers the king on e5 and the rook on h8",
            ),
            (
                "4k3/7p/8/4n3/8/8/5P2/R5K1 b - -",
                "h6 Re1 h5 Rxe5+ Kd7 f3",
                "a knight: Re1 pins the knight on e5 to the king on e8",
            ),
            (
                "3q2k1/p7/8/8/8/3B4/8/3R2K1 b - -",
                "a6 Bh7+ Kxh7 Rxd8 a5 Kf2",
                "a queen for a bishop: Bh7+ opens a discovered attack from d1 on the queen on d8",
            ),
            ("4k3/P6p/8/8/8/8/8/4K3 b - -", "h6 a8=Q+ Kd7 Kf2", "material worth 8 pawns"),
        ] {
            assert_eq!(punishment(fen, line).as_deref(), Some(told));
        }
    }

    #[test]
    fn a_trade_wins_nothing_and_a_line_that_breaks_off_shows_nothing() {
        const FEN: &str = "4k3/1p6/2n5/1B6/8/8/P7/4K3 w - -";
        assert_eq!(punishment(FEN, "Bxc6+ bxc6 a3 c5"), None);
        assert_eq!(punishment(FEN, "Ba6 bxa6"), None);
        assert_eq!(
            punishment(FEN, "Ba6 bxa6 a3 a5").as_deref(),
            Some("a bishop: the bishop on a6 hangs")
        );
    }

    #[test]
    fn a_pawn_must_fall_soon_and_a_piece_need_not() {
        const SOON: &str = "Kf1 Kd7 Kg1 Kd6 Kh1 Kxd5 Kg1 h6";
        const LATE: &str = "Kf1 Kd8 Kg1 Kd7 Kh1 Kd6 Kg1 Kxd5 Kh1 h6";
        let [pawn, knight] = ["P", "N"].map(|man| format!("4k3/7p/8/3{man}4/8/8/7P/4K3 w - -"));
        assert!(punishment(&pawn, SOON).is_some_and(|told| told.starts_with("a pawn")));
        assert_eq!(punishment(&pawn, LATE), None);
        assert!(punishment(&knight, LATE).is_some_and(|told| told.starts_with("a knight")));
    }
}
