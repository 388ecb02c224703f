//! `report.html`, and users' text in all that is written.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::support::{Finished, Scratch, mock, mock_engine};

const MARKUP: &str = r#"</script><img src=x>"] {1-0} & \"#;

/// Games of a bot whose name, and whose illegal moves, look like markup.
pub fn run_with_markup(scratch: &Scratch) -> Finished {
    let bot = mock("fault=markup").replace("name=mock", &format!("name={MARKUP}"));
    scratch.run(&[&bot, "random", "mcts"], "--games 2 --nodes 1").expect_code(0)
}

#[test]
fn names_and_engine_output_stay_text() {
    let scratch = Scratch::new();
    let finished = run_with_markup(&scratch);
    let (page, pgn) = (scratch.read("out/report.html"), scratch.read("out/games.pgn"));
    assert_eq!(scratch.games()[0]["players"][0], MARKUP);
    assert!(page.contains("&lt;/script&gt;&lt;img src=x&gt;") && !page.contains("<img"));
    assert_eq!(page.matches("<script").count(), page.matches("</script").count());
    assert!(pgn.contains(r#"[White "</script><img src=x>\"] {1-0} & \\"]"#));
    assert_eq!(pgn.matches('{').count(), pgn.matches('}').count());
    assert!(
        [page, pgn, finished.stdout, finished.stderr].iter().all(|text| !text.contains('\x1b'))
    );
}

#[test]
fn the_report_has_every_part_and_needs_no_other_file() {
    let scratch = Scratch::new();
    scratch.play(&["random"; 3], "--games 2");
    let page = scratch.read("out/report.html");
    for heading in ["Standings", "Cross table", "Elo, with 95%", "How the games ended", "Games"] {
        assert!(page.contains(&format!("<h2>{heading}")), "{heading}");
    }
    assert!(
        ["http:", "https:", " src=", " href=", "@import"].iter().all(|link| !page.contains(link))
    );
}

#[test]
fn the_report_tells_no_path_and_no_value_of_an_option() {
    let scratch = Scratch::new();
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/engines/chess/chess.nnue");
    let bots = [
        format!("uci:cmd={} fault=crash key=secret,option.Play Style=secret", mock_engine()),
        format!("uci:cmd={} key=/secret/b", mock_engine()),
        format!("engine:option.EvalFile={net}"),
    ];
    scratch.play(&bots.each_ref().map(String::as_str), "--games 2 --depth 1");
    let page = scratch.read("out/report.html");
    let packed = page.split(r#"class="replays">"#).nth(1).unwrap().split('<').next().unwrap();
    let replays = decompress_to_vec_zlib(&BASE64_STANDARD.decode(packed).unwrap()).unwrap();
    let all = page.clone() + &String::from_utf8(replays).unwrap();
    for private in ["secret", env!("CARGO_MANIFEST_DIR"), "chess.nnue", "examples/", "cheese"] {
        assert!(!all.contains(private), "{private}");
    }
    for public in ["forfeit: crash by mock_engine (Play Style)", "<td>engine (EvalFile)</td>"] {
        assert!(all.contains(public), "{public}");
    }
}

/// The numbers of the games that the report lists.
fn replayed(scratch: &Scratch) -> Vec<u64> {
    let page = scratch.read("out/report.html");
    let batches =
        page.split(r#"class="rows">"#).skip(1).map(|rest| rest.split('<').next().unwrap());
    let rows =
        batches.flat_map(|rows| serde_json::from_str::<Vec<serde_json::Value>>(rows).unwrap());
    rows.map(|row| row[0].as_u64().unwrap()).collect()
}

#[test]
fn the_report_of_very_many_games_replays_the_forfeits_and_any_that_are_asked_for() {
    let (scratch, flags) =
        (Scratch::new(), "--games 5100 --opening-plies 0 --max-plies 8 --depth 1");
    let mock = format!("uci:cmd={} fault=illegal game=5050", mock_engine());
    let bots = [&mock, "random"];
    let summary = scratch.play(&bots, &format!("{flags} --threads 1"));
    let (games, shown) = (summary["games"].as_u64().unwrap(), replayed(&scratch));
    assert_eq!((shown.len(), shown[0], shown[499]), (500, 1, 5050), "of {games}");
    assert!(scratch.read("out/report.html").contains(&format!("replays 500 of the {games} games")));
    scratch.play(&bots, &format!("{flags} --replays 5099-9999"));
    assert_eq!(replayed(&scratch), [5099, 5100]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_replays_any_game_to_its_last_position() {
    let scratch = Scratch::new();
    scratch.play(&["random"], "--games 300 --opening-plies 0");
    let game = &scratch.games()[281];
    let address = format!("file://{}#game-282", scratch.path("out/report.html").display());
    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--no-sandbox", "--disable-background-networking"]);
    browser.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    browser.args(["--virtual-time-budget=10000", "--dump-dom", &address]);
    let page = Finished::from(browser.output().unwrap()).expect_code(0).stdout;
    assert!(page.contains("Game 282: random #2 – random"));

    let moves = game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
    let mut board: cozy_chess::Board = game["start"].as_str().unwrap().parse().unwrap();
    moves.for_each(|mv| board.play(cozy_chess::util::parse_uci_move(&board, mv).unwrap()));
    let game = plywood::find_game("chess").unwrap().open(&Default::default()).unwrap();
    let picture = game.read_position(&board.to_string(), &mut Vec::new()).unwrap().picture();
    let drawing = plywood_view::drawing::Drawing::new(&picture, false);
    for point in &picture.points {
        let ([x, y], contents) = (drawing.centre(point.cell()), drawing.contents(point));
        let group = format!(r#"<g transform="translate({x} {y})">{contents}</g>"#);
        assert!(page.contains(&group), "{group}");
    }
}
