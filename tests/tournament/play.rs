//! Pairings, openings, limits, adjudication and the summary.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Scratch, each, mock};

fn of_bots(summary: &Value, field: &str) -> Value {
    each(summary["bots"].as_array().unwrap(), &format!("/{field}"))
}

#[test]
fn a_round_robin_ranks_its_bots() {
    let scratch = Scratch::new();
    let bots = ["random", "engine:depth=4,name=deep", "engine:depth=1,name=shallow"];
    let summary = scratch.play(&bots, "--games 8");
    assert_eq!((&summary["games"], &summary["sprt"]), (&json!(24), &Value::Null));
    assert_eq!(of_bots(&summary, "name"), json!(["random", "deep", "shallow"]));
    let elo = |bot: usize| summary["bots"][bot]["elo"].as_f64().unwrap();
    assert!(elo(1) > elo(2) && elo(2) > elo(0), "{summary}");

    let games = scratch.games();
    assert_eq!(each(&games, "/index"), (0..24).collect::<Value>());
    for pair in games.chunks(2) {
        assert_eq!(pair[0]["start"], pair[1]["start"]);
        assert_eq!(pair[0]["players"], json!([pair[1]["players"][1], pair[1]["players"][0]]));
    }
    let deep_won = |game: &&Value| {
        (0..2).any(|seat| game["players"][seat] == "deep" && game["result"]["scores"][seat] == 1)
    };
    assert_eq!(summary["bots"][1]["wins"], games.iter().filter(deep_won).count());

    let text = scratch.run(&bots, "--games 8").expect_code(0).stdout;
    let leaders = text.lines().filter(|line| line.starts_with("1  deep"));
    assert_eq!(leaders.count(), 3, "the standings, the cross table and the seats: {text}");
}

#[test]
fn in_a_gauntlet_only_the_first_bot_meets_the_others() {
    let scratch = Scratch::new();
    scratch.play(&["random:name=a", "random:name=b", "random:name=c"], "--gauntlet --games 2");
    let expected = json!([["a", "b"], ["b", "a"], ["a", "c"], ["c", "a"]]);
    assert_eq!(each(&scratch.games(), "/players"), expected);
}

#[test]
fn one_bot_plays_itself_from_openings_that_the_seed_varies() {
    let starts = |flags: &str| {
        let scratch = Scratch::new();
        let flags = format!("--depth 1 --games 20 --max-plies 10 {flags}");
        let summary = scratch.play(&["engine"], &flags);
        assert_eq!(of_bots(&summary, "name"), json!(["engine", "engine #2"]));
        scratch.games().iter().map(|game| game["start"].to_string()).collect::<HashSet<_>>()
    };
    assert_eq!(starts("--seed 1").len(), 20);
    assert!(starts("--seed 1").is_disjoint(&starts("--seed 2")));
    assert_eq!(starts("--opening-plies 0").len(), 1);
    assert!(starts("--opening-plies 0 --variant 960").len() == 20);
}

