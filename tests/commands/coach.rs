//! What a review says beyond its grades: reasons, openings, and a player's totals.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Run, json, root, run, run_with_input};

const GIVEAWAY: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 {[%clk 0:03:00]} e5 2. Nf3 Nc6 \
    3. Nxe5 {[%clk 0:01:00]} Nxe5 4. Qh5 d6 5. Qxf7+ {[%clk 0:00:05]} Kxf7 0-1\n\n";

fn annotate(text: &str, flags: &[&str]) -> Run {
    run_with_input(&[&["annotate", "chess", "-", "--depth", "7"], flags].concat(), text)
}

#[test]
fn a_queen_given_away_is_marked_even_a_piece_down_and_the_reason_is_told() {
    let review = annotate(GIVEAWAY, &["--json"]).last();
    let [knight, queen] = [4, 8].map(|at| &review["moves"][at]);
    assert_eq!([&knight["grade"], &queen["grade"]], ["blunder", "blunder"]);
    assert_eq!(knight["reason"], "It loses a knight for a pawn: the knight on e5 hangs.");
    assert_eq!(queen["reason"], "It loses a queen for a pawn: the queen on f7 hangs.");
    assert!(queen["refutation"][0].as_str().unwrap().ends_with("f7"));
    assert!(
        review["moves"][0]["reason"].is_null() && review["moves"][0]["refutation"] == json!([])
    );
    assert!(review["players"][0]["accuracy"].as_f64() < Some(65.0));
    assert_eq!([&review["eco"], &review["opening"]], ["C44", "Irish Gambit"]);
}

#[test]
fn the_same_loss_costs_strong_players_more() {
    let loss = |rating| {
        annotate(GIVEAWAY, &["--json", "--rating", rating]).last()["moves"][4]["loss"].as_f64()
    };
    assert!(loss("2400") > loss("1000"));
    annotate(GIVEAWAY, &["--rating", "12"]).assert_refused(&["400"]);
}

#[test]
fn a_record_gets_whites_scores_keeps_its_clocks_and_loses_another_programs_marks() {
    let lichess = "1. e4?? { [%eval -9.0] [%clk 0:03:00] } { Blunder. d4 was best. } (1. d4 d5) 1... f6 {mine} 2. d4 g5 3. Qh5# 1-0";
    let text = annotate(lichess, &[]).out.replace('\n', " ");
    for gone in ["-9.0", "was best", "(1. d4", "e4 $4"] {
        assert!(!text.contains(gone), "{text}");
    }
    for kept in [
        "] [%clk 0:03:00]}",
        "mine",
        "g5 $4 {[%eval #1]}",
        "to #1 for White. It allows mate in 1. Punished by 3. Qh5#",
    ] {
        assert!(text.contains(kept), "{kept}: {text}");
    }
}

#[test]
fn a_players_errors_are_totalled_over_games_and_seats() {
    let games =
        format!("{GIVEAWAY}[White \"Bob\"]\n[Black \"ann\"]\n\n1. e4 f6 2. d4 g5 3. Qh5# 1-0\n");
    let habits = annotate(&games, &["--player", "Ann", "--json"]).last();
    let blunders = |list: &str, name: &str| {
        habits[list]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name)
            .map(|it| it["blunders"].clone())
    };
    assert_eq!([&habits["games"], &habits["moves"], &habits["blunders"]], [2, 7, 3]);
    assert_eq!(blunders("by_kind", "hanging piece"), Some(json!(2)));
    assert_eq!(blunders("by_kind", "mate allowed"), Some(json!(1)));
    assert_eq!(blunders("by_phase", "opening"), Some(json!(3)));
    assert_eq!(blunders("by_opening", "Irish Gambit, as white"), Some(json!(2)));
    assert_eq!(blunders("by_clock", "under 10 s"), Some(json!(1)));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, games).unwrap();
    run(&["annotate", "chess", file.path().to_str().unwrap(), "--player", "Anne"])
        .assert_refused(&["'Anne'", "Ann; Bob"]);
}

#[test]
fn a_users_file_names_openings_in_any_order_of_moves() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let named = |names: &str| {
        fs::write(&file, names).unwrap();
        annotate("1. Nf3 d5 2. d4 e6 *", &["--json", "--openings", file.path().to_str().unwrap()])
    };
    for names in [
        "eco\tname\tpgn\r\nX1\tMine\t1. d4 d5 2. Nf3\r\n",
        "[Opening \"Mine\"]\n\n1. d4 d5 2. Nf3 *",
    ] {
        assert_eq!(named(names).last()["opening"], "Mine");
    }
    named("Mine\t1. d4\nOther\t1. d5").assert_refused(&["line 2", "d5"]);
}

#[test]
fn other_games_tell_of_men_lost_and_of_values_thrown_away() {
    let reasons = |game: &str, flags: &str| {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let words = format!("tournament {game} --bot random --games 4 --max-plies 30 --out {out}");
        json(&Vec::from_iter(words.split(' ')));
        let reviews =
            run(&Vec::from_iter(format!("annotate {game} {out} --json {flags}").split(' '))).json();
        let moves = reviews.iter().flat_map(|review| review["moves"].as_array().unwrap());
        String::from_iter(moves.filter_map(|judged: &Value| judged["reason"].as_str()))
    };
    json(&["solve", "wolf"]);
    assert!(reasons("wolf", "--depth 2").contains("With perfect play it turns a win into a loss."));
    assert!(reasons("draughts", "--depth 6").contains("It loses 2 men for 1."));
    assert!(reasons("mills", "--depth 5").contains("closes a mill"));
}

#[test]
fn a_review_does_not_hang_on_the_threads_and_a_long_page_packs_its_games() {
    let games = fs::read_to_string(root().join("tests/samples/games.pgn")).unwrap();
    assert_eq!(
        annotate(&games, &["--threads", "1"]).out,
        annotate(&games, &["--threads", "3"]).out
    );
    let page = annotate(&GIVEAWAY.repeat(7), &["--html"]).out;
    assert_eq!(
        [page.matches("<h2>").count(), page.matches("<details data-packed").count()],
        [5, 2]
    );
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_bears_out_every_reason() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let flags = [
        "--games",
        "16",
        "--nodes",
        "500",
        "--opening-plies",
        "0",
        "--max-plies",
        "70",
        "--out",
        out,
    ];
    json(
        &[
            &["tournament", "chess", "--bot", "engine:level=1", "--bot", "engine:level=3"][..],
            &flags,
        ]
        .concat(),
    );
    let reviews = run(&["annotate", "chess", out, "--nodes", "4000", "--json"]).out;
    assert!(reviews.matches("\"reason\":\"It ").count() > 40);
    let check = |reviews: String| {
        let mut python = Command::new("python3");
        python.arg(root().join("tests/commands/reasons.py"));
        assert_cmd::Command::from_std(python).write_stdin(reviews).assert()
    };
    check(reviews.replace("It loses a knight", "It loses a rook")).failure();
    check(reviews).success();
}
