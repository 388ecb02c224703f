//! However a run is stopped, the same command ends with the games of one that never was.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use crate::support::{Finished, PLYWOOD, Scratch, mock, wait_until};

const BOTS: [&str; 3] = ["engine:nodes=300", "mcts:nodes=3", "random"];
const FLAGS: &str = "--games 6 --max-plies 60 --seed 7";

#[track_caller]
fn assert_same_games(resumed: &Scratch, whole: &Scratch) {
    assert_eq!(resumed.games(), whole.games());
    let undated = |scratch: &Scratch| {
        let pgn = scratch.read("out/games.pgn");
        pgn.lines().filter(|line| !line.starts_with("[Date")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(undated(resumed), undated(whole));
    assert_eq!(resumed.read("out/games.pgn").matches("[Event ").count(), whole.games().len());
}

fn finished_run() -> Scratch {
    let scratch = Scratch::new();
    scratch.play(&BOTS, &format!("{FLAGS} --threads 1"));
    scratch
}

/// A run of 12 games on one thread that hangs in its fifth, for as long as the file `stall` exists.
struct Stalled {
    scratch: Scratch,
    run: Child,
}

impl Stalled {
    fn command(scratch: &Scratch, threads: usize) -> Command {
        let flags = format!("--games 12 --nodes 300 --timeout 1m --json --threads {threads}");
        scratch.command(&[&mock("fault=hang-with-child game=5 while=stall"), "engine"], &flags)
    }

    fn new() -> Self {
        let scratch = Scratch::new();
        scratch.write("stall", "");
        let run = Self::command(&scratch, 1).process_group(0).spawn().unwrap();
        wait_until("the engine hangs", || scratch.heard("pid ").len() == 2);
        Self { scratch, run }
    }

    /// Signals the whole process group, as a terminal does, and checks that the run can be resumed.
    fn stop_and_resume(self, signal: &str) -> Finished {
        let Self { scratch, run } = self;
        let kill = format!("kill -s {signal} -- -{}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let stopped = Finished::from(run.wait_with_output().unwrap());
        scratch.assert_no_mock_lives();
        assert_eq!(scratch.games().len(), 4);
        assert_eq!(scratch.read("out/games.pgn").matches("[Event ").count(), 4);

        fs::remove_file(scratch.path("stall")).unwrap();
        let whole = Scratch::new();
        let run =
            |scratch, threads| Finished::from(Self::command(scratch, threads).output().unwrap());
        assert_eq!(run(&scratch, 3).expect_code(0).json(), run(&whole, 1).json());
        assert_same_games(&scratch, &whole);
        assert!(!scratch.path("out/games.kept-1.pgn").exists());
        assert_eq!(scratch.heard("ucinewgame").len(), 13, "only the hung game is begun twice");
        stopped
    }
}

#[test]
fn ctrl_c_prints_the_score_so_far_and_loses_nothing() {
    let stopped = Stalled::new().stop_and_resume("INT");
    let summary = stopped.expect_code(1).expect_message("interrupted after 4 games").json();
    assert_eq!((&summary["games"], &summary["finished"]), (&4.into(), &false.into()));
}

#[test]
fn a_killed_run_loses_nothing() {
    assert_eq!(Stalled::new().stop_and_resume("KILL").code, None);
}

#[test]
fn a_folder_in_use_is_refused() {
    let stalled = Stalled::new();
    let before = stalled.scratch.snapshot();
    let second = Finished::from(Stalled::command(&stalled.scratch, 1).output().unwrap());
    let after = stalled.scratch.snapshot();
    stalled.stop_and_resume("TERM");
    second.expect_code(2).expect_message("in use");
    assert_eq!(before, after);
}

#[test]
fn a_journal_cut_anywhere_is_completed() {
    let (whole, torn) = (finished_run(), finished_run());
    let journal = whole.read("out/games.jsonl");
    let line_end = journal.match_indices('\n').nth(6).unwrap().0;
    for length in [0, 1, line_end - 1, line_end, line_end + 1, line_end + 30, journal.len() - 2] {
        torn.write("out/games.jsonl", &journal[..length]);
        torn.play(&BOTS, &format!("{FLAGS} --threads {}", 1 + length % 4));
        assert_same_games(&torn, &whole);
    }
}

#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let scratch = Scratch::new();
    let plywood = scratch.command(&BOTS, FLAGS);
    // A limit on the size of files makes writes fail half way, as a full disk does.
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 10; exec \"$@\"", "sh", PLYWOOD]);
    limited.args(plywood.get_args()).current_dir(scratch.path(""));
    Finished::from(limited.output().unwrap())
        .expect_code(1)
        .expect_message("cannot write out/games.");
    assert!((1..18).contains(&scratch.games().len()));
    scratch.play(&BOTS, FLAGS);
    assert_same_games(&scratch, &finished_run());
}

