//! Polyglot's books.

use plywood_chess::Chess;
use plywood_chess::polyglot::{Book, Maker};
use plywood_core::Notation;
use plywood_core::record::RecordFormat;
use plywood_core::text::Lines;

use crate::{START, game};

fn book_of(games: &str, least_games: u64) -> Book {
    let mut maker = Maker::new(20);
    Chess::default()
        .read(Lines::of_text(games))
        .for_each(|game| maker.add(&game.unwrap()).unwrap());
    Book::from_bytes(&maker.finish(least_games).to_bytes()).unwrap()
}

fn moves(book: &Book, line: &str) -> Vec<(String, u32)> {
    let history = game(START, line);
    let position = history.position();
    book.moves(position)
        .into_iter()
        .map(|(mv, weight)| (position.display_move(mv), weight))
        .collect()
}

/// The keys are those that the format's description gives.
#[test]
fn positions_have_their_published_keys() {
    let bytes = book_of("e4 d5 e5 f5 Ke2 Kf7 Ke1 *\n\na4 b5 h4 b4 c4 bxc3 Ra3 e5 *", 1).to_bytes();
    for key in [
        0x463b_9618_1691_fc9c_u64,
        0x823c_9b50_fd11_4196,
        0x0756_b944_61c5_0fb0,
        0x662f_afb9_65db_29d4,
        0x22a4_8b5a_8e47_ff78,
        0x652a_607c_a3f2_42c1,
        0x00fd_d303_c946_bdd9,
        0x3c81_23ea_7b06_7637,
        0x5c3f_9b82_9b27_9560,
    ] {
        assert!(bytes.chunks(16).any(|entry| entry[..8] == key.to_be_bytes()), "{key:x}");
    }
}

#[test]
fn a_move_weighs_its_half_points_by_any_order_of_moves() {
    let games = "e4 e5 Nf3 Nc6 1-0\n\nNf3 e5 e4 Nc6 1/2-1/2\n\ne4 c5 0-1\n\nd4 d5 0-1\n\ne4 e5 *";
    let book = book_of(games, 1);
    assert_eq!(moves(&book, ""), [("e4".to_owned(), 3), ("Nf3".to_owned(), 1)]);
    assert_eq!(moves(&book, "Nf3 e5 e4"), [("Nc6".to_owned(), 1)]);
    assert_eq!(moves(&book_of(games, 2), "e4"), [("e5".to_owned(), 1)]);
}

#[test]
fn another_file_is_refused() {
    let mut bytes = book_of("e4 e5 Nf3 *", 1).to_bytes();
    assert!(Book::from_bytes(&bytes[1..]).is_err());
    bytes.rotate_left(16);
    assert!(Book::from_bytes(&bytes).is_err());
}
