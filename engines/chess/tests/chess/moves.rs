//! Reading and writing moves.

use plywood_core::{History, Notation, Position};
use proptest::prelude::*;

use crate::{KIWIPETE, START, game, position, seeded};

const PROMOTING: &str = "3r3k/4P3/8/8/8/8/8/K7 w - -";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - -";

#[test]
fn every_spelling_of_a_move_reads_alike() {
    for (fen, uci, spellings) in [
        (START, "g1f3", "Nf3 nf3 NF3 Ngf3 N1f3 Ng1f3 Ng1-f3 g1–f3 G1F3 ♘f3 ♞f3 Nf3!? Nf3+ 1.Nf3"),
        (START, "b2b4", "b4 B4 Pb4 b2-b4 B2B4 ♙b4"),
        (KIWIPETE, "e1g1", "O-O 0-0 o-o OO 0–0 O-O+ e1h1 Ke1-g1"),
        (KIWIPETE, "e1c1", "O-O-O 0-0-0 ooo e1a1"),
        (KIWIPETE, "d5e6", "dxe6 de6 de dxe d:e6 d5xe6 d×e6 xe6"),
        (KIWIPETE, "e2a6", "Bxa6 Ba6 bxa6 BXA6"),
        (PROMOTING, "e7e8q", "e8=Q e8Q e8q e8(Q)+ e8/Q e8=♕ e7-e8Q"),
        (PROMOTING, "e7d8b", "exd8=B ed8b exd8B e7d8B"),
        (PAWN_OR_BISHOP, "b2c3", "bxc3 bc3 bc"),
        (PAWN_OR_BISHOP, "d2c3", "Bxc3 Bc3"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6 exd6e.p. exd6ep exd6+e.p. exd6ep+ ed"),
        // In Chess960 the king's own step comes first, and castling takes the rook.
        ("4k3/8/8/8/8/8/8/5K1R w H -", "f1g1", "Kg1"),
        ("4k3/8/8/8/8/8/8/5K1R w H -", "f1h1", "O-O"),
    ] {
        let position = position(fen);
        for text in spellings.split(' ').chain([uci]) {
            assert_eq!(
                position.read_move(text).map(|mv| position.write_move(mv)).as_deref(),
                Ok(uci),
                "{text}"
            );
        }
    }
}

#[test]
fn san_names_as_much_of_the_origin_as_it_must() {
    let queens = position("6k1/8/8/8/Q2Q4/8/8/Q3K2R w K -");
    for (uci, san) in
        [("d4d1", "Qdd1"), ("a1d1", "Q1d1"), ("a4d1", "Qa4d1"), ("d4d8", "Qd8+"), ("e1g1", "O-O")]
    {
        assert_eq!(queens.display_move(queens.read_move(uci).unwrap()), san);
    }
}

#[test]
fn a_pasted_game_reads_like_its_bare_moves() {
    assert_eq!(
        game(PROMOTING, "e8(Q)+(exd8(N))Kg7").position(),
        game(PROMOTING, "e7e8q h8g7").position()
    );
    assert!(position(START).read_move("(e4)").is_err());
    let pasted =
        "1. e4 {best by test} 1... a6 (1... c5 (e5) {)}) 2.e5!, 2…d5$6 3 exd6 e.p. (d4) Qxd6 ½–½";
    assert_eq!(
        game(START, pasted).position(),
        game(START, "e2e4 a7a6 e4e5 d7d5 e5d6 d8d6").position()
    );
}

#[test]
fn a_refusal_names_the_ply_the_cause_and_the_choices() {
    for (fen, moves, words) in [
        (START, "e4 e7e4", ["ply 2", "'e7e4'", "cannot move to e4", "Nf6"]),
        (START, "e7e5", ["ply 1", "White is to move", "no piece on e7", "e4"]),
        (START, "e4 f5 Qh5 a6", ["ply 4", "'a6'", "in check", "legal moves: g6"]),
        (START, "O-O", ["ply 1", "castling", "in the way", "Nf3"]),
        (START, "f3 e5 g4 Qh4 a3", ["ply 5", "'a3'", "check", "game is over"]),
        (START, "e4 1-0 e5", ["ply 2", "cannot read", "'1-0'", "e5"]),
        (START, "e4 5755", ["ply 2", "cannot read", "'5755'", "e5"]),
        (START, "e4 (d4", ["variation", "opens", "(", "never closes"]),
        (START, "e4 d5 d5", ["ply 3", "'d5'", "no pawn", "exd5"]),
        (START, "e4q", ["ply 1", "'e4q'", "last rank", "e4"]),
        (START, "Bb3", ["ply 1", "'Bb3'", "no bishop", "b3"]),
        (PROMOTING, "e8", ["ambiguous", "'e8'", "e8=N", "e8=Q+"]),
        (PROMOTING, "e8=K", ["illegal", "'e8=K'", "not to a king", "e8=Q+"]),
        ("4k3/8/8/8/8/2n5/1P6/4K3 w - -", "Bxc3", ["illegal", "'Bxc3'", "no bishop", "bxc3"]),
        ("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", ["illegal", "'e1g1'", "no right", "O-O-O"]),
        ("4kr2/8/8/8/8/8/8/R3K2R w KQ -", "0-0", ["illegal", "'0-0'", "through", "O-O-O"]),
    ] {
        let message = History::new(position(fen)).play_text(moves).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{moves}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_is_a_legal_move(text in "[a-h1-8KQRBNPOx0=+#.é♘ {}()$-]{0,7}") {
        let position = position(KIWIPETE);
        if let Ok(mv) = position.read_move(&text) {
            prop_assert!(position.moves().contains(&mv));
        }
        if let Err(error) = History::new(position).play_text(&text) {
            prop_assert!(["ply", "comment", "variation"].iter().any(|place| error.to_string().contains(place)));
        }
    }
}