#[test]
fn a_test_stops_at_the_same_game_whatever_the_threads() {
    let (one, many, bots) = (Scratch::new(), Scratch::new(), ["engine:nodes=400", "random"]);
    let summary = one.play(&bots, "--sprt 0,60 --threads 1");
    assert_eq!(many.play(&bots, "--sprt 0,60 --threads 8"), summary);
    assert_same_games(&many, &one);

    // Without its first game, a resumed run must play that one and none beyond the decision.
    one.write("out/games.jsonl", one.read("out/games.jsonl").split_once('\n').unwrap().1);
    assert_eq!(one.play(&bots, "--sprt 0,60 --threads 8"), summary);
    assert_same_games(&one, &many);
}

#[test]
fn more_games_make_a_tournament_longer() {
    let scratch = Scratch::new();
    scratch.play(&BOTS, &FLAGS.replace("--games 6", "--games 2"));
    scratch.play(&BOTS, FLAGS);
    assert_same_games(&scratch, &finished_run());
}

#[test]
fn the_folder_of_a_different_tournament_is_left_as_it_was() {
    let scratch = finished_run();
    scratch.write("book.epd", "4k3/8/8/8/8/8/8/R3K3 w - -");
    let before = scratch.snapshot();
    for (bots, flags, difference) in [
        (&BOTS[..2], FLAGS.to_owned(), "it has 3 bots, not 2"),
        (&["engine:nodes=301", BOTS[1], BOTS[2]], FLAGS.to_owned(), "bots[0]"),
        (&BOTS, FLAGS.replace("seed 7", "seed 8"), "its seed is '7', not '8'"),
        (&BOTS, FLAGS.replace("games 6", "games 4"), "give --games and --shard as before"),
        (&BOTS, format!("{FLAGS} --depth 9"), "limits"),
        (&BOTS, format!("{FLAGS} --openings book.epd"), "openings"),
        (&BOTS, format!("{FLAGS} --variant 960"), "variant"),
        (&BOTS, format!("{FLAGS} --resign"), "resign"),
    ] {
        scratch.run(bots, &flags).expect_code(2).expect_message(difference);
        assert_eq!(scratch.snapshot(), before);
    }
}

#[test]
fn an_engine_that_was_built_again_is_a_different_one() {
    let scratch = Scratch::new();
    let link = |target: &str| std::os::unix::fs::symlink(target, scratch.path("engine")).unwrap();
    link(&crate::support::mock_engine());
    scratch.play(&["uci:cmd=./engine uci"], "--games 2 --depth 1");
    fs::remove_file(scratch.path("engine")).unwrap();
    link(PLYWOOD);
    let again = scratch.run(&["uci:cmd=./engine uci"], "--games 2 --depth 1");
    again.expect_code(2).expect_message("program_checksum");
}

