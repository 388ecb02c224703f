//! What a run tells of its games: the log, faults, details and the standing.

use serde_json::json;

use crate::support::{Scratch, mock};

const SHORT: &str = "--games 2 --depth 1 --max-plies 6 --threads 1";

#[test]
fn the_log_has_every_line_with_its_time_and_goes_on_after_a_resume() {
    let (scratch, bot) = (Scratch::new(), mock("fault=crash game=2"));
    scratch.play(&[&bot, "random"], &format!("{SHORT} --log all.log"));
    let log = scratch.read("all.log");
    let entries: Vec<_> =
        log.lines().skip(1).map(|line| line.split_once(" mock[1] ").unwrap()).collect();
    let times: Vec<jiff::Timestamp> =
        entries.iter().map(|entry| entry.0.parse().unwrap()).collect();
    assert!(times.is_sorted());
    let marked = |mark| entries.iter().filter_map(move |entry| entry.1.strip_prefix(mark));
    let heard: Vec<_> = scratch.heard("").into_iter().skip_while(|line| line != "uci").collect();
    assert_eq!(marked("> ").collect::<Vec<_>>(), heard);
    assert_eq!(marked("< bestmove ").count(), 4);
    assert_eq!(marked("! ").collect::<Vec<_>>(), ["out of cheese"]);
    assert!(marked("- ").any(|event| event == "plays game 2 as black"));

    scratch.play(&[&bot, "random"], &format!("{} --log all.log", SHORT.replace('2', "3")));
    assert!(scratch.read("all.log").strip_prefix(&log).unwrap().contains("plays game 3 as white"));
}

#[test]
fn a_log_harms_no_other_file_and_is_not_lost_in_silence() {
    let (scratch, bot) = (Scratch::new(), mock(""));
    scratch.write("notes", "mine");
    scratch
        .run(&[&bot], &format!("{SHORT} --log notes"))
        .expect_code(2)
        .expect_message("not a log");
    assert_eq!(scratch.read("notes"), "mine");
    scratch
        .run(&[&bot], &format!("{SHORT} --log /dev/full"))
        .expect_code(1)
        .expect_message("/dev/full");
    scratch.play(&[&bot], &format!("{SHORT} --log notes --force"));
    assert!(scratch.read("notes").starts_with("# Plywood's log"));
}

#[test]
fn a_forfeit_shows_the_last_lines_under_the_games_number() {
    let scratch = Scratch::new();
    let finished = scratch.run(&[&mock("fault=illegal game=1"), "random"], SHORT).expect_code(0);
    let position = format!("> position {}", scratch.heard("position ")[1]);
    let told = format!("{position}\n  > go depth 1\n  < bestmove a1a1\n");
    finished.expect_message("game 1: forfeit: illegal move").expect_message(&told);
    let lines = scratch.games()[0]["forfeit"]["lines"].as_array().unwrap().clone();
    assert!(lines.ends_with(&[position.into(), "> go depth 1".into(), "< bestmove a1a1".into()]));
}

#[test]
fn an_illegal_move_in_a_line_is_told_and_costs_no_game() {
    let scratch = Scratch::new();
    let finished =
        scratch.run(&[&mock("fault=bad-line game=2"), "random"], &format!("{SHORT} --json"));
    let told = "game 2: mock showed the illegal move 'a1a1' in the line 'a1a1' from ";
    assert_eq!(finished.expect_code(0).expect_message(told).json()["bots"][0]["forfeits"], 0);
    let counts = scratch.games().into_iter().map(|game| game["warnings"].as_array().map(Vec::len));
    assert_eq!(counts.collect::<Vec<_>>(), [None, Some(1)]);
}

#[test]
fn unknown_words_before_a_move_are_passed_over() {
    let summary = Scratch::new().play(&[&mock("fault=preamble"), "random"], SHORT);
    assert_eq!(summary["bots"][0]["forfeits"], 0);
}

#[test]
fn records_hold_the_details_that_are_asked_for_and_count_mates_in_plies() {
    let scratch = Scratch::new();
    let bots = [mock("score=M3"), mock("score=M-2").replace("name=mock", "name=rival")];
    scratch.play(&[&bots[0], &bots[1]], "--games 1 --tc 100 --max-plies 2 --details");
    let (game, pgn) = (&scratch.games()[0], scratch.read("out/games.pgn"));
    assert_eq!(
        [&game["nodes"], &game["seldepths"], &game["nps"]],
        [3, 2, 4].map(|it| json!([it, it])).each_ref()
    );
    let (spent, left) =
        (game["millis"][0].as_f64().unwrap(), game["millis_left"][0].as_f64().unwrap());
    assert!((100_000.0 - spent - left).abs() <= 1.0);
    let (spent, left, mv) = (spent / 1e3, left / 1e3, &game["moves"][0]);
    assert!(
        pgn.contains(&format!("{{+M5/1 {spent:.3}s, tl={left:.3}s, n=3, sd=2, nps=4, pv={mv}}}")),
        "{pgn}"
    );
    assert!(pgn.contains("{-M4/1 "));

    let scratch = Scratch::of("mills");
    scratch.play(&["engine"], "--games 1 --depth 3 --max-plies 2 --details pv");
    let game = &scratch.games()[0];
    assert_eq!((&game["pvs"][0][0], &game["nodes"]), (&game["moves"][0], &json!(null)));
}

#[test]
fn the_standing_is_printed_as_often_as_is_asked() {
    let flags = "--games 6 --sprt 0,5 --threads 1 --standing-every 2 --json";
    let finished = Scratch::new().run(&["engine:depth=2", "random"], flags).expect_code(0);
    let llr = finished.json()["sprt"]["llr"].as_f64().unwrap();
    assert_eq!(finished.stderr.lines().count(), 3);
    finished.expect_message(&format!("after 6 of 6 games: +6 =0 -0  LLR {llr:.2} (-2.94, 2.94)"));
}
