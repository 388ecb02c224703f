//! Reading positions, and how games end.

use plywood_chess::Chess;
use plywood_core::{Game, Notation, Position, Setup};
use proptest::prelude::*;

use crate::{KIWIPETE, START, game, position, seeded};

const CORNERS: &str = "r3k2r/8/8/8/8/8/8/R3K2R";

fn read(text: &str) -> (String, Vec<String>) {
    let mut warnings = Vec::new();
    (Chess::default().read_position(text, &mut warnings).unwrap().write_position(), warnings)
}

#[test]
fn loose_spellings_read_without_a_warning() {
    for (rest, expected) in [
        (" b Kq -", "b Kq - 0 1"),
        ("  W\tqkQK  –  7 ", "w KQkq - 7 1"),
        ("_w_K_-_3_9_", "w K - 3 9"),
        (" w - - 0 0", "w - - 0 1"),
        (" w KQkq", "w KQkq - 0 1"),
        (r#" w KQkq - bm O-O; id "a_b; c";"#, "w KQkq - 0 1"),
        (r#" w KQkq - c0 "note""#, "w KQkq - 0 1"),
        (" w KQkq - hmvc 12; fmvn 40;", "w KQkq - 12 40"),
        (" w KQkq - 5 6 ;D1 26", "w KQkq - 5 6"),
        (" w AHah -", "w HAha - 0 1"),
    ] {
        assert_eq!(
            read(&format!("{CORNERS}{rest}")),
            (format!("{CORNERS} {expected}"), vec![]),
            "{rest}"
        );
    }
}

#[test]
fn what_the_board_rules_out_is_dropped_with_a_warning() {
    for (board, given, kept, dropped) in [
        ("r3k3/8/8/8/8/8/8/4K2R", "w KQkq -", "w Kq -", 2),
        ("r3k2r/8/8/8/8/8/8/R2K3R", "w KQkq -", "w kq -", 2),
        ("r3k2r/8/8/8/8/8/4K3/R6R", "w KQkq -", "w kq -", 2),
        ("4k3/8/8/8/8/8/8/4K1RR", "w HG -", "w H -", 1),
        ("4k3/8/8/4P3/8/8/8/4K3", "w - d6", "w - -", 1),
        ("4k3/3n4/8/3pP3/8/8/8/4K3", "w - d6", "w - -", 1),
        ("4k3/8/8/3pP3/8/8/8/4K3", "b - d6", "b - -", 1),
        ("4k3/8/8/3pP3/8/8/8/4K3", "w - a1", "w - -", 1),
        (CORNERS, "w", "w - -", 1),
    ] {
        let (fen, warnings) = read(&format!("{board} {given}"));
        assert_eq!((fen, warnings.len()), (format!("{board} {kept} 0 1"), dropped), "{warnings:?}");
    }
}

#[test]
fn the_rights_tell_the_variant() {
    assert!(!position(START).is_chess960());
    assert!(position("bnnqrkrb/pppppppp/8/8/8/8/PPPPPPPP/BNNQRKRB w KQkq -").is_chess960());
    let named = |variant: &str, fen| {
        let chess =
            Chess::new(&Setup { variant: Some(variant.to_owned()), rules: Vec::new() }).unwrap();
        chess.read_position(fen, &mut Vec::new()).unwrap().write_position()
    };
    assert!(named("960", "r3k2r/8/8/8/8/8/8/R2K3R w KQkq -").contains(" HAha "));
    assert!(named("standard", "r3k2r/8/8/8/8/8/8/R3K2R w HAha -").contains(" KQkq "));
}

#[test]
fn a_refusal_names_the_field_and_the_cause() {
    for (fen, words) in [
        ("", ["field 1", "empty"]),
        ("8/8/8 w", ["field 1", "8 ranks"]),
        ("4k3/8/8/9/8/8/8/4K3 w", ["rank 5", "9 squares"]),
        ("4k3/8/8/3x4/8/8/8/4K3 w", ["rank 5", "'x'"]),
        ("8/8/8/8/8/8/8/4K3 w", ["Black", "no king"]),
        ("4k3/8/8/8/8/8/8/K3K3 w", ["White", "2 kings"]),
        ("4k3/8/8/8/8/8/8/p3K3 w", ["pawn", "a1"]),
        ("8/8/8/8/8/8/4k3/4K3 w", ["field 2", "check"]),
        ("4k3/8/8/8/8/8/8/4K3", ["field 2", "missing"]),
        ("4k3/8/8/8/8/8/8/4K3 white", ["field 2", "'white'"]),
        ("4k3/8/8/8/8/8/8/4K3 w KX", ["field 3", "'KX'"]),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", ["field 4", "'e9'"]),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", ["field 5", "'-1'"]),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", ["field 6", "whole number"]),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2", ["'moves'", "--moves"]),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1; Ke2 Ke7;", ["'Ke2'", "--moves"]),
        ("4k3/8/8/8/8/8/2P5/4K3 w - - c4 Ke7;", ["'c4'", "--moves"]),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 Ke2", ["'Ke2'", "--moves"]),
    ] {
        let message = Chess::default().read_position(fen, &mut Vec::new()).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{fen}: {message}");
    }
}