#[test]
fn damage_and_other_versions_are_refused_with_their_place() {
    for (file, old, new, fault) in [
        ("games.jsonl", r#""index":3,"#, "", "games.jsonl, line 4"),
        ("games.jsonl", r#""index":3,"#, r#""index":2,"#, "line 4: game 3 is there twice"),
        ("games.jsonl", r#"1,"index":17"#, r#"2,"index":17"#, "line 18: the format version is 2"),
        ("games.jsonl", r#""scores":[0.5,0.5]"#, r#""scores":[7,7]"#, "its result is [7, 7], but"),
        ("games.jsonl", r#""scores":[1,0]"#, r#""scores":[0,1]"#, "ending it is [1, 0]; delete"),
        ("games.jsonl", r#""scores":[0.5,0.5]"#, r#""scores":[1,0]"#, "ending it is [0.5, 0.5]"),
        ("games.jsonl", r#""termination":"normal""#, r#""termination":"time""#, "do not lead to"),
        ("games.jsonl", r#""moves":["#, r#""moves":["a1a1","#, "line 1: ply 1: "),
        ("games.jsonl", r#""book_plies":0"#, r#""book_plies":999"#, "999 book_plies"),
        ("tournament.json", r#""version": 1"#, r#""version": 2"#, "format version '2'"),
    ] {
        let (scratch, file) = (finished_run(), format!("out/{file}"));
        scratch.write(&file, scratch.read(&file).replace(old, new));
        let before = scratch.snapshot();
        scratch.run(&BOTS, FLAGS).expect_code(2).expect_message(fault);
        assert_eq!(scratch.snapshot(), before);
    }
}

#[test]
fn someone_elses_files_are_not_replaced() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/games.pgn", "1. e4 *");
    let before = scratch.snapshot();
    scratch.run(&BOTS, FLAGS).expect_code(2).expect_message("games.pgn");
    assert_eq!(scratch.snapshot(), before);
}

#[test]
fn a_review_saved_into_the_folder_outlives_a_resume() {
    let (scratch, bots) = (Scratch::new(), ["engine:depth=1", "random"]);
    scratch.play(&bots, "--games 2");
    scratch.succeed("annotate chess out --depth 1 --out out/games.pgn --force");
    scratch.succeed("annotate chess out --depth 1 --html out/report.html --force");
    let reviews = ["out/games.pgn", "out/report.html"].map(|name| scratch.read(name));
    scratch.run(&bots, "--games 4").expect_code(0).expect_message("kept as out/games.kept-1.pgn");
    let kept = ["out/games.kept-1.pgn", "out/report.kept-1.html"].map(|name| scratch.read(name));
    assert_eq!(kept, reviews);
    assert_eq!(scratch.read("out/games.pgn").matches("[Event ").count(), 4);

    // Our own record is known without its stamp too, as in the first folders.
    fs::remove_file(scratch.path("out/.record")).unwrap();
    assert_eq!(scratch.run(&bots, "--games 6").expect_code(0).stderr, "");
}

#[test]
fn a_test_goes_on_under_other_bounds() {
    let (resumed, whole, bots) = (Scratch::new(), Scratch::new(), ["engine:nodes=50", "random"]);
    let flags = |bounds| format!("--sprt {bounds} --opening-plies 2 --json");
    let first = resumed.play(&bots, "--sprt 0,200 --opening-plies 2");
    let second = resumed.run(&bots, &flags("0,80")).expect_code(0);
    let second = second.expect_message("sprt.elo1 was '200.0', not '80.0'").json();
    assert!(second["games"].as_u64() > first["games"].as_u64());
    assert_eq!(second, whole.run(&bots, &flags("0,80")).json());
    assert_same_games(&resumed, &whole);
    assert_eq!(resumed.run(&bots, &flags("0,80")).stderr, "");

    // The wider bounds decide where they did, and cost none of the later games.
    assert_eq!(resumed.run(&bots, &flags("0,200")).json(), first);
    assert_eq!(resumed.games(), whole.games());
}

#[test]
fn a_complete_record_is_not_written_again_but_one_of_edited_games_is() {
    use std::os::unix::fs::MetadataExt;
    let scratch = finished_run();
    let file = || scratch.path("out/games.pgn").metadata().unwrap().ino();
    let before = file();
    scratch.play(&BOTS, FLAGS);
    assert_eq!(file(), before);
    let journal = scratch.read("out/games.jsonl");
    scratch.write("out/games.jsonl", journal.replacen(r#""evals":["#, r#""evals":[12345,"#, 1));
    scratch.play(&BOTS, FLAGS);
    assert!(scratch.read("out/games.pgn").contains("+123.45/"));
}

#[test]
fn a_first_record_whose_mates_count_moves_is_known_and_brought_up_to_date() {
    let (scratch, bot) = (Scratch::new(), mock("score=M6"));
    let (bots, flags) = ([bot.as_str(), "random"], "--games 2 --depth 1 --max-plies 20");
    scratch.play(&bots, flags);
    let record = scratch.read("out/games.pgn");
    assert!(record.contains("{+M11/1}"));
    fs::remove_file(scratch.path("out/.record")).unwrap();
    scratch.write("out/games.pgn", record.replace("+M11/", "+M6/").replace("} ", "}\n"));
    assert_eq!(scratch.run(&bots, flags).expect_code(0).stderr, "");
    assert_eq!(scratch.read("out/games.pgn"), record);
}
