//! Backgammon matches and their review on the command line, and against GNU Backgammon.

use std::fs;

use serde_json::Value;

use crate::backgammon::gnubg;
use crate::{json, run};

const AFTER_CRAWFORD: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:5:6:0:7:10";

const MATCH: &str = " 3 point match\n\n Game 1\n Ann : 0                        Bob : 0\n  \
    1) 31: 8/5 6/5                 66: 24/18(2) 13/7(2)\n  2) 42: 8/2                      Doubles => 2\n  \
    3)  Takes                      42: 8/4 6/4\n                                  Wins 2 points\n\n \
    Game 2\n Ann : 0                        Bob : 2\n  1)                             61: 8/2 6/5\n  \
    2) 42: 8/4 6/4\n";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn analyze(position: &str, flags: &[&str]) -> Value {
    json(&[&["analyze", "backgammon", "--position", position, "--threads", "1"], flags].concat())
}

#[test]
fn an_id_brings_its_score_and_gets_its_xgid_back() {
    let analysis = analyze(AFTER_CRAWFORD, &["--depth", "1"]);
    assert_eq!((&analysis["best"], &analysis["xgid"]), (&"double".into(), &AFTER_CRAWFORD.into()));
    // GNU Backgammon writes this Match ID for it.
    assert_eq!(analysis["full_position"], "4HPwATDgc/ABMA:cAngAGAAKAAE");
    assert_eq!(analysis["lines"][0]["score"]["match_win"], 0.5);
    assert!(
        run(&["show", "backgammon", "--position", AFTER_CRAWFORD]).out.contains(AFTER_CRAWFORD)
    );
}

#[test]
fn the_closing_chances_are_those_before_the_roll() {
    let flags = ["analyze", "backgammon", "--depth", "0"];
    let win = 100.0 * number(&json(&flags)["before_roll"]["probabilities"]["win"]);
    assert!(run(&flags).out.contains(&format!("Chances: win {win:.1}%")));
}

#[test]
fn another_match_equity_table_is_used_or_refused_with_the_place() {
    let table = "<met>\n<pre-crawford-table type=\"explicit\">\n<row><me>0.5</me><me>0.7</me></row>\n\
        <row><me>0.3</me><me>0.5</me></row></pre-crawford-table>\n\
        <post-crawford-table><row><me>0.5</me><me>0.48</me></row></post-crawford-table></met>";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.xml");
    let position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:5:5:0:7:10";
    let flags = ["--depth", "0", "--option", &format!("met={}", path.display())];
    fs::write(&path, format!("\u{FEFF}\n<?xml version=\"1.0\"?>{table}")).unwrap();
    let pass = &analyze(position, &flags)["lines"][1];
    assert_eq!((&pass["move"], &pass["score"]["match_win"]), (&"pass".into(), &0.3.into()));
    for (from, to, causes) in [
        ("0.3", "30%", ["line 4", "'30%'"]),
        ("0.3", "0.4", ["line 2", "equal players"]),
        ("explicit", "zadeh", ["line 2", "formula"]),
        ("</met>", "", ["table.xml", "not XML"]),
    ] {
        fs::write(&path, table.replace(from, to)).unwrap();
        run(&[&["analyze", "backgammon"], &flags[..]].concat()).assert_refused(&causes);
    }
}

