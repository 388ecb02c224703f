//! `play`, through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use crate::{Run, plywood, root, run, run_with_input};

fn play(saves: &Path, args: &str, typed: &str) -> Run {
    let mut command = plywood(&["play"]);
    command.args(args.split(' ')).env("PLYWOOD_SAVES", saves).current_dir(saves);
    assert_cmd::Command::from_std(command).write_stdin(typed).output().unwrap().into()
}

#[test]
fn a_mistyped_move_costs_nothing_and_a_closed_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let first =
        play(folder.path(), "chess --human all", "f3\ne9\nKe7\nd5\nundo\ne5\nhelp\nmoves\n");
    assert!(
        first.errors.contains("cannot read 'e9'") && first.errors.contains("illegal move 'Ke7'")
    );
    assert!(
        first.out.contains("[p]") && first.out.contains("--resume") && !first.out.contains('\x1b')
    );
    let second = play(folder.path(), "chess --resume --time 50ms", "g4\nhint\nsave a.pgn\nQh4\n");
    assert!(second.out.contains("Hint: Qh4#") && second.out.contains("Black wins: checkmate"));
    let record = std::fs::read_to_string(folder.path().join("a.pgn")).unwrap();
    assert!(record.contains("1. f3 e5 2. g4 *"), "{record}");
    play(folder.path(), "chess --resume", "").assert_refused(&["no unfinished game"]);
    let third = play(folder.path(), "chess --resume a.pgn --human black", "save a.pgn\nresign\n");
    assert!(
        third.errors.contains("exists already") && third.out.contains("White wins: resignation")
    );
}

#[test]
fn a_saved_game_has_one_player_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = plywood(&["play", "chess", "--human", "all", "--json"]);
    first.env("PLYWOOD_SAVES", folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut first = first.spawn().unwrap();
    let mut moves = BufReader::new(first.stdout.take().unwrap()).lines();
    for mv in ["e4", "e5"] {
        writeln!(first.stdin.as_mut().unwrap(), "{mv}").unwrap();
        moves.next().unwrap().unwrap();
        play(folder.path(), "chess --resume", "a3\n").assert_refused(&["has this game open"]);
    }
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(play(folder.path(), "chess --resume --json", "Nf3\n").json()[0]["ply"], 3);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_resigned_game_keeps_its_result() {
    let folder = tempfile::tempdir().unwrap();
    let resigned = play(folder.path(), "chess --human all --json", "e4\nresign\n").last();
    let path = Path::new(resigned["saved"].as_str().unwrap());
    let (before, name) = (std::fs::read(path).unwrap(), path.file_name().unwrap().display());
    let resumed = play(folder.path(), &format!("chess --resume {name} --json"), "e5\n").last();
    assert_eq!(resumed["result"], serde_json::json!({ "scores": [1, 0], "reason": "resignation" }));
    assert_eq!(std::fs::read(path).unwrap(), before);
}

#[test]
fn a_game_that_cannot_be_saved_fails_and_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("no-folder"), "").unwrap();
    let unsaved = |typed: &str| {
        let mut command = plywood(&["play", "chess", "--human", "all"]);
        command.env("PLYWOOD_SAVES", "no-folder").current_dir(&folder);
        Run::from(assert_cmd::Command::from_std(command).write_stdin(typed).output().unwrap())
    };
    let copied = unsaved("e4\nsave a.pgn\ne5\nsave a.pgn\n");
    assert!(copied.code == Some(0) && copied.out.contains("--resume a.pgn"), "{}", copied.errors);
    let lost = unsaved("e4\nsave b.pgn\ne5\n");
    assert_eq!(lost.code, Some(1));
    std::fs::write(folder.path().join("c.json"), lost.errors.lines().last().unwrap()).unwrap();
    assert_eq!(play(folder.path(), "chess --resume c.json --json", "Nf3\n").json()[0]["ply"], 3);
}

#[test]
fn taking_a_move_back_brings_the_same_dice() {
    let folder = tempfile::tempdir().unwrap();
    let args = "sinpin --rule movement=die --human all --seed 5 --json";
    let typed = ["r\nr\n", "r\nundo\nr\nundo\nr\nr\n"];
    let [straight, undone] = typed.map(|typed| play(folder.path(), args, typed).json());
    assert!(straight.len() == 6 && undone.len() == 10);
    assert_eq!(straight[4], undone[8]);
}

