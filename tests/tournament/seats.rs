//! What the summary says of the game itself.

use serde_json::json;

use crate::support::{Scratch, each};

#[test]
fn openings_keep_the_sheeps_win() {
    let summary = Scratch::of("wolf").play(&["engine:option.tables=true"], "--games 60 --depth 1");
    let seats = summary["seats"].as_array().unwrap();
    assert_eq!(each(seats, "/seat"), json!(["wolf", "sheep"]));
    assert_eq!(
        [each(seats, "/score"), each(seats, "/perfect")],
        [json!([0.0, 1.0]), json!([0.0, 1.0])]
    );
    assert!(summary["starter"].is_null());
}

#[test]
fn a_starter_that_is_drawn_by_lot_has_its_own_score() {
    for (plies, is_to_move) in [(2, true), (1, false)] {
        let scratch = Scratch::of("halma");
        let flags = format!("--games 7 --depth 1 --opening-plies {plies}");
        let summary = scratch.play(&["engine"], &flags);
        let share = |game: &serde_json::Value| {
            let a_started = game["start"].as_str().unwrap().ends_with('a') == is_to_move;
            game["result"]["scores"][usize::from(!a_started)].as_f64().unwrap()
        };
        assert_eq!(
            summary["starter"]["score"],
            scratch.games().iter().map(share).sum::<f64>() / 7.0
        );
        assert!(scratch.read("out/report.html").contains("The starter"));
    }
}

#[test]
fn the_summary_and_the_report_name_the_variant_and_the_rules() {
    let scratch = Scratch::of("tafl --variant brandubh --rule weak-king=true");
    let summary = scratch.play(&["random"], "--games 2");
    let named = ["game", "variant", "rules"].map(|field| &summary[field]);
    assert_eq!(json!(named), json!(["tafl", "brandubh", { "weak-king": "true" }]));
    for text in [scratch.run(&["random"], "--games 2").stdout, scratch.read("out/report.html")] {
        assert!(text.contains("variant brandubh, weak-king=true"), "{text}");
    }
    assert_eq!(Scratch::new().play(&["random"], "--games 2")["variant"], "standard");
}

#[test]
fn what_was_assumed_of_a_book_is_in_the_summary() {
    let scratch = Scratch::new();
    scratch.write("book.epd", "r3k3/8/8/8/8/8/8/R3K3 w");
    let summary = scratch.play(&["random"], "--games 2 --openings book.epd");
    assert!(summary["warnings"][0].as_str().unwrap().contains("line 1: the FEN has no castling"));
}

#[test]
fn a_pinned_bot_keeps_its_seat_and_the_summary_has_bots_by_seats() {
    let (scratch, bots) =
        (Scratch::of("wolf"), ["engine:name=e,seat=Sheep,option.tables=true", "random"]);
    let summary = scratch.play(&bots, "--games 5 --depth 1");
    assert!(scratch.games().iter().all(|game| game["players"] == json!(["random", "e"])));
    let seats = summary["bots"][0]["seats"].as_array().unwrap();
    assert_eq!([each(seats, "/games"), each(seats, "/score")], [json!([0, 5]), json!([null, 1.0])]);
    assert!(scratch.read("out/report.html").contains("100.0% in 5"));
    scratch
        .run(&["engine:name=e,seat=1,option.tables=true", "random"], "--games 5 --depth 1")
        .expect_code(2)
        .expect_message("seat");
    let fresh = Scratch::of("wolf");
    fresh.run(&["random:seat=goat"], "").expect_code(2).expect_message("they are: wolf, sheep");
    fresh
        .run(&["random:seat=1", "mcts:seat=wolf"], "")
        .expect_code(2)
        .expect_message("would play no game");
}

#[test]
fn a_tournament_of_sinpin_goes_on_under_the_ladder_rule_that_it_began_with() {
    let old = Scratch::of("sinpin").holding("tournament-1-sinpin");
    assert_eq!(
        old.play(&["random"], "--games 4 --max-plies 40")["rules"],
        json!({ "ladder-turns": "true" })
    );
    let new = Scratch::of("sinpin");
    for games in [2, 4] {
        assert_eq!(
            new.play(&["random"], &format!("--games {games} --max-plies 40"))["rules"],
            json!({})
        );
    }
}

#[test]
fn a_tournament_of_go_goes_on_with_the_count_that_it_began_with() {
    let old = Scratch::of("go").holding("tournament-1-go");
    let flags = "--games 4 --max-plies 40 --rule handicap=9 --rule komi=0.5";
    assert_eq!(old.play(&["random"], flags)["rules"]["rules"], "plain");
}
