//! `uci`, from scripts and from a conversation.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::{SCHOLARS_MATE, plywood, root, run_with_input};

fn script(input: impl Into<Vec<u8>>) -> String {
    let run = run_with_input(&["uci"], input);
    assert_eq!((run.code, run.errors.as_str()), (Some(0), ""));
    run.out
}

fn best_moves(out: &str) -> Vec<&str> {
    out.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

struct Conversation {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Conversation {
    fn start() -> Self {
        let mut child =
            plywood(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Says something, and waits for a line that starts with `answer`. No other `bestmove` may come first.
    fn ask(&mut self, text: &str, answer: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}").unwrap();
        let line = self
            .lines
            .by_ref()
            .map(Result::unwrap)
            .find(|line| line.starts_with(answer) || line.starts_with("bestmove"))
            .unwrap();
        assert!(line.starts_with(answer), "{line}");
        line
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_handshake_declares_the_options() {
    let out = script("\u{FEFF}uci\r\nisready\r\n");
    for option in ["Hash", "Threads", "MultiPV", "Move Overhead", "UCI_Chess960", "Ponder"] {
        assert!(out.contains(&format!("option name {option} type")), "{option}");
    }
    assert!(out.starts_with("id name Plywood") && out.ends_with("uciok\nreadyok\n"));
}

#[test]
fn every_limit_ends_a_search_of_a_script() {
    let limits = [
        "depth 4",
        "nodes 500",
        "movetime 20",
        "mate 1",
        "wtime 300 btime 300 winc 5 binc 5 movestogo 9",
        "wtime -5 btime 1",
        "infinite",
    ];
    let input: String =
        limits.iter().map(|limit| format!("position fen {SCHOLARS_MATE}\ngo {limit}\n")).collect();
    assert_eq!(best_moves(&script(input)), ["h5f7"; 7]);
    assert!(script("go depth 9").contains("info depth 9 "));
    assert!(script("go mate 1").contains("no mate in 1"));
}

#[test]
fn searchmoves_and_multipv_shape_the_lines() {
    let out = script("setoption name multipv value 3\ngo searchmoves a2a3 h2h4 depth 3\n");
    assert!(out.contains("multipv 2") && !out.contains("multipv 3"));
    assert!(["a2a3", "h2h4"].contains(&best_moves(&out)[0]));
}

#[test]
fn perft_and_castling_follow_the_variant() {
    let input = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo perft 1\nquit\n";
    assert!(script(input).contains("e1g1: 1\n") && script(input).contains("Nodes searched: 15"));
    assert!(
        script(format!("setoption name UCI_Chess960 value true\n{input}")).contains("e1h1: 1\n")
    );
}

#[test]
fn after_a_bad_position_there_is_no_move_until_a_good_one() {
    let overlong = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for bad in [
        "position fen 8/8/8/8/8/8/8/8 w",
        "position startpos moves e2e4 e2e4",
        "position",
        "position startpos e2e4",
        &overlong,
    ] {
        let out = script(format!(
            "{bad}\ngo depth 1\ngo depth 1\nposition fen {SCHOLARS_MATE}\ngo depth 1\n"
        ));
        assert!(out.starts_with("info string"), "{out}");
        assert_eq!(best_moves(&out), ["0000", "0000", "h5f7"]);
    }
    assert_eq!(
        best_moves(&script(format!("position fen {SCHOLARS_MATE} moves h5f7\ngo depth 3\n"))),
        ["0000"]
    );
}

#[test]
fn other_bad_input_gets_a_remark_and_the_engine_lives_on() {
    let bad: [&[u8]; 8] = [
        b"hello",
        b"\xFF\xFE\x00",
        b"setoption name Hash value -1",
        b"setoption name Threads value 99999",
        b"setoption name Colour value red",
        b"setoption name EvalFile value no-such.nnue",
        b"go depth many",
        b"go searchmoves e2e5 depth 1",
    ];
    for line in bad {
        let out = script([line, b"\ngo depth 2\n"].concat());
        assert!(out.starts_with("info string") && out.contains("info depth 2 "), "{out}");
    }
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let mut engine = Conversation::start();
    engine.ask(&format!("position fen {SCHOLARS_MATE}\ngo infinite"), "info depth 200 ");
    engine.ask("isready", "readyok");
    engine.ask("stop", "bestmove h5f7");
    engine.ask("setoption name Threads value 2\nposition startpos\ngo depth 100", "info depth 5 ");
    engine.ask("isready", "readyok");
    engine.ask("stop", "bestmove");
}

#[test]
fn pondering_outlasts_its_clock_until_the_hit() {
    let mut engine = Conversation::start();
    engine.ask("go ponder wtime 1 btime 1", "info depth 11 ");
    engine.ask("isready", "readyok");
    assert!(engine.ask("ponderhit", "bestmove").contains(" ponder "));
}

#[test]
fn commands_that_come_in_a_burst_keep_their_order() {
    let mut engine = Conversation::start();
    engine.ask("go infinite\nstop\nucinewgame\nisready", "bestmove");
    engine.ask("", "readyok");
    engine.ask("go infinite\nstop\ngo infinite\nposition startpos\nstop", "bestmove");
    engine.ask("", "bestmove");
    engine.ask(
        "go depth 3\ngo ponder wtime 1 btime 1\nsetoption name MultiPV value 2\nponderhit",
        "bestmove",
    );
    engine.ask("", "bestmove");
    let out = script("go perft 4\ngo perft 2\ngo depth 100\nquit\n");
    assert!(out.contains("searched: 197281") && out.contains("searched: 400"));
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_can_be_the_client() {
    let mut python = Command::new("python3");
    python
        .arg(root().join("tests/commands/python_chess.py"))
        .env("PLYWOOD", env!("CARGO_BIN_EXE_plywood"));
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_refused_option_is_named_by_every_search_until_it_is_set_right() {
    let set = |value| format!("setoption name EvalFile value {value}\n");
    let out = script(set("no-such.nnue") + "go depth 1\ngo depth 1\n" + &set("") + "go depth 1\n");
    assert!(out.starts_with("info string error: cannot read no-such.nnue"), "{out}");
    assert_eq!((out.matches("no-such.nnue").count(), best_moves(&out).len()), (3, 3), "{out}");
}

#[test]
fn the_null_move_passes_the_turn_and_counts_as_a_quiet_ply() {
    let out = script("position startpos moves g1f3 0000 b1c3\nd\n");
    assert!(out.contains("2N2N2/PPPPPPPP/R1BQKB1R b KQkq - 3 2"), "{out}");
    let out = script("position startpos moves e2e4 f7f6 d1h5 0000\ngo depth 1\n");
    assert!(
        out.contains("ply 4: a side that is in check") && best_moves(&out) == ["0000"],
        "{out}"
    );
}
