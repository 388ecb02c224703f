//! Files as people really save them.

use plywood_core::Setup;
use plywood_core::text::Lines;

use crate::run;

const KINGS: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

/// Each entry of a list with its operations, or else its line and its fault.
fn listed(game: &str, text: &str) -> Vec<String> {
    let game = plywood::find_game(game).unwrap().open(&Setup::default()).unwrap();
    let entries = game.list(Lines::of_text(text)).map(|entry| {
        let read = entry.text.and_then(|text| game.read_epd(&text, &mut Vec::new()));
        let (state, operations) = match read {
            Ok(read) => read,
            Err(fault) => return fault.at_line(entry.line).to_string(),
        };
        let operations = operations.iter().map(|op| format!("; {} {}", op.opcode, op.operands[0]));
        state.position() + &operations.collect::<String>()
    });
    entries.collect()
}

#[test]
fn a_list_reads_alike_however_a_spreadsheet_saves_it() {
    for (game, position) in [
        ("chess", KINGS),
        ("draughts", "W:Wa1,c1:Bb8,d8"),
        ("cube", "R U F2"),
        ("backgammon", "//4AAAC3GwAAAA"),
    ] {
        let expected = listed(game, position);
        assert!(expected.len() == 1 && !expected[0].starts_with("line"), "{expected:?}");
        for layout in [
            "\"@\"",
            "\"@\",easy\n,\n",
            "7,\"@\"",
            "7\t@\t1-0",
            "Position\n\"@\"",
            "My list,,\n,,\nNo.,FEN,Note\n#1,\"@\",\"two\nlines, and \"\"more\"\"\"",
            ";fen;note\n;@;a, b\n;;",
            "# @\n// @\n#@\n@",
        ] {
            assert_eq!(listed(game, &layout.replace('@', position)), expected, "{game}: {layout}");
        }
    }
}

#[test]
fn a_cubes_second_column_is_not_played() {
    for text in ["R U F2,F2 U' R'", "R U F2\tF2 U' R'", "R, U, F2", "R,U,F2", "1. R U F2"] {
        assert_eq!(listed("cube", text), listed("cube", "R U F2"), "{text}");
    }
}

#[test]
fn a_slip_in_a_position_is_not_cut_off_as_a_column() {
    for (game, text, fault) in [
        ("draughts", "W:Wa1:Bb8,z9", "line 1: Black's pieces"),
        ("draughts", "fen,note\nW:Wa1:Bb8,d8,easy", "line 2: the row has 3 cells"),
        ("cube", "R,U,Q", "line 1: cannot read 'Q'"),
        ("cube", "R U; D2", "line 1: 'D2' follows"),
        ("chess", "fen,note\n,empty", "line 2: the column 'fen' is empty"),
    ] {
        let found = listed(game, text);
        assert!(found.len() == 1 && found[0].starts_with(fault), "{found:?}");
    }
}

#[test]
fn a_position_may_take_several_lines() {
    let net = run(&["show", "cube", "--moves", "R U"]).out;
    let net = net.lines().take(11).collect::<Vec<_>>().join("\n");
    let faces = "UUUUUUFFF\nUBBRRRRRR\nRRRFFDFFD\nDDBDDBDDB\nFFDLLLLLL\nLLLUBBUBB";
    let found = listed("cube", &format!("R U F\n{net}\n{faces}\nD L B"));
    assert_eq!(found, listed("cube", "R U F'F'F'\nR U\nR U\nD L B'B'B'"));
    let ids = "Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAE";
    assert_eq!(listed("backgammon", ids), listed("backgammon", "4HPwATDgc/ABMA:cIkFAAAAAAAE"));
}

#[test]
fn columns_and_lichess_puzzles_become_operations() {
    let table = format!("bm,Name,FEN\nRa7,\"a \"\"b\"\"\",{KINGS}");
    assert_eq!(listed("chess", &table), [format!("{KINGS}; id a 'b'; bm Ra7")]);
    let before = "3k4/8/4K3/8/8/8/8/R7 b - - 0 1";
    let puzzles = format!("PuzzleId,FEN,Moves\nx,{before},d8e8 a1a8\ny,{before},d8c7 a1a7 c7b6");
    assert_eq!(
        listed("chess", &puzzles),
        [
            "4k3/8/4K3/8/8/8/8/R7 w - - 1 2; dm 1; id x",
            "8/2k5/4K3/8/8/8/8/R7 w - - 1 2; bm a1a7; id y"
        ]
    );
}

#[test]
fn a_list_of_moves_may_be_numbered_in_every_game() {
    for entry in plywood::GAMES {
        let start = entry.open(&Setup::default()).unwrap().start();
        let first = start.legal_moves().remove(0).text;
        let second = start.after(&first).unwrap().legal_moves().remove(0).text;
        let plain = start.split_moves(&format!("{first} {second}")).unwrap();
        assert_eq!(start.split_moves(&format!("1. {first}\n2.{second}")).unwrap(), plain);
    }
}
