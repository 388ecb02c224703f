//! `plywood check-engine`

use serde_json::Value;

use crate::support::{Finished, PLYWOOD, Scratch, mock_engine};

/// The exit code, and each check that did not pass with its verdict and its detail.
fn check(command: &str, flags: &str) -> (Option<i32>, Vec<String>) {
    let scratch = Scratch::new();
    let run =
        scratch.plywood(&format!("check-engine --json --timeout 1m {flags}")).arg(command).output();
    let finished = Finished::from(run.unwrap());
    let lines = finished.stdout.lines().map(|line| line.parse::<Value>().unwrap());
    let lapses = lines.filter(|line| line["detail"].is_string());
    let tell = |line: Value| {
        ["verdict", "check", "detail"].map(|it| line[it].as_str().unwrap().to_owned()).join(": ")
    };
    (finished.code, lapses.map(tell).collect())
}

#[test]
fn our_own_engines_pass_every_check() {
    std::thread::scope(|scope| {
        for (kind, words, flags) in [
            ("uci", "", ""),
            ("ugi", "mills", "--game mills"),
            ("hub", "", ""),
            ("gtp", "--nodes 20", ""),
        ] {
            let bot = format!("{kind}:cmd={PLYWOOD} {kind} {words}");
            scope.spawn(move || assert_eq!(check(&bot, flags), (Some(0), vec![])));
        }
    });
}

#[test]
fn each_fault_is_named() {
    let (code, lapses) = check(&mock_engine(), "");
    assert_eq!(code, Some(0));
    let names: Vec<_> = lapses.iter().map(|lapse| lapse.rsplit_once(": ").unwrap().0).collect();
    assert_eq!(names, ["warning: unknown word before a command", "warning: searchmoves"]);
    for (argument, named) in [
        ("start=exit", "fault: start: crashed (exit status: 3; it said 'out of cheese')"),
        ("fault=illegal", "fault: depth: named the illegal move 'a1a1' in "),
        ("fault=crash", "fault: moves: crashed"),
        ("fault=bad-line", "fault: info: showed the illegal move 'a1a1'"),
        ("score=M1.5", "fault: info: sent 'mate 1.5', which is no number"),
    ] {
        let (code, lapses) = check(&format!("{} {argument}", mock_engine()), "");
        assert!(
            code == Some(1) && lapses.iter().any(|it| it.starts_with(named)),
            "{argument}: {lapses:?}"
        );
    }
    assert_eq!(check("no-such-engine", ""), (Some(2), vec![]));
    assert_eq!(check(&mock_engine(), "--protocol ugi"), (Some(2), vec![]));
}

#[test]
#[ignore = "needs Stockfish, GNU Go and Python"]
fn other_programs_have_no_fault() {
    let agent = concat!("python3 ", env!("CARGO_MANIFEST_DIR"), "/examples/agent.py");
    for (command, flags) in [
        ("stockfish", ""),
        ("gnugo --mode gtp", "--protocol gtp"),
        (agent, "--protocol ugi --game backgammon"),
    ] {
        let (code, lapses) = check(command, flags);
        assert_eq!(code, Some(0), "{lapses:?}");
    }
}
