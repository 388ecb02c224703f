//! Go on the command line, through GTP, and against GNU Go.

use std::collections::BTreeSet;

use plywood_core::Setup;
use plywood_core::picture::{Point, Stroke};
use plywood_core::random::generator;
use plywood_core::record::{Record, RecordedMove};
use plywood_view::AnyState;

use crate::{json, run, run_with_input};

/// Black has the left five columns, in which one white stone is dead.
const WALLS: &str = "4bw3/4bw3/1w2bw3/4bw3/bbbbbwwww/4bw3/4bw3/4bw3/4bw3 b -";

fn gtp(commands: &str) -> Vec<String> {
    let run = run_with_input(&["gtp", "--nodes", "30", "--threads", "1", "--seed", "1"], commands);
    assert_eq!(run.code, Some(0), "{}", run.errors);
    run.out.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned()).collect()
}

#[test]
fn it_conforms_with_a_handicap_too() {
    let setup = Setup { variant: None, rules: vec![("handicap".to_owned(), "4".to_owned())] };
    let game = plywood::find_game("go").unwrap().open(&setup).unwrap();
    assert_eq!(plywood_view::conformance::check(&game, 1, 12, 300), Ok(()));
}

#[test]
fn analyze_gives_the_win_rate_the_score_and_the_owners() {
    let analysis = json(&["analyze", "go", "--fen", WALLS, "--nodes", "300", "--threads", "1"]);
    assert!(analysis["lines"][0]["score"]["win_rate"].as_f64() > Some(0.6), "{analysis}");
    assert_eq!(analysis["lines"][0]["score"]["lead"], analysis["expected_score"]);
    assert!(analysis["expected_score"].as_f64().unwrap().abs() < 10.0, "{analysis}");
    let owner = |row: usize, column: usize| analysis["ownership"][row][column].as_f64().unwrap();
    assert!(owner(2, 1) > 0.5 && owner(4, 6) < -0.9, "{analysis}");
}

#[test]
fn gtp_follows_the_protocol() {
    let exchange = [
        ("1 protocol_version # a comment", "=1 2"),
        ("\n\tknown_command\tundo\r", "= true"),
        ("7 frobnicate", "?7 unknown command"),
        ("boardsize 26", "? unacceptable size"),
        ("boardsize 9", "="),
        ("komi nan", "? komi is a number from -1000 to 1000, not NaN"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 3", "= C3 G7 C7"),
        ("set_free_handicap A1 B2", "? board not empty"),
        ("undo", "? cannot undo"),
        ("play b c3", "? illegal move"),
        ("play green E5", "? syntax error"),
        ("play B pass", "="),
        ("play w PASS", "="),
        ("play w e5", "="),
        ("undo", "="),
        ("play b e5", "="),
        ("time_settings 0 1 1", "="),
        ("time_left b 1 1", "="),
        ("kgs-time_settings byoyomi 600 30 5", "="),
        ("kgs-time_settings hourglass 5", "? syntax error"),
        ("kgs-rules new_zealand", "="),
        ("known_command lz-analyze", "= true"),
        ("lz-analyze b interval", "? syntax error"),
        ("boardsize 5", "="),
        ("place_free_handicap 2", "= C3 E1"),
        ("quit", "="),
    ];
    let commands: String = exchange.iter().map(|(command, _)| format!("{command}\n")).collect();
    assert_eq!(gtp(&(commands + "name\n")), exchange.map(|(_, answer)| answer));
}

#[test]
fn gtp_loads_a_record_and_counts_it_without_the_dead() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;SZ[9]KM[0.5]AB[ea:ei][ae:de]AW[fa:fi][ge:ie];W[bc];B[];W[])").unwrap();
    let path = file.path().display();
    let answers = gtp(&format!(
        "loadsgf {path}\nfinal_status_list dead\nfinal_score\nloadsgf {path} 1\nfinal_status_list dead\n"
    ));
    assert_eq!(answers, ["=", "= B7", "= B+8.5", "=", "="]);
}

#[test]
fn gtp_counts_by_the_rules_and_the_handicap() {
    let walls: String = (1..=9).map(|row| format!("play b E{row}\nplay w F{row}\n")).collect();
    for (rules, score) in [
        ("chinese", "= B+6.5"),
        ("aga", "= B+7.5"),
        ("japanese", "= B+6.5"),
        ("tromp-taylor", "= B+8.5"),
    ] {
        let answers = gtp(&format!(
            "boardsize 9\nkomi 0.5\nkgs-rules {rules}\nset_free_handicap C3 C7\n{walls}final_score\n"
        ));
        assert_eq!(answers.last().unwrap(), score, "{rules}");
    }
}