#[test]
fn a_review_rates_each_player_and_names_each_error() {
    let folder = tempfile::tempdir().unwrap();
    let [path, out] =
        ["a.mat", "out.mat"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&path, MATCH).unwrap();
    let annotate = ["annotate", "backgammon", &path, &path, "--depth", "0"];
    let games = run(&[&annotate[..], &["--json"]].concat()).out;
    let games: Vec<Value> = games.lines().map(|line| line.parse().unwrap()).collect();
    let moves = |game: usize| games[game]["moves"].as_array().unwrap();
    assert!(moves(1).iter().all(|mv| mv["decision"] == "play"), "the Crawford game has no cube");

    let ann = &games[0]["players"][0];
    let own = moves(0).iter().filter(|mv| mv["seat"] == 0);
    let lost: f64 = own.map(|mv| number(&mv["equity_lost"])).sum();
    // Two plays and a take count, and an obvious no-double does not.
    assert!(lost > 0.1 && (number(&ann["pr"]) - 500.0 * lost / 3.0).abs() < 1e-2, "{ann}");
    let double_sixes = &games[0]["rolls"][1];
    assert!(number(&double_sixes["luck"]) > 0.1 && double_sixes["seat"] == 1, "{double_sixes}");
    let decisions = |totals: &str| number(&games[3]["totals"][totals]["players"][0]["decisions"]);
    assert_eq!([decisions("file"), decisions("all")], [4.0, 8.0]);

    let summary = run(&[&annotate[..], &["--out", &out]].concat()).out;
    for part in [
        "Game 1, move 2 (0-0 to 3), 42: 8/2??  Ann.",
        "Game 2, move 1 (0-2 to 3, Crawford), 61: 8/2 6/5??  Bob.",
        "a.mat: 2 games\n  Ann: PR ",
        "In all: 4 games",
    ] {
        assert!(summary.contains(part), "{summary}");
    }
    let again = run(&["annotate", "backgammon", &out, "--depth", "0"]).out;
    assert_eq!(again, fs::read_to_string(&out).unwrap(), "a review replaces the one before");
}

#[test]
#[ignore = "needs gnubg"]
fn cube_decisions_at_every_kind_of_score_are_near_those_of_gnubg() {
    let boards =
        ["-b----E-C---bE--ac-cb-b-B-", "--BBCCC-A----A---abcccba--", "aa-BBBC-B---dD---c-e--a---"];
    let scores = [
        "0:0:1:00:0:0",
        "0:0:1:00:3:5",
        "0:0:1:00:5:3",
        "0:0:1:00:4:6",
        "1:1:1:00:1:4",
        "1:1:1:00:4:0",
    ];
    let ids = boards.map(|board| scores.map(|score| format!("XGID={board}:{score}:0:7:10")));
    let questions = ids.as_flattened().iter().map(|id| format!("set xgid {id}\nhint\n"));
    let answers = gnubg(&format!("set threads 1\nnew game\n{}", String::from_iter(questions)));
    let answers: Vec<_> = answers.split("Cubeful equities:").skip(1).collect();
    assert_eq!(answers.len(), ids.as_flattened().len());
    for (id, answer) in ids.as_flattened().iter().zip(answers) {
        let ours = &analyze(id, &["--depth", "2"])["cube"];
        for (key, label) in [("no_double", "No double"), ("double_take", "Double, take")] {
            let theirs = answer.split_once(label).unwrap().1.split_whitespace().next().unwrap();
            let theirs: f64 = theirs.parse().unwrap();
            let gap = (number(&ours[key]) - theirs).abs() / theirs.abs().max(1.0);
            assert!(gap < 0.08, "{id}: {ours}, and not {label} {theirs}");
        }
    }
}

#[test]
#[ignore = "needs gnubg"]
fn gnubg_plays_a_match_imports_it_and_saves_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let bots = ["--bot", "engine:depth=0,name=ours", "--bot", "gnubg:depth=0,name=theirs"];
    let rules = ["--rule", "match=5", "--rule", "opening=standard", "--games", "2", "--out", out];
    let summary = json(&[&["tournament", "backgammon"], &rules[..], &bots].concat());
    assert_eq!(summary["bots"][1]["forfeits"], 0);
    let (mat, sgf) = (format!("{out}/first.mat"), format!("{out}/first.sgf"));
    let both = fs::read_to_string(format!("{out}/games.mat")).unwrap();
    fs::write(&mat, &both[..both.rfind("; [Event \"").unwrap()]).unwrap();
    let said = gnubg(&format!("import mat \"{mat}\"\nsave match \"{sgf}\"\n"));
    assert!(!["Unrecognised", "Invalid", "Illegal"].iter().any(|it| said.contains(it)), "{said}");
    let review = |path: &str| run(&["annotate", "backgammon", path, "--depth", "0", "--json"]).out;
    assert!(review(&mat).contains("\"match_score\":\"0-0 to 5\""));
    assert_eq!(review(&mat), review(&sgf));
}
