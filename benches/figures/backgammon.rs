//! Backgammon beside GNU Backgammon.

use std::process::Command;

use serde_json::Value;

use crate::harness::{Bench, Measurement, Work, answers, number, output};

pub const MEASUREMENTS: &[Measurement] =
    &[("gnubg", duel), ("match", matches), ("speed", speed), ("loss", loss), ("pr", ratings)];

const GNUBG_SETUP: &str = "set confirm default no\nset display off\nset threads 1\nset player 0 human\n\
    set player 1 human\nset jacoby off\nset evaluation chequerplay evaluation plies 2\nnew game\n";
const CUBELESS: &str = "set cube use off\nset evaluation chequerplay evaluation cubeful off\n";
const MATCH: &str = "--rule match=7 --rule opening=standard";

fn gnubg() -> Command {
    let mut command = Command::new("gnubg");
    command.args(["-t", "-q", "-r"]);
    command
}

fn duel(bench: &Bench) {
    let [mean, error] = without_luck(bench, 0, "", bench.count_or(20_000), "luck_points");
    println!("  without the luck: {mean:+.4} ± {error:.4} points a game");
}

fn matches(bench: &Bench) {
    let [mean, error] = without_luck(bench, 2, MATCH, bench.count_or(1000), "luck_matches");
    println!(
        "  without the luck: {:.1}% ± {:.1} of the matches",
        50.0 + 100.0 * mean,
        100.0 * error
    );
}

/// Plays gnubg at a depth. Returns the mean of what we win beyond an even result and our `luck`, and
/// its 95% interval. Luck has a mean of zero, however well the review judges it.
fn without_luck(bench: &Bench, depth: u32, rules: &str, games: usize, luck: &str) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().display();
    let bots =
        ["engine:name=ours,hash=4", "gnubg:name=gnubg"].map(|it| format!("{it},depth={depth}"));
    // Each hint waits 10 ms for gnubg's worker thread, so quick games share a core.
    let threads = if depth == 0 { 4 } else { 1 };
    let flags = format!("{rules} --threads {threads} --timeout 2m --out '{out}'");
    println!("  {}", bench.play("backgammon", [&bots[0], &bots[1]], games, &flags));
    let played = std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    let reviews = answers(
        &mut bench.command(&format!("annotate backgammon '{out}' --depth 0 --hash 1 --threads 1")),
        "",
    );
    let mut pairs = vec![0.0; games / 2];
    for (game, review) in played.lines().map(|line| line.parse::<Value>().unwrap()).zip(reviews) {
        let seat = usize::from(game["players"][1] == "ours");
        let stake = game["result"]["points"].as_f64().map_or(1.0, |points| 2.0 * points);
        let won = stake * (number(&game["result"]["scores"][seat]) - 0.5);
        let [own, other] = [seat, 1 - seat].map(|seat| number(&review["players"][seat][luck]));
        pairs[number(&game["index"]) as usize / 2] += (won - own + other) / 2.0;
    }
    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let squares: f64 = pairs.iter().map(|pair| (pair - mean).powi(2)).sum();
    [mean, 1.96 * (squares / (count - 1.0) / count).sqrt()]
}

/// Matches between two weakened bots, as we and gnubg rate them, both two plies deep.
fn ratings(bench: &Bench) {
    for seed in 0..bench.count_or(10) {
        let folder = tempfile::tempdir().unwrap();
        let (out, bots) =
            (folder.path().display(), ["engine:depth=0,level=8", "engine:depth=0,level=4"]);
        bench.play(
            "backgammon",
            bots,
            2,
            &format!("{MATCH} --seed {seed} --threads 1 --out '{out}'"),
        );
        // gnubg reads one match from a file.
        let both = std::fs::read_to_string(folder.path().join("games.mat")).unwrap();
        std::fs::write(
            folder.path().join("first.mat"),
            &both[..both.rfind("; [Event \"").unwrap()],
        )
        .unwrap();
        let ours =
            bench.answer(&format!("annotate backgammon '{out}/first.mat' --depth 2 --threads 1"));
        let orders = format!(
            "set display off\nset threads 1\nimport mat \"{out}/first.mat\"\nanalyse match\nshow statistics match\n"
        );
        let said = String::from_utf8(output(&mut gnubg(), &orders)).unwrap();
        let rates = said.rsplit_once("Error rate mEMG (MWC)").unwrap().1.lines().next().unwrap();
        let rates = rates.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
        for (player, rate) in ours["totals"]["all"]["players"].as_array().unwrap().iter().zip(rates)
        {
            let (pr, own_rate, rate) =
                (number(&player["pr"]), number(&player["error_rate"]), rate.abs());
            println!(
                "  PR {pr:.1}, gnubg {:.1}; error rate {own_rate:.1}, gnubg {rate:.1}",
                rate / 2.0
            );
        }
    }
}

/// The shared decisions, and a file of their positions with the dice.
fn decisions(bench: &Bench, rules: &str) -> (Vec<Value>, String) {
    let lines =
        std::fs::read_to_string(format!("{}/backgammon/decisions.jsonl", bench.data)).unwrap();
    let decisions: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let position = |decision: &Value| {
        let shown = bench.answer(&format!(
            "show backgammon --fen={} --dice={} {rules}",
            decision["position"], decision["dice"]
        ));
        format!("{}\n", shown["full_position"].as_str().unwrap())
    };
    let positions = decisions.iter().map(position).collect();
    (decisions, positions)
}

fn speed(bench: &Bench) {
    for (kind, rules, settings) in [("cubeless", "", CUBELESS), ("in a match", MATCH, "")] {
        let (decisions, positions) = decisions(bench, rules);
        let setup = format!("{settings}{GNUBG_SETUP}");
        let hint = |position| format!("set gnubgid {position}\nhint 1\n");
        let hints = setup.clone() + &positions.lines().map(hint).collect::<String>();
        let (start_up, count) = (processor_seconds(&mut gnubg(), &setup), decisions.len() as u64);
        let mut ours = bench.command("analyze backgammon --file - --depth 2 --threads 1");
        bench.compare(
            &format!("plays {kind} at 2 plies, by processor time, against gnubg"),
            || Work { count, seconds: processor_seconds(&mut ours, &positions) },
            || Work { count, seconds: processor_seconds(&mut gnubg(), &hints) - start_up },
        );
    }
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
    let (decisions, positions) = decisions(bench, "");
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
