//! Questions as data, records, and the page's routes.

use plywood::page::{Allowance, Query, Route};
use plywood::view::InputKind;
use plywood::{Analyze, ReadRecord, Signals, Subject, Watch, WriteRecord};
use serde_json::{Value, from_str, json};

use crate::start;

#[test]
fn a_question_survives_json_and_a_misspelt_field_does_not() {
    let question =
        Analyze::new().time(std::time::Duration::from_millis(250)).lines(2).option("level", 3);
    let written = r#"{"time": 0.25, "lines": 2, "options": {"level": "3"}}"#;
    assert_eq!(from_str::<Analyze>(written).unwrap(), question);
    assert_eq!(from_str::<Analyze>(&serde_json::to_string(&question).unwrap()).unwrap(), question);
    for wrong in [r#"{"dept": 3}"#, r#"{"time": -1}"#, r#"{"time": 1e300}"#] {
        assert!(from_str::<Analyze>(wrong).is_err(), "{wrong}");
    }
    assert!(from_str::<Subject>(r#"{"game": "chess", "move": ["e4"]}"#).is_err());
}

#[test]
fn every_game_reads_the_record_that_it_writes() {
    for game in plywood::games().iter().map(|info| info.game) {
        let mut board = start(game);
        for _ in 0..4 {
            let mv = board.state().legal_moves().remove(0);
            board.play(&mv.text).unwrap();
        }
        let written = board.ask(&WriteRecord).unwrap();
        let read = board.ask(&ReadRecord::new(&written.text)).unwrap();
        assert_eq!(read.board.state().position(), board.state().position(), "{}", written.text);
    }
}

#[test]
fn a_game_that_goes_on_loses_its_recorded_result() {
    let resigned = "[Result \"1-0\"]\n\n1. e4 1-0";
    let board = start("chess").ask(&ReadRecord::new(resigned)).unwrap().value.board;
    assert!(board.ask(&WriteRecord).unwrap().text.contains("1. e4 1-0"));
    let longer = board.after("e5").unwrap().ask(&WriteRecord).unwrap();
    assert!(longer.text.contains("1. e4 e5 *") && !longer.text.contains("1-0"), "{}", longer.text);
}

#[test]
fn a_text_tells_its_kind_by_how_it_begins() {
    for (text, kind) in [
        ("", InputKind::Empty),
        ("\u{FEFF}# saved\r{\r  \"game\" : 1}", InputKind::Json),
        ("{\"a quote\" in a comment} 1. e4", InputKind::Tagged),
        ("; note\n(;GM[1])", InputKind::Tagged),
        ("\n1. e4", InputKind::NumberedMoves),
        ("8/8/8/8/8/8/k7/2K4R w - -", InputKind::Plain),
    ] {
        assert_eq!(InputKind::of(text.as_bytes()), kind, "{text}");
    }
}

#[test]
fn the_page_is_answered_without_a_server() {
    let asked = json!({ "game": "chess", "fen": "7k/8/6K1/8/8/8/8/R7 w - -", "depth": 3 });
    let (query, mut news): (Query, Vec<String>) = (asked.to_string().parse().unwrap(), Vec::new());
    let (signals, mut tell) = (Signals::new(), |line| news.push(line));
    let watch = Watch::new(&signals).telling(&mut tell);
    let last =
        Route::named("analyze").unwrap().answer(&query, Allowance::default(), watch).unwrap();
    let [first, last] = [&news[0], &last].map(|line| from_str::<Value>(line).unwrap());
    assert_eq!((&first["depth"], &last["best"]), (&json!(1), &json!("a1a8")));
    assert_eq!(last["page"]["score"], "#1");
}