#[test]
fn gtp_analyses_until_the_next_command_or_until_it_has_a_move() {
    let answers = gtp(
        "boardsize 9\nplay b E5\n3 lz-analyze w 10 allow w C3 1\n\nkata-genmove_analyze w interval 50 maxmoves 2 ownership true\nundo\nundo\nundo\n",
    );
    assert!(
        answers[2].starts_with("=3\ninfo move C3 visits ") && !answers[2].contains('.'),
        "{}",
        answers[2]
    );
    let lines: Vec<_> = answers[3].lines().collect();
    let ["=", .., last, played] = lines[..] else { panic!("{lines:?}") };
    let (moves, owners) = last.split_once(" ownership ").unwrap();
    assert_eq!(
        (moves.matches("scoreLead").count(), moves.split(' ').nth(2)),
        (2, played.strip_prefix("play "))
    );
    let owners: Vec<f64> = owners.split(' ').map(|share| share.parse().unwrap()).collect();
    assert!(owners.len() == 81 && owners[40] < 0.0, "Black's stone is seen from White's side");
    assert_eq!(answers[4..], ["=", "=", "? cannot undo"]);
}

#[test]
fn a_review_tells_the_points_that_a_move_loses() {
    let review = run_with_input(
        &["annotate", "go", "-", "--nodes", "40", "--json"],
        "(;SZ[9]KM[7];B[ee];W[aa])",
    );
    let review: serde_json::Value = serde_json::from_str(&review.out).unwrap();
    let lost = |ply: usize| review["moves"][ply]["points_lost"].as_f64().unwrap();
    assert!(lost(0) < 2.0 && lost(1) > 6.0 && review["moves"][1]["grade"] == "blunder", "{review}");
}

#[test]
fn training_gives_a_net_that_the_engine_takes_with_a_teacher_or_without() {
    for labels in [["--teacher", "engines/go/net.bin.gz"], ["--nodes", "1"]] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let trained = run(&[
            &["train", "go", "--positions", "40", "--epochs", "2", "--out", out],
            &labels[..],
        ]
        .concat());
        assert!(trained.out.contains("epoch 2: loss"), "{}", trained.errors);
        let [own, built_in] =
            [&["--option", &format!("EvalFile={out}/net.bin.gz")][..], &[]].map(|option| {
                json(&[&["analyze", "go", "--nodes", "2", "--threads", "1"], option].concat())
            });
        assert_ne!(own["ownership"], built_in["ownership"]);
    }
}

#[test]
fn plywood_plays_whole_games_as_an_outside_program() {
    let (folder, program) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_plywood"));
    let outside = format!("gtp:cmd={program} gtp --nodes 8 --threads 1 --seed 1,time=30");
    let out = folder.path().to_str().unwrap();
    let summary = json(&[
        "tournament",
        "go",
        "--rule",
        "handicap=2",
        "--bot",
        &outside,
        "--bot",
        "engine:level=1,nodes=3",
        "--games",
        "2",
        "--out",
        out,
    ]);
    assert_eq!(
        (&summary["bots"][0]["wins"], &summary["endings"][0]["reason"]),
        (&2.into(), &"larger area".into())
    );
    assert_eq!(
        std::fs::read_to_string(folder.path().join("games.sgf"))
            .unwrap()
            .matches("AB[gc][cg]PL[W]")
            .count(),
        2
    );
}

/// A program that answers `genmove` in this way, knows `final_status_list`, and agrees to all else.
#[cfg(unix)]
fn scripted(genmove: &str, dead: &str) -> String {
    format!(
        "gtp:cmd=sh -c 'while read -r c r; do case $c in genmove) {genmove};; list_commands) echo = final_status_list;; \
         final_status_list) echo = {dead};; *) echo =;; esac; echo; done',time=1,name={dead} {genmove}"
    )
}

#[test]
#[cfg(unix)]
fn a_bad_gtp_program_loses_only_its_game() {
    for (genmove, reason) in [
        ("echo = resign", "resignation"),
        ("echo = Z99", "forfeit: illegal move"),
        ("echo \\? no", "forfeit: refusal"),
        ("exit 3", "forfeit: crash"),
        ("sleep 9", "forfeit: out of time"),
    ] {
        let summary = json(&[
            "tournament",
            "go",
            "--bot",
            &scripted(genmove, "A1"),
            "--bot",
            "random",
            "--games",
            "2",
        ]);
        assert_eq!(
            (&summary["bots"][0]["losses"], &summary["endings"][0]["reason"]),
            (&2.into(), &reason.into())
        );
    }
    run(&["tournament", "go", "--bot", "gtp:cmd=true"])
        .assert_refused(&["cannot start", "crashed"]);
    run(&["tournament", "chess", "--bot", "gtp:cmd=true"]).assert_refused(&["do not play chess"]);
}

#[test]
#[cfg(unix)]
fn dead_stones_count_only_if_both_players_agree() {
    let book = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&book, WALLS).unwrap();
    for (view, black) in [("b7", 1.0), ("E5", 0.0)] {
        let bots = [scripted("echo = pass", "B7"), scripted("echo = PASS", view)];
        let summary = json(&[
            "tournament",
            "go",
            "--bot",
            &bots[0],
            "--bot",
            &bots[1],
            "--games",
            "2",
            "--openings",
            book.path().to_str().unwrap(),
        ]);
        assert_eq!(summary["seats"][0]["score"], black, "{summary}");
    }
}