#[test]
fn a_book_of_positions_is_played_in_order_or_shuffled() {
    let book: Vec<_> =
        (1..=8).map(|move_| format!("4k3/8/8/8/8/8/8/R3K3 w - - 0 {move_}")).collect();
    let starts = |flags: &str| {
        let scratch = Scratch::new();
        scratch.write("book.epd", format!("\u{FEFF}# rooks\r\n\r\n{} bm Ra8;", book.join("\r\n")));
        let finished = scratch.run(&["random"], &format!("--openings book.epd --games 18 {flags}"));
        finished.expect_code(0).expect_message("the book starts over at game 17");
        let games = scratch.games();
        games
            .iter()
            .step_by(2)
            .map(|game| game["start"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(starts(""), [&book[..], &book[..1]].concat());
    let mut shuffled = starts("--shuffle");
    assert_eq!(shuffled.pop().as_ref(), shuffled.first());
    assert_ne!(shuffled, book);
    shuffled.sort();
    assert_eq!(shuffled, book);
}

#[test]
fn a_book_of_games_gives_their_first_moves() {
    let scratch = Scratch::new();
    scratch
        .write("book.pgn", "[Event \"a\"]\n\n1. e4 c5 2. Nf3 d6 *\n\n[Event \"b\"]\n\n1. d4 *\n");
    scratch
        .play(&[&mock(""), "random"], "--openings book.pgn --opening-plies 3 --games 4 --depth 1");
    let games = scratch.games();
    assert_eq!(each(&games, "/book_plies"), json!([3, 3, 1, 1]));
    assert_eq!(each(&games, "/moves/0"), json!(["e2e4", "e2e4", "d2d4", "d2d4"]));
    assert!(
        scratch.read("out/games.pgn").contains("1. e4 {book} 1... c5 {book} 2. Nf3 {book} 2...")
    );
}

#[test]
fn a_uci_engine_is_told_its_options_and_its_limits() {
    for (limits, expected) in [
        ("--nodes 500 --depth 3", "depth 3 nodes 500"),
        ("--time 20s", "movetime 20000"),
        ("--tc 100+0.1", "wtime 100000 btime 100000 winc 100 binc 100"),
        ("--tc 40/60", "wtime 60000 btime 60000 movestogo 40"),
    ] {
        let scratch = Scratch::new();
        let bot = format!("{},hash=8,option.play style=a,, b", mock(""));
        scratch.play(&[&bot, "random"], &format!("--games 2 --threads 1 {limits}"));
        assert_eq!(scratch.heard("go ")[0], expected);
        let options =
            ["Threads value 1", "Hash value 8", "OwnBook value false", "Play Style value a, b"];
        assert_eq!(scratch.heard("setoption name "), options);
        let times = |start| scratch.heard(start).len();
        assert_eq!([times("pid "), times("ucinewgame"), times("quit")], [1, 2, 1]);
    }
}

#[test]
fn the_referee_ends_games_by_the_scores_or_the_length() {
    for (scores, flags, reason, plies) in [
        ([-700, 700], "--resign score=700,moves=2", "adjudication: resignation", 3),
        ([5, -5], "--draw score=5,moves=2,after=3", "adjudication: draw", 6),
        ([-700, 0], "--resign --draw --max-plies 9", "adjudication: length", 9),
    ] {
        let scratch = Scratch::new();
        let [first, second] = scores.map(|score| mock(&format!("score={score}")));
        scratch.play(
            &[&first, &second.replace("name=mock", "name=b")],
            &format!("--games 1 --depth 1 {flags}"),
        );
        let game = &scratch.games()[0];
        let shares = if plies == 3 { json!([0, 1]) } else { json!([0.5, 0.5]) };
        assert_eq!(game["result"], json!({ "scores": shares, "reason": reason }));
        assert_eq!(game["moves"].as_array().unwrap().len(), plies);
    }
}

#[test]
fn a_test_stops_the_run_either_way() {
    for (bots, accepted) in [(["engine", "random"], "H1"), (["random", "engine"], "H0")] {
        let scratch = Scratch::new();
        let summary = scratch.play(&bots, "--depth 2 --sprt -20,30");
        assert_eq!(summary["sprt"]["accepted"], accepted);
        assert!(summary["sprt"]["llr"].as_f64().unwrap().abs() > 2.94);
        assert_eq!(summary["games"], scratch.games().len());
        assert!(scratch.read("out/report.html").contains("<polyline"));
    }
}

#[test]
fn a_perfect_score_gives_a_bound_and_no_estimate() {
    let (scratch, loser) = (Scratch::new(), mock("fault=illegal"));
    let summary = scratch.play(&["random", &loser], "--games 20 --depth 1");
    assert_eq!(of_bots(&summary, "wins"), json!([20, 0]));
    assert_eq!(of_bots(&summary, "elo"), json!([null, null]));
    let text = scratch.run(&["random", &loser], "--games 20 --depth 1").stdout;
    assert!(text.contains("random leads by at least 166 Elo"), "{text}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}
