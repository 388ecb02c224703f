//! Tournaments with dice, with three seats, and with teams.

use plywood_arena::{Plan, Summary, Tournament, Watcher};
use plywood_core::{Error, Setup, Signals};
use plywood_view::GameEntry;
use serde_json::{Value, json};

use crate::race::Race;

struct Nobody;

impl Watcher for Nobody {
    fn warn(&self, _text: &str) {}
    fn progress(&self, _played: u64, _planned: u64, _score: &str) {}
}

/// The summary, and the games in order.
fn run(variant: &str, bots: &[&str], games: u64) -> Result<(Summary, Vec<Value>), Error> {
    let setup = Setup { variant: Some(variant.to_owned()), rules: Vec::new() };
    let plan = Plan::new(bots.iter().map(|bot| bot.parse().unwrap()).collect(), games);
    let (signals, folder) = (Signals::new(), tempfile::tempdir().unwrap());
    let tournament =
        Tournament::prepare(&GameEntry::of::<Race>(), &setup, plan, &signals, &Nobody)?;
    let summary = tournament.run(Some(folder.path()))?;
    let lines = std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    let mut games: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    games.sort_by_key(|game| game["index"].as_u64());
    Ok((summary, games))
}

/// The first rolls. No game is over sooner.
fn rolls(game: &Value) -> Vec<&Value> {
    game["moves"].as_array().unwrap().iter().step_by(2).take(7).collect()
}

#[test]
fn both_games_of_a_round_see_the_same_dice() {
    let (summary, games) = run("2", &["mcts:nodes=300", "random"], 40).unwrap();
    for round in games.chunks(2) {
        assert_eq!(rolls(&round[0]), rolls(&round[1]));
        assert_eq!(round[0]["players"][0], round[1]["players"][1]);
    }
    assert_ne!(rolls(&games[0]), rolls(&games[2]));
    assert!(summary.bots[0].results.wins >= 30, "{summary:?}");
}

#[test]
fn three_bots_take_each_of_three_seats() {
    let (summary, games) =
        run("3", &["random:name=x", "mcts:nodes=300,name=y", "random:name=z"], 60).unwrap();
    let seatings: Vec<_> = games[..3].iter().map(|game| &game["players"]).collect();
    assert_eq!(json!(seatings), json!([["x", "y", "z"], ["y", "z", "x"], ["z", "x", "y"]]));
    assert_eq!(summary.bots.iter().map(|bot| bot.results.wins).sum::<u64>(), 60);
    assert_eq!(summary.standings().rows[0][1], "y");
}

#[test]
fn a_team_forfeits_together_when_its_engine_panics() {
    let (summary, games) = run("teams", &["engine", "random"], 2).unwrap();
    assert_eq!(games[1]["players"], json!(["random", "engine", "random", "engine"]));
    assert_eq!(
        games[1]["result"],
        json!({ "scores": [0.5, 0, 0.5, 0], "reason": "forfeit: crash" })
    );
    assert_eq!((summary.bots[0].forfeits, summary.bots[1].results.wins), (2, 2));
}

#[test]
fn what_does_not_fit_the_game_is_refused() {
    for (variant, bot, fault) in [("1", "random", "solve"), ("2", "uci:cmd=x", "do not play race")]
    {
        let error = run(variant, &[bot], 2).unwrap_err();
        assert!(
            matches!(&error, Error::Input(cause) if cause.to_string().contains(fault)),
            "{error}"
        );
    }
}
