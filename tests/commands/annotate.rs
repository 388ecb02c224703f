//! `annotate`, and `analyze --pgn`.

use std::fs;

use crate::{json, run, run_with_input, shared};

const TRAP: &str = "[Event \"<b>x</b>\"]\n[White \"</title><img src=x>\"]\n[Mine \"1\"]\n\n\
    1. e4 {best <i>by</i> test} e5 (1... c5 2. Nf3) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

#[test]
fn a_blunder_is_marked_and_all_that_was_there_is_kept() {
    let written = run_with_input(&["annotate", "chess", "-", "--depth", "6"], TRAP).out;
    let text = written.replace('\n', " ");
    for kept in ["[Mine \"1\"]", "{best <i>by</i> test}", "(1... c5 2. Nf3)", "Qxf7# 1-0"] {
        assert!(text.contains(kept), "{written}");
    }
    assert!(
        text.contains("Nf6 $4 {[%eval #1]} {Blunder: from ")
            && text.contains("by 4. Qxf7#} (3... "),
        "{text}"
    );
    let again = run_with_input(&["annotate", "chess", "-", "--check", "--json"], written).last();
    assert_eq!(again["plies"], 7);
}

#[test]
fn a_player_who_is_behind_still_errs_by_walking_into_a_mate() {
    let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
    let review =
        run_with_input(&["annotate", "chess", "-", "--depth", "7", "--json"], legal).last();
    let taken = &review["moves"][9];
    assert_eq!([&taken["san"], &taken["grade"], &taken["best"]], ["Bxd1", "blunder", "d6e5"]);
    assert_eq!(taken["score"]["mate"], -2);
}

#[test]
fn a_broken_game_is_reported_with_its_line_and_the_rest_go_on() {
    let games = format!("{TRAP}\n[Event \"b\"]\n1. e4 e4 *\n[Event \"c\"]\n1. d4 -- 2. c4 *");
    let run = run_with_input(&["annotate", "chess", "-", "--depth", "4", "--json"], games);
    let [first, broken, last] = &run.json()[..] else { panic!("{}", run.out) };
    assert_eq!((run.code, &broken["line"], &last["plies"]), (Some(2), &8.into(), &3.into()));
    assert_eq!(
        (&first["moves"][5]["grade"], &first["moves"][5]["san"]),
        (&"blunder".into(), &"Nf6".into())
    );
}

#[test]
fn the_side_that_blunders_is_the_less_accurate() {
    let review = run_with_input(&["annotate", "chess", "-", "--depth", "8", "--json"], TRAP).last();
    let [white, black] = [0, 1].map(|seat| &review["players"][seat]);
    assert_eq!([&white["blunders"], &black["blunders"]], [0, 1]);
    let [white, black] = [white, black].map(|player| player["accuracy"].as_f64().unwrap());
    // One of Black's three moves counts for nothing.
    assert!(black < 67.0 && white > black, "{white} against {black}");
}

#[test]
fn the_page_keeps_text_as_text_and_no_output_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let [games, page] =
        ["a.pgn", "a.html"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&games, TRAP).unwrap();
    assert_eq!(run(&["annotate", "chess", &games, "--depth", "8", "--html", &page]).code, Some(0));
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img") && !page.contains("<i>"));
    assert_eq!(page.matches("<svg").count(), 3, "a graph, the blunder and the last position");
    run(&["annotate", "chess", &games, "--out", &games]).assert_refused(&["also the input"]);
    assert_eq!(fs::read_to_string(&games).unwrap(), TRAP);
}

#[test]
fn a_page_holds_no_bots_settings_and_lists_what_it_left_out() {
    let games = "[White \"uci:depth=2,cmd=/home/ann/x\"]\n\
        [Black \"engine:option.level=3,option.EvalFile=/home/ann/y\"]\n1. e4 {uci:cmd=/home/ann/x hung} *\n\n1. e5 *";
    let page = run_with_input(&["annotate", "chess", "-", "--depth", "1", "--html"], games).out;
    assert!(page.contains("uci:depth=2,cmd=… – engine:option.level=3,option.EvalFile=…"), "{page}");
    assert!(!page.contains("/home") && page.contains("line 5: illegal move"), "{page}");
}

