//! Chess's squares and pieces.

use plywood::chess::{Colour, Piece, Position, Role, Square};
use plywood::{Notation, Position as _};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn squares_have_names_and_coordinates() {
    assert!(Square::all().all(|each| square(&each.to_string()) == each));
    assert_eq!(
        [(4, 3), (8, 0), (0, 255)].map(|(file, rank)| Square::from_coordinates(file, rank)),
        [Some(square("e4")), None, None]
    );
    assert!(["", "e9", "i1", "e44"].iter().all(|name| name.parse::<Square>().is_err()));
}

#[test]
fn the_board_can_be_walked() {
    let board = crate::start("chess").after("e4 d5 exd5").unwrap();
    let position: &Position = board.state().position_as().unwrap();
    assert_eq!(
        [square("d5"), square("e4")].map(|at| position.piece_at(at)),
        [Some(Piece::WhitePawn), None]
    );
    let count = |colour| position.pieces().filter(|(_, piece)| piece.colour() == colour).count();
    assert_eq!((Colour::BOTH.map(count), position.mover()), ([16, 15], Colour::Black));
    assert_eq!(Position::default().pieces().next(), Some((square("a1"), Piece::WhiteRook)));
}

#[test]
fn a_move_tells_its_squares_and_its_promotion() {
    let position: Position = "4k3/P7/8/3pP3/8/8/8/4K2R w K d6".parse().unwrap();
    let [promotion, castling, capture] =
        ["a8=N", "O-O", "exd6"].map(|text| position.read_move(text).unwrap());
    assert_eq!((promotion.from(), promotion.to()), (square("a7"), square("a8")));
    assert_eq!((promotion.promotion(), castling.promotion()), (Some(Role::Knight), None));
    assert_eq!((castling.to(), castling.landing()), (square("h1"), square("g1")));
    assert_eq!((capture.is_en_passant(), position.victim(capture)), (true, Some(Role::Pawn)));
    assert_eq!(position.after(castling).piece_at(square("f1")), Some(Piece::WhiteRook));
}