#[test]
fn bots_play_a_game_of_every_kind_to_its_end() {
    let games = plywood::GAMES.iter().map(|entry| entry.about().name);
    // At a millisecond a move, halma's bots take too long to get home.
    for game in games.filter(|game| !["cube", "halma"].contains(game)) {
        let run = run(&[
            "play", game, "--watch", "--level", "2,4", "--time", "1ms", "--seed", "1", "--json",
        ]);
        assert!(
            run.last()["result"].is_object() && run.last()["seed"] == 1,
            "{game}: {}",
            run.errors
        );
    }
}

#[test]
fn a_game_saved_in_the_first_format_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(root().join("tests/formats/saved-game-1.json"), folder.path().join("a.json"))
        .unwrap();
    let lines = play(folder.path(), "mills --resume a.json --json", "b4\n").json();
    assert_eq!(
        (&lines[0]["ply"], &lines[1]["seat"], &lines[2]["seed"]),
        (&3.into(), &"black".into(), &7.into())
    );
}

#[test]
fn a_game_of_sinpin_goes_on_under_the_ladder_rule_that_it_began_with() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        root().join("tests/formats/saved-game-1-sinpin.json"),
        folder.path().join("a.json"),
    )
    .unwrap();
    let old = play(folder.path(), "sinpin --resume a.json --json", "2ud\n").json();
    assert_eq!([&old[0]["ply"], &old[0]["seat"]], [&serde_json::json!(3), &"red".into()]);
    let start = "sinpin --rule level=@level.txt --rule place=false --human all --json";
    std::fs::write(folder.path().join("level.txt"), ".H..\nAH.O\n").unwrap();
    let saved = play(folder.path(), start, "1r\n1r\n").last()["saved"].take();
    let new = play(
        folder.path(),
        &format!("sinpin --resume {} --json", saved.as_str().unwrap()),
        "2ud\n",
    );
    assert!(
        new.errors.contains("never both") && new.json().len() == 1,
        "{}{}",
        new.out,
        new.errors
    );
}

#[test]
fn an_indented_saved_game_is_read_under_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), "mills --variant six --watch --level 1", "");
    let path = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    std::fs::write(&path, format!("// mine\n{saved:#}")).unwrap();
    let counted = crate::json(&["annotate", "mills", path.to_str().unwrap(), "--check"]);
    assert_eq!(counted["plies"], saved["moves"].as_array().unwrap().len());
}

#[test]
fn a_game_of_a_tournament_goes_on_under_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("match");
    let bots = "tournament mills --variant six --bot random --bot random --games 2 --out";
    let args: Vec<_> = bots.split(' ').chain(out.to_str()).collect();
    assert_eq!(run(&args).code, Some(0));
    let resumed = play(folder.path(), "mills --resume match --human all", "");
    assert_eq!(resumed.code, Some(0), "{}", resumed.errors);
}

#[test]
fn each_player_sits_behind_their_own_side() {
    for (game, on_top) in [
        ("chess", [false, true]),
        ("backgammon", [false, true]),
        ("halma", [true, false]),
        ("go", [false; 2]),
    ] {
        let game = plywood::find_game(game).unwrap().open(&Default::default()).unwrap();
        assert_eq!(
            [0, 1].map(|seat| game.sits_on_top(plywood_core::Seat(seat))),
            on_top,
            "{}",
            game.about().name
        );
    }
}

#[test]
fn the_last_of_a_repeated_rule_counts() {
    let folder = tempfile::tempdir().unwrap();
    let started = play(folder.path(), "sinpin --rule players=4 --rule players=3", "");
    assert!(started.out.contains("green") && !started.out.contains("yellow"), "{}", started.errors);
}

#[test]
fn bad_seats_levels_and_games_are_refused() {
    let refused = |args: &str| run_with_input(&args.split(' ').collect::<Vec<_>>(), "");
    refused("play chess --human red").assert_refused(&["'red'", "white, black"]);
    refused("play chess --level 11").assert_refused(&["1 to 10"]);
    refused("play chess --level 1,2").assert_refused(&["2 levels for 1 bot"]);
    refused("play cube").assert_refused(&["plywood solve cube"]);
    refused("play chess --resume tests/formats/saved-game-1.json").assert_refused(&["'mills'"]);
}

#[test]
fn dead_stones_are_proposed_and_a_doubter_plays_on() {
    let position = "2bw5/2bw5/w1bw5/2bw5/bbbw5/2bw5/2bw5/2bw5/2bw5 b -";
    let arguments = ["play", "go", "--human", "all", "--rule", "komi=-30", "--fen", position];
    let out = run_with_input(&arguments, "pass\npass\nno\npass\npass\nyes\n").out;
    assert_eq!(out.matches("These stones look dead: A7\n").count(), 2, "{out}");
    assert!(out.contains("Play goes on") && out.contains("Black wins"), "{out}");
}