#[test]
fn a_tournament_of_any_game_is_reviewed_under_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let bots = ["--bot", "engine:depth=3", "--bot", "random", "--games", "2", "--seed", "1"];
    json(&[&["tournament", "mills", "--variant", "six", "--out", out][..], &bots].concat());
    let reviews = run(&["annotate", "mills", out, "--depth", "3", "--json"]).json();
    let accuracy = |name: &str| {
        let players = reviews.iter().flat_map(|review| review["players"].as_array().unwrap());
        let own = players.filter(|player| player["name"].as_str().unwrap().starts_with(name));
        own.map(|player| player["accuracy"].as_f64().unwrap()).sum::<f64>()
    };
    assert!(reviews.len() == 2 && accuracy("engine") > accuracy("random"), "{reviews:?}");
    let with_flag = json(&["annotate", "mills", out, "--rule", "quiet-plies=0", "--check"]);
    assert_eq!(with_flag["games"], 2, "a flag overrules only what it names");
}

#[test]
fn analyze_takes_a_position_from_a_game() {
    let from_game = |ply| {
        run_with_input(
            &["analyze", "chess", "--pgn", "-", "--ply", ply, "--depth", "2", "--json"],
            TRAP,
        )
    };
    let best = &from_game("6").last()["lines"][0];
    assert_eq!((&best["move"], &best["chances"]["win"]), (&"h5f7".into(), &1.0.into()));
    from_game("8").assert_refused(&["7 plies"]);
}

#[test]
#[ignore = "reads ../shared/data/pgn, and needs pgn-extract"]
fn pgn_extract_reads_the_same_moves_from_what_is_written() {
    let moves = |path: &std::path::Path| {
        let flags = ["-s", "-C", "-N", "-V", "--notags", "-w100000"];
        let read =
            std::process::Command::new("pgn-extract").args(flags).arg(path).output().unwrap();
        assert!(read.stderr.is_empty(), "{}", String::from_utf8_lossy(&read.stderr));
        read.stdout
    };
    let folder = tempfile::tempdir().unwrap();
    for name in ["match-1997", "annotated-crlf", "broadcast-clocks", "lichess-evals"] {
        let (given, written) = (shared(&format!("pgn/{name}.pgn")), folder.path().join(name));
        let paths = [&given, &written].map(|path| path.to_str().unwrap());
        assert_eq!(
            run(&["annotate", "chess", paths[0], "--depth", "2", "--out", paths[1]]).code,
            Some(0)
        );
        assert!(moves(&given).len() > 50 && moves(&given) == moves(&written), "{name}");
    }
}

#[test]
fn a_session_of_backgammon_keeps_its_running_score() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let bots = ["--bot", "random:name=a", "--bot", "random:name=b", "--games", "4"];
    json(&[&["tournament", "backgammon", "--out", out], &bots[..]].concat());
    let played = folder.path().join("games.mat");
    let reviewed = run(&["annotate", "backgammon", played.to_str().unwrap(), "--depth", "0"]).out;
    let scores = |text: &str| {
        let lines = text.lines().skip_while(|line| !line.contains("Game 4"));
        lines.take(2).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(scores(&reviewed).len(), 2, "{reviewed}");
    assert_eq!(scores(&reviewed), scores(&std::fs::read_to_string(played).unwrap()));
}

#[test]
fn the_comments_of_a_mat_file_outlast_any_number_of_reviews() {
    let mat = "; From: my club\n 0 point match\n Game 1\n A : 0    B : 0\n  1) 31: 24/23 24/21\n\
        ; what a start\n  2)                             64: 24/18 13/9\n";
    let review =
        |text: &str| run_with_input(&["annotate", "backgammon", "-", "--depth", "0"], text).out;
    let first = review(mat);
    let second = review(&first);
    for kept in ["; From: my club\n", "; Row 1, 24/23 24/21. what a start\n", "Blunder"] {
        assert_eq!([&first, &second].map(|text| text.matches(kept).count()), [1, 1], "{second}");
    }
}