fn gnugo(commands: &str) -> Vec<String> {
    let mut command = assert_cmd::Command::new("gnugo");
    command.args(["--mode", "gtp", "--chinese-rules", "--positional-superko"]);
    let output = String::from_utf8(command.write_stdin(commands).output().unwrap().stdout).unwrap();
    output
        .split_terminator("\n\n")
        .map(|answer| answer.strip_prefix('=').expect(answer).trim().to_owned())
        .collect()
}

fn mover(state: &AnyState) -> String {
    state.position().split(' ').nth(1).unwrap().to_owned()
}

#[test]
#[ignore = "needs gnugo"]
fn the_legal_moves_of_random_games_are_those_of_gnugo() {
    for (variant, games) in [("9x9", 40), ("19x19", 1)] {
        let game = plywood::find_game("go")
            .unwrap()
            .open(&Setup { variant: Some(variant.to_owned()), rules: Vec::new() })
            .unwrap();
        for seed in 0..games {
            let (mut state, mut rng, mut states) = (game.start(), generator(seed, 0), Vec::new());
            let mut commands = game.protocol_setup(&state).join("\n") + "\n";
            while let Some(mv) = state.random_move(&mut rng).filter(|_| states.len() < 600) {
                commands += &format!("all_legal {0}\nplay {0} {mv}\n", mover(&state));
                states.push(state.clone());
                state.play(&mv).unwrap();
            }
            let answers = gnugo(&commands);
            assert_eq!(answers.len(), 3 + 2 * states.len());
            for (state, legal) in states.iter().zip(answers[3..].iter().step_by(2)) {
                let theirs: BTreeSet<_> =
                    legal.split_whitespace().chain(["pass"]).map(String::from).collect();
                assert_eq!(
                    theirs,
                    state.legal_moves().into_iter().map(|mv| mv.text).collect(),
                    "{}",
                    state.position()
                );
            }
        }
    }
}

#[test]
#[ignore = "needs gnugo"]
fn games_against_gnugo_end_with_the_score_that_it_counts() {
    let folder = tempfile::tempdir().unwrap();
    let peer = "gtp:cmd=gnugo --mode gtp --chinese-rules --positional-superko --capture-all-dead --never-resign --seed 1,depth=1";
    let summary = json(&[
        "tournament",
        "go",
        "--bot",
        "engine:nodes=20",
        "--bot",
        peer,
        "--games",
        "4",
        "--out",
        folder.path().to_str().unwrap(),
    ]);
    assert_eq!(summary["endings"], serde_json::json!([{ "reason": "larger area", "games": 4 }]));
    let records = std::fs::read_to_string(folder.path().join("games.sgf")).unwrap();
    for record in records.split_inclusive("\n)\n") {
        assert!(record.contains(&result_by_gnugo(record)), "{record}");
    }
}

#[test]
#[ignore = "needs gnugo"]
fn random_games_played_until_only_eyes_are_left_score_as_gnugo_counts() {
    let game = plywood::find_game("go").unwrap().open(&Setup::default()).unwrap();
    let fills_eye = |state: &AnyState, mv: &String| {
        let Some(&Stroke::Put(cell)) = state.strokes(mv).unwrap().first() else { return true };
        let is_beside =
            |point: &&Point| point.column.abs_diff(cell.column) + point.row.abs_diff(cell.row) == 1;
        let is_own =
            |point: &Point| point.piece.is_some_and(|piece| mover(state).starts_with(piece.letter));
        state.picture().points.iter().filter(is_beside).all(is_own)
    };
    let mut compared = 0;
    for seed in 0..40 {
        let (mut state, mut rng, mut record) =
            (game.start(), generator(seed, 0), Record::new(game.start().position()));
        while state.outcome().is_none() {
            let mut draws = (0..200).filter_map(|_| state.random_move(&mut rng));
            let mv = draws.find(|mv| !fills_eye(&state, mv)).unwrap_or("pass".to_owned());
            state.play(&mv).unwrap();
            record.moves.push(RecordedMove::new(mv));
        }
        record.scores = Some(state.outcome().unwrap().scores().to_vec());
        let record = game.record_format().unwrap().write(&record).unwrap();
        // GNU Go would go on to fight a ko that is left open.
        if state.position().ends_with("- 2") {
            assert!(record.contains(&result_by_gnugo(&record)), "{}", state.position());
            compared += 1;
        }
    }
    assert!(compared > 10, "{compared}");
}

fn result_by_gnugo(record: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    format!("RE[{}]", gnugo(&format!("loadsgf {}\nfinal_score\n", file.path().display()))[1])
}

#[test]
fn a_search_for_mate_is_refused() {
    crate::run(&["analyze", "go", "--mate", "5"]).assert_refused(&["--mate"]);
}