#[test]
fn games_end_by_every_rule() {
    let shuffle = "Nc3 Nc6 Nb1 Nb8 ";
    for (fen, moves, reason) in [
        (START, "f3 e5 g4 Qh4", Some("checkmate")),
        ("k7/8/1K6/8/8/8/8/2Q5 w - -", "Qc7", Some("stalemate")),
        ("k7/8/8/8/8/8/8/KN6 w - -", "", Some("insufficient material")),
        ("k1b5/8/8/8/8/8/8/KB1B4 w - -", "", Some("insufficient material")),
        ("kb6/8/8/8/8/8/8/KB6 w - -", "", None),
        ("k7/8/8/8/8/8/8/KNN5 w - -", "", None),
        ("kb6/8/8/8/8/8/8/KN6 w - -", "", None),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 70", "Rh2", Some("fifty-move rule")),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 70", "Rh8", Some("checkmate")),
        (START, shuffle, None),
        (START, &shuffle.repeat(2), Some("threefold repetition")),
        (START, &format!("{} e4", shuffle.repeat(2)), None),
        // The first occurrence differs, by a capture en passant or by a right to castle.
        (START, &format!("e4 a6 e5 d5 {}", shuffle.repeat(2)), None),
        (KIWIPETE, &"Rb1 Rb8 Ra1 Ra8 ".repeat(2), None),
        // A double step that nobody can take makes no difference.
        (START, &format!("e4 e5 {}", shuffle.repeat(2)), Some("threefold repetition")),
    ] {
        assert_eq!(
            game(fen, moves).outcome().map(|outcome| outcome.reason()),
            reason,
            "{fen} {moves}"
        );
    }
}

#[test]
fn a_board_of_queens_has_more_than_256_moves() {
    let crowded = position("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -");
    assert!(crowded.moves().len() > 256);
    assert_eq!(crowded.moves().len(), crowded.count_moves());
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_damaged_fen_is_refused_or_round_trips(
        edits in prop::collection::vec((0..KIWIPETE.len(), "[kqrbnpKQRBNPa-h1-9/ _;\"é-]{0,2}"), 1..4),
    ) {
        let mut pieces: Vec<_> = KIWIPETE.chars().map(String::from).collect();
        for (at, text) in edits {
            pieces[at] = text;
        }
        if let Ok(read) = Chess::default().read_position(&pieces.concat(), &mut Vec::new()) {
            prop_assert_eq!(position(&read.write_position()).key(), read.key());
            prop_assert_eq!(read.count_leaves(2), read.moves().iter().map(|&mv| read.after(mv).moves().len() as u64).sum::<u64>());
        }
    }
}