#[test]
fn records_bring_their_rules_and_no_move_is_lost() {
    let mat = "; [Site \"x\"]\n3 point match\n Game 1\n A : 0    B : 0\n  1) 31: 8/5 6/5              \
        64: 24/18 13/9\n  2) Doubles => 2             Takes\n      Wins 4 points\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record");
    for (game, text, kept) in [
        ("draughts", "[GameType \"20\"]\n1. 32 - 28 19- 23 2. 28x19* *", &["19-23", "28x19"][..]),
        ("go", "(;SZ[13]KM[6.50];B[mm])", &["SZ[13]", "KM[6.50]", ";B[mm]"]),
        ("backgammon", mat, &["[Site \"x\"]", "3 point match", "Wins 4 points"]),
    ] {
        fs::write(&path, text).unwrap();
        let run = run(&["annotate", game, path.to_str().unwrap(), "--depth", "1"]);
        assert!(kept.iter().all(|part| run.out.contains(part)), "{}{}", run.out, run.errors);
    }
    let check = |game, text: &str| {
        run_with_input(&["annotate", game, "-", "--check", "--json"], text).last()
    };
    assert_eq!(check("draughts", "1. 22 18 *")["broken"], 1);
    let unclosed =
        check("chess", "[White \"a\"]\n\n1. e4 {oops\n\n[White \"b\"]\n\n1. d4 {x} d5 *");
    assert_eq!(unclosed, serde_json::json!({ "games": 1, "plies": 2, "broken": 1 }));
}

#[test]
fn a_second_review_replaces_the_first_and_a_failed_one_nothing() {
    let review = |text: &str| run_with_input(&["annotate", "chess", "-", "--depth", "3"], text).out;
    let first = review(TRAP);
    assert!(first.contains("Blunder"), "{first}");
    assert_eq!(review(&first), first);
    let stale = review("1. e4 $4 {Blunder: from +0.50 to -9.00} (1. d4) e5 $1 *");
    assert!(
        stale.contains("e5 $1")
            && ["$4", "Blunder", "(1. d4"].iter().all(|gone| !stale.contains(gone)),
        "{stale}"
    );

    let kept = tempfile::NamedTempFile::new().unwrap();
    fs::write(&kept, "precious").unwrap();
    let arguments = ["annotate", "chess", "-", "--force", "--out", kept.path().to_str().unwrap()];
    run_with_input(&arguments, "1. e5 *").assert_refused(&["was not written"]);
    assert_eq!(fs::read_to_string(&kept).unwrap(), "precious");
}

#[test]
fn stored_scores_that_cannot_be_true_are_refused() {
    let game =
        r#"{"start":"7k/8/6K1/8/8/8/8/R7 w - -","moves":["a1a8"],"result":{"scores":[1,0]}}"#;
    let check = |scores| {
        run_with_input(&["annotate", "chess", "-", "--check"], game.replace("[1,0]", scores))
    };
    assert_eq!(check("[1,0]").code, Some(0));
    for (scores, fault) in
        [("[7,7]", "not a share"), ("[1]", "not a share"), ("[0,1]", "end in checkmate")]
    {
        let refused = check(scores);
        assert!(refused.code == Some(2) && refused.errors.contains(fault), "{}", refused.errors);
    }
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn what_the_engine_did_without_is_in_the_review() {
    let path = format!("{}:nowhere", shared("syzygy").display());
    let review = run_with_input(
        &["annotate", "chess", "-", "--depth", "1", "--json", "--syzygy", &path],
        TRAP,
    )
    .last();
    assert!(review["warnings"][0].as_str().unwrap().contains("cannot read nowhere"), "{review}");
}
