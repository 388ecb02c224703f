//! `show`, `completions`, and what all commands share: arguments, files and pipes.

use std::process::Stdio;

use serde_json::json;

use crate::{Run, SCHOLARS_MATE, json, plywood, run, run_with_input};

#[test]
fn json_lists_each_move_with_where_it_leads() {
    let shown = json(&["show", "chess", "--position", "7k/8/8/8/8/8/r7/7K w - -"]);
    let only_move =
        json!({ "move": "h1g1", "san": "Kg1", "after": "7k/8/8/8/8/8/r7/6K1 b - - 1 1" });
    assert_eq!(
        shown,
        json!({ "position": "7k/8/8/8/8/8/r7/7K w - - 0 1", "to_move": "white", "result": null, "moves": [only_move], "warnings": [] })
    );
    let mated = json(&["show", "chess", "--fen", SCHOLARS_MATE, "--moves", "Qxf7"]);
    assert_eq!(mated["result"], json!({ "scores": [1, 0], "reason": "checkmate" }));
}

#[test]
fn a_drawn_game_still_lists_its_moves() {
    let shown = json(&["show", "chess", "--fen", "k7/8/8/8/8/8/8/K7 w - -"]);
    assert_eq!(shown["result"]["scores"], json!([0.5, 0.5]));
    assert_eq!(shown["moves"].as_array().unwrap().len(), 3);
}

#[test]
fn the_board_is_plain_on_a_pipe_and_coloured_on_request() {
    let plain = run(&["show", "chess", "--moves", "e4"]).out;
    assert!(
        plain.contains("4  .  .  .  .  P  .  .  .\n")
            && plain.contains("Black to move")
            && !plain.contains('\x1b')
    );
    let coloured = Run::from(
        plywood(&["show", "chess"])
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap(),
    )
    .out;
    assert!(coloured.contains('\x1b') && coloured.contains('♞'));
}

#[test]
fn the_picture_holds_every_piece() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    assert_eq!(
        run(&["show", "chess", "--moves", "e4 d5 exd5", "--svg", path.to_str().unwrap()]).code,
        Some(0)
    );
    assert_eq!(std::fs::read_to_string(path).unwrap().matches(r#"class="piece""#).count(), 31);
}

#[test]
fn a_repair_is_told_on_standard_error() {
    let run = run(&["show", "chess", "--json", "--fen", "4k3/8/8/8/8/8/P7/4K3 w K -"]);
    assert_eq!((run.code, run.json().len()), (Some(0), 1));
    assert!(run.errors.starts_with("warning: dropped the castling right K"), "{}", run.errors);
}

#[test]
fn bad_arguments_are_refused_with_the_choices() {
    run(&["show", "chees"]).assert_refused(&["chees", "chess"]);
    run(&["show", "chess", "--variant", "atomic"]).assert_refused(&["'atomic'", "standard, 960"]);
    run(&["show", "chess", "--rule", "flying=false"]).assert_refused(&["no rule 'flying'"]);
    run(&["show", "chess", "--moves", "e4 e4"]).assert_refused(&[
        "--moves",
        "ply 2",
        "legal moves",
    ]);
    run(&["show", "chess", "--threads", "0"]).assert_refused(&["--threads"]);
    run(&["show", "chess", "--file", "no-such.epd"]).assert_refused(&["no-such.epd"]);
    run(&["show", "chess", "--file", "src"]).assert_refused(&["cannot read src"]);
    run_with_input(&["show", "chess", "--file", "-"], "# nothing\n")
        .assert_refused(&["no positions"]);
    Run::from(plywood(&["games"]).env("PLYWOOD_SIMD", "sse9").output().unwrap())
        .assert_refused(&["PLYWOOD_SIMD", "avx2"]);
}

#[test]
fn a_file_keeps_its_order_and_reports_bad_lines_by_number() {
    let good = |number: usize| format!("k7/8/8/8/8/8/P7/K7 w - - 0 {number}");
    let lines: Vec<_> = (1..=300)
        .map(|number| if number == 7 { "nonsense".to_owned() } else { good(number) })
        .collect();
    let utf16: Vec<_> = format!("\u{FEFF}{}", lines.join("\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let run = run_with_input(&["show", "chess", "--json", "--threads", "4", "--file", "-"], utf16);
    run.assert_refused(&["line 7"]);
    assert_eq!(run.json().len(), 300);
    for (object, number) in run.json().iter().zip(1..) {
        if number == 7 {
            assert!(object["line"] == 7 && object["error"].as_str().unwrap().contains("ranks"));
        } else {
            assert_eq!(object["position"], good(number));
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [
        &["show", "chess", "--file", "positions/chess/perft.epd"][..],
        &["games", "--json"],
        &["completions", "zsh"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(plywood(args).stdout(writer).stdin(Stdio::null()).output().unwrap());
        assert_eq!((run.code, run.errors.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    let script = run(&["completions", "bash"]).out;
    assert!(script.contains("analyze") && script.contains("--divide"));
}
