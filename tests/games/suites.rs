//! The files under `positions/`, the counts in `../shared`, and OpenSpiel.

use std::fs;
use std::process::Command;

use plywood_core::epd::read_operations;
use plywood_core::{Game, Notation, Position, Setup, Turn};

use crate::support::{root, run};

#[track_caller]
fn assert_counts(game: &str, variant: &str, file: &str, flags: &str) {
    let summary = run(&format!("perft {game} --variant {variant} --suite {file} {flags}"));
    assert!(summary["passed"].as_u64() > Some(0) && summary["failed"] == 0, "{file}: {summary}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_count_of_the_reference_is_met() {
    for (game, variant, file) in [
        ("mills", "nine", "mills"),
        ("halatafl", "classic", "halatafl-classic"),
        ("halatafl", "diagonal", "halatafl-diagonal"),
        ("halatafl", "chickens", "halatafl-chickens"),
        ("toroidal", "standard", "toroidal"),
        ("halma", "two", "halma-two"),
        ("halma", "four", "halma-four"),
    ] {
        assert_counts(game, variant, &format!("../shared/data/perft/{file}.epd"), "");
    }
}

#[test]
#[ignore = "needs OpenSpiel"]
fn open_spiel_has_the_same_moves_and_results() {
    for game in ["mills", "draughts"] {
        let mut script = Command::new("python3");
        script.arg(root().join("tests/games/compare_open_spiel.py"));
        script.args([env!("CARGO_BIN_EXE_plywood"), "rules", game, "--games", "20"]);
        assert!(script.status().unwrap().success(), "{game}");
    }
}

/// Whether `mv` wins within so many of the mover's moves, by plain minimax.
fn wins<P: Position>(position: &P, mv: P::Move, moves: u32) -> bool {
    let Turn::Player(seat) = position.turn() else { unreachable!() };
    let verdict = |position: &P| Some(position.outcome(&[])?.scores()[seat.index()] == 1.0);
    let next = position.after(mv);
    let holds = |&reply: &P::Move| {
        let next = next.after(reply);
        verdict(&next).unwrap_or_else(|| next.moves().iter().any(|&mv| wins(&next, mv, moves - 1)))
    };
    moves > 0 && verdict(&next).unwrap_or_else(|| moves > 1 && next.moves().iter().all(holds))
}

/// Proves each answer anew, and then has the engine find it, with and without `--mate`.
fn check_tactics<G: Game>() {
    let (game, name) = (G::new(&Setup::default()).unwrap(), G::ABOUT.name);
    let file = format!("positions/{name}/tactics.epd");
    let text = fs::read_to_string(root().join(&file)).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(lines.len() >= 3);
    for line in &lines {
        let (position, operations) = line.split_once(';').unwrap();
        let position = game.read_position(position, &mut Vec::new()).unwrap();
        let [best, distance] = &read_operations(operations).unwrap()[..] else { panic!("{line}") };
        let winners = |moves| {
            let all = position.moves().to_vec().into_iter();
            all.filter(|&mv| wins(&position, mv, moves)).map(|mv| position.write_move(mv)).collect()
        };
        let moves = distance.number().unwrap();
        let (in_time, sooner): (Vec<_>, Vec<_>) = (winners(moves), winners(moves - 1));
        assert_eq!((&in_time, sooner.len()), (&best.operands, 0), "{line}");
    }
    for limit in ["--mate", "--nodes 300000"] {
        assert_eq!(run(&format!("analyze {name} --suite {file} {limit}"))["solved"], lines.len());
    }
}

#[test]
fn the_tactics_are_proven_and_found() {
    check_tactics::<plywood_mills::Mills>();
    check_tactics::<plywood_halatafl::Halatafl>();
    check_tactics::<plywood_toroidal::Toroidal>();
    check_tactics::<plywood_halma::Halma>();
    check_tactics::<plywood_draughts::Draughts>();
    check_tactics::<plywood_tafl::Tafl>();
}
