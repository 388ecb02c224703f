//! Backgammon beside GNU Backgammon.

use std::process::Command;

use serde_json::Value;

use crate::harness::{Bench, Measurement, Work, answers, number, output};

pub const MEASUREMENTS: &[Measurement] = &[("gnubg", duel), ("speed", speed), ("loss", loss)];

const GNUBG_SETUP: &str = "set confirm default no\nset display off\nset threads 1\nset player 0 human\n\
    set player 1 human\nset cube use off\nset jacoby off\nset evaluation chequerplay evaluation cubeful off\n\
    set evaluation chequerplay evaluation plies 2\nnew game\nset turn 1\n";

fn duel(bench: &Bench) {
    // Each hint waits 10 ms for gnubg's worker thread, so many games share a core.
    let (bots, flags) = (["engine:depth=0,hash=1", "gnubg:depth=0"], "--threads 16 --timeout 2m");
    println!("  {}", bench.play("backgammon", bots, bench.count_or(20_000), flags));
}

/// The shared decisions, and a file of their positions with the dice.
fn decisions(bench: &Bench) -> (Vec<Value>, String) {
    let lines =
        std::fs::read_to_string(format!("{}/backgammon/decisions.jsonl", bench.data)).unwrap();
    let decisions: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let position = |decision: &Value| {
        let shown = bench.answer(&format!(
            "show backgammon --fen={} --dice={}",
            decision["position"], decision["dice"]
        ));
        format!("{}\n", shown["full_position"].as_str().unwrap())
    };
    let positions = decisions.iter().map(position).collect();
    (decisions, positions)
}

fn speed(bench: &Bench) {
    let (decisions, positions) = decisions(bench);
    let hint = |decision: &Value| {
        let [position, dice] = ["position", "dice"].map(|key| decision[key].as_str().unwrap());
        format!("set board {position}\nset dice {} {}\nhint 1\n", &dice[..1], &dice[1..])
    };
    let hints = GNUBG_SETUP.to_owned() + &decisions.iter().map(hint).collect::<String>();
    let gnubg =
        |input: &str| processor_seconds(Command::new("gnubg").args(["-t", "-q", "-r"]), input);
    let (start_up, count) = (gnubg(GNUBG_SETUP), decisions.len() as u64);
    let mut ours = bench.command("analyze backgammon --file - --depth 2 --threads 1");
    bench.compare(
        "decisions at 2 plies, by processor time, against gnubg",
        || Work { count, seconds: processor_seconds(&mut ours, &positions) },
        || Work { count, seconds: gnubg(&hints) - start_up },
    );
}

/// gnubg idles between its hints, which a clock would count against it.
fn processor_seconds(command: &mut Command, input: &str) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let used_by_children = || {
        let status = std::fs::read_to_string("/proc/self/stat").unwrap();
        let fields = status.rsplit_once(") ").unwrap().1.split(' ');
        fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
            / TICKS_A_SECOND
    };
    let before = used_by_children();
    output(command, input);
    used_by_children() - before
}

fn loss(bench: &Bench) {
    let (decisions, positions) = decisions(bench);
    for depth in 0..=2 {
        let found = answers(
            &mut bench.command(&format!("analyze backgammon --file - --depth {depth}")),
            &positions,
        );
        let lost = |(decision, analysis): (&Value, &Value)| {
            let plays = decision["plays"].as_array().unwrap();
            let played = plays.iter().find(|play| play["after"] == analysis["lines"][0]["after"]);
            number(&plays[0]["equity"]) - number(&played.expect("a legal play")["equity"])
        };
        let mean = decisions.iter().zip(&found).map(lost).sum::<f64>() / decisions.len() as f64;
        println!("  equity lost a decision at depth {depth}: {mean:.5}");
    }
}
