//! A match rates the bots that were named, within the limits that they were given.

use std::fs;

use serde_json::{Value, json};

use crate::support::{PLYWOOD, Scratch, each, mock, mock_engine};

const NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engines/chess/chess.nnue");

/// Passes, once it has been silent for longer than the default time and the margin together.
const SLOW_GTP: &str = r#"while read -r command rest; do
    echo "$command $rest" >>gtp.log
    case $command in
        list_commands) printf '= time_settings\n\n' ;;
        genmove) sleep 0.4; printf '= resign\n\n' ;;
        quit) exit ;;
        *) printf '= Ren\351\n\n' ;;
    esac
done"#;

#[test]
fn an_engine_that_would_not_be_the_one_named_is_refused() {
    let ours = format!("uci:cmd={PLYWOOD} uci");
    for (bot, cause) in [
        (mock(",option.Hsah=8"), "it has no option 'Hsah'; it has: Hash, Threads"),
        (format!("{ours},option.EvalFile=gone.nnue"), "names gone.nnue, which is not there"),
        (format!("{ours},option.EvalFile=notes.txt"), "refused its options"),
        (format!("{ours},option.SyzygyPath=.:gone"), "names gone, which is not there"),
        ("engine:option.EvalFile=gone.nnue".to_owned(), "gone.nnue"),
        ("engine:option.tables=true".to_owned(), "chess has no solved tables"),
        ("gtp:cmd=gnugo,nodes=5".to_owned(), "GTP cannot set nodes"),
        ("gnubg:hash=5".to_owned(), "neither nodes nor hash"),
    ] {
        let scratch = Scratch::new();
        scratch.write("notes.txt", "no network");
        scratch.run(&[&bot, "random"], "--games 2 --depth 1").expect_code(2).expect_message(cause);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_changed_script_or_network_is_a_different_bot_but_a_log_may_grow() {
    let script = format!("exec {} log=mock.log", mock_engine());
    for (bot, file) in [
        ("uci:cmd=sh bot.sh --log-file mock.log".to_owned(), "bot.sh"),
        ("uci:cmd=sh bot.sh --net=net.nnue mock.log".to_owned(), "net.nnue"),
        (format!("uci:cmd={PLYWOOD} uci,option.EvalFile=net.nnue"), "net.nnue"),
        ("engine:option.EvalFile=net.nnue".to_owned(), "net.nnue"),
    ] {
        let scratch = Scratch::new();
        scratch.write("bot.sh", &script);
        scratch.write("mock.log", "");
        fs::copy(NET, scratch.path("net.nnue")).unwrap();
        let run = |games| {
            scratch.run(&[&bot, "random"], &format!("--depth 1 --max-plies 4 --games {games}"))
        };
        run(2).expect_code(0);
        run(4).expect_code(0);
        if file == "bot.sh" {
            scratch.write(file, format!("{script} seed=1"));
        } else {
            scratch
                .succeed("train chess --out new --rounds 1 --positions 200 --nodes 1 --epochs 1");
            fs::copy(scratch.path("new/chess.nnue"), scratch.path(file)).unwrap();
        }
        let before = scratch.snapshot();
        run(6).expect_code(2).expect_message("that file has changed");
        assert_eq!(scratch.snapshot(), before);
    }
}

#[test]
fn a_script_that_changes_during_the_run_ends_it() {
    let scratch = Scratch::new();
    let script = format!("{} fault=crash; echo >>bot.sh", mock_engine());
    scratch.write("bot.sh", script);
    let finished = scratch.run(&["uci:cmd=sh bot.sh", "random"], "--games 4 --depth 1 --threads 1");
    finished.expect_code(1).expect_message("its file 'bot.sh' has changed since the run began");
    assert_eq!(scratch.games().len(), 1);
}

#[test]
fn bots_play_from_tables_only_when_asked() {
    let (scratch, bots) =
        (Scratch::of("mills --variant six"), ["engine:depth=1", "engine:depth=3"]);
    let asking = ["engine:depth=1,option.tables=true", "engine:depth=3"];
    let anew = |bots: &[&str]| {
        scratch.play(bots, "--games 10");
        let manifest: Value = scratch.read("out/tournament.json").parse().unwrap();
        let stored = (
            each(&scratch.games(), "/moves"),
            each(manifest["bots"].as_array().unwrap(), "/tables/0"),
        );
        fs::remove_dir_all(scratch.path("out")).unwrap();
        stored
    };
    scratch.run(&asking, "").expect_code(2).expect_message("plywood tables build mills");
    let without = anew(&bots);
    scratch.succeed("tables build mills --variant six");
    assert_eq!(anew(&bots), without);
    assert_eq!(without.1, json!([null, null]));
    let (moves, tables) = anew(&asking);
    assert!(moves != without.0 && tables[0].is_string() && tables[1].is_null(), "{tables}");
}

#[test]
fn a_gtp_program_gets_the_second_that_it_is_told() {
    for flags in ["", "--time 100ms"] {
        let scratch = Scratch::of("go");
        scratch.write("bot.sh", SLOW_GTP);
        let summary =
            scratch.play(&["gtp:cmd=sh bot.sh,name=slow", "random"], &format!("--games 2 {flags}"));
        assert_eq!(summary["endings"], json!([{ "reason": "resignation", "games": 2 }]));
        assert!(scratch.read("gtp.log").contains("time_settings 0 1 1"));
        assert!(summary["warnings"][0].as_str().unwrap().contains("'slow' plays at time=1s, not"));
    }
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn a_damaged_endgame_table_ends_the_run_and_costs_no_game() {
    let scratch = Scratch::new();
    let sound = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy/KBNvK.rtbw");
    let mut table = fs::read(sound).unwrap();
    table[3000..4000].fill(0);
    fs::create_dir(scratch.path("tables")).unwrap();
    scratch.write("tables/KBNvK.rtbw", table);
    scratch.write("book.epd", "8/8/6k1/8/3N4/8/3B4/7K w - -");
    let bots = ["engine:option.SyzygyPath=tables", "random"];
    scratch.run(&bots, "--openings book.epd --depth 3").expect_code(2).expect_message("KBNvK.rtbw");
    assert!(scratch.games().iter().all(|game| game["forfeit"].is_null()));
}
