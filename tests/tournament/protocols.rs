//! UGI and Hub, as a host and as an engine.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Finished, PLYWOOD, Scratch, each};

/// The engine behind a protocol must play the very games that it plays without one.
#[track_caller]
fn assert_plays_as_built_in(game: &'static str, bot: &str, flags: &str) {
    let games = [bot, "engine"].map(|bot| {
        let scratch = Scratch::of(game);
        let flags = format!("--games 2 --opening-plies 0 --threads 1 {flags}");
        let told = scratch.run(&[bot, "random"], &flags).expect_code(0).stderr;
        assert!(!told.contains("warning"), "{game}: {told}");
        ["/moves", "/result", "/evals"].map(|field| each(&scratch.games(), field))
    });
    assert_eq!(games[0], games[1], "{game}");
}

#[test]
fn ugi_carries_every_game() {
    for game in plywood::GAMES.iter().map(|entry| entry.about().name).filter(|&name| name != "cube")
    {
        let (scratch, bot) = (Scratch::of(game), format!("ugi:cmd={PLYWOOD} ugi {game}"));
        let flags =
            "--games 2 --opening-plies 2 --max-plies 12 --nodes 20 --depth 1 --threads 1 --json";
        let finished = scratch.run(&[&bot, "random"], flags).expect_code(0);
        assert!(!finished.stderr.contains("warning"), "{game}: {}", finished.stderr);
        assert!(scratch.games().iter().all(|game| game["evals"].is_array()), "{game}");
    }
    assert_plays_as_built_in("mills", &format!("ugi:cmd={PLYWOOD} ugi mills"), "--depth 3");
    let backgammon = format!("ugi:cmd={PLYWOOD} ugi backgammon --rule cube=true");
    assert_plays_as_built_in("backgammon --rule cube=true", &backgammon, "--depth 0");
}

#[test]
fn hub_carries_every_variant_of_draughts() {
    for game in ["draughts --variant international", "draughts --variant english", "draughts"] {
        assert_plays_as_built_in(game, &format!("hub:cmd={PLYWOOD} hub"), "--depth 3");
    }
    let bot = format!("hub:cmd={PLYWOOD} hub");
    Scratch::new().run(&[&bot], "").expect_code(2).expect_message("hub programs do not play chess");
}

#[test]
fn engines_of_each_protocol_ponder_and_keep_a_clock() {
    for (game, kind, words) in
        [("chess", "uci", ""), ("mills", "ugi", "mills"), ("draughts", "hub", "")]
    {
        let (scratch, bot) =
            (Scratch::of(game), format!("{kind}:cmd={PLYWOOD} {kind} {words},ponder=true"));
        let summary =
            scratch.play(&[&bot], "--games 1 --tc 1000+1 --depth 4 --max-plies 30 --log all.log");
        assert_eq!(each(summary["bots"].as_array().unwrap(), "/forfeits"), json!([0, 0]));
        assert!(scratch.read("all.log").replace('-', "").contains("> ponderhit"), "{kind}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_agent_in_python_beats_random_moves_in_mills_and_backgammon() {
    let agent = concat!("ugi:cmd=python3 ", env!("CARGO_MANIFEST_DIR"), "/examples/agent.py");
    for game in ["mills", "backgammon"] {
        let summary =
            Scratch::of(game).play(&[agent, "random"], "--games 100 --opening-plies 0 --depth 1");
        let agent = &summary["bots"][0];
        assert!(
            agent["forfeits"] == 0 && agent["wins"].as_u64() > agent["losses"].as_u64(),
            "{summary}"
        );
    }
}

fn talk(words: &str, input: &str) -> String {
    let scratch = Scratch::new();
    let mut engine =
        scratch.plywood(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    Finished::from(engine.wait_with_output().unwrap()).expect_code(0).stdout
}

/// Its answers, without those on a search under way.
fn say(words: &str, input: &str) -> Vec<String> {
    talk(words, input)
        .lines()
        .filter(|line| !line.starts_with("info depth"))
        .map(String::from)
        .collect()
}

#[test]
fn ugi_answers_queries_and_never_searches_a_stale_position() {
    let queries = "query p1turn\nquery gameover\nquery result\n";
    let input = format!(
        "position startpos moves f2f3\n{queries}position startpos moves f2f3 e7e5 g2g4 d8h4\n{queries}"
    );
    let answers = ["false", "false", "none", "true", "true", "p2win"];
    assert_eq!(say("ugi chess", &input), answers.map(|answer| format!("response {answer}")));
    let said = say("ugi mills", "position startpos moves d2 d2\ngo depth 1\n");
    assert_eq!(
        (&*said[0], &*said[2]),
        ("info string error: ply 2: 'd2' is no legal move", "bestmove 0000")
    );
    let said = say(
        "ugi backgammon",
        "position startpos moves 31\ngo depth 0 searchmoves 24/23,13/10\nquery turn\n",
    );
    assert_eq!(said, ["bestmove 24/23,13/10", "response p1"]);
    let said = say(
        "ugi mills",
        "position startpos moves d2\nmoves d6\ngo depth 3 searchmoves a1\nquery p1turn\n",
    );
    assert_eq!(said, ["bestmove a1", "response true"]);
    let mate = "position fen 7k/8/5K2/8/8/8/8/6R1 w - - 0 1\ngo mate 2\n";
    assert!(talk("ugi chess", mate).contains(" score mate 3 "));
}

#[test]
fn hub_names_the_victims_of_a_capture_and_ignores_what_it_does_not_know() {
    // White has a man on 28, and Black on 1, 13 and 23.
    let board: String = (1..=50)
        .map(|at| match at {
            28 => 'w',
            1 | 13 | 23 => 'b',
            _ => 'e',
        })
        .collect();
    let said = say(
        "hub",
        &format!("nonsense ping\npos pos=W{board} colour=red\nlevel depth=1\ngo think\n"),
    );
    assert!(matches!(&said[..], [done] if done.starts_with("done move=28x8x13x23")), "{said:?}");
    let said =
        say("hub", "pos pos=Wbb\nlevel depth=x\nset-param name=variant value=frisian\nping\n");
    assert!(
        said.len() == 4 && said[..3].iter().all(|line| line.starts_with("error message=\"")),
        "{said:?}"
    );
}
