//! What every listed game must do.

use plywood_core::cache::Cache;
use plywood_core::{Game, Setup};
use plywood_view::conformance;
use serde_json::Value;

use crate::run;

#[test]
fn every_variant_of_every_game_conforms() {
    let cache = Cache::at(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    for entry in plywood::GAMES {
        assert!(entry.readme().starts_with("# "), "{} has no rules to show", entry.about().name);
        let named = entry.about().variants.iter().map(|&name| Some(name.to_owned()));
        for variant in named.chain([None]) {
            let game =
                entry.open_with(&Setup { variant, rules: Vec::new() }, cache.clone()).unwrap();
            assert_eq!(conformance::check(&game, 1, 12, 200), Ok(()));
        }
    }
}

#[test]
fn every_other_reading_of_a_ruling_conforms() {
    for name in ["toroidal", "halma", "halatafl", "sinpin"] {
        let entry = plywood::find_game(name).unwrap();
        let usual = entry.open(&Setup::default()).unwrap();
        for rule in entry.about().rules {
            let listed = usual.primer().choices.iter().find(|(key, _)| *key == rule.name);
            let is_flag = rule.default.parse::<bool>().is_ok();
            let values =
                listed.map_or(if is_flag { &["true", "false"][..] } else { &[] }, |it| it.1);
            for value in values.iter().filter(|&&value| !value.is_empty() && value != rule.default)
            {
                let variant = (name == "halma").then(|| "four".to_owned());
                let game = entry
                    .open(&Setup { variant, rules: vec![(rule.name.into(), (*value).into())] });
                let checked = game
                    .map(|game| conformance::check(&game, 1, 2, 60))
                    .map_err(|it| it.to_string());
                assert_eq!(checked, Ok(Ok(())), "{name} {}={value}", rule.name);
            }
        }
    }
}

#[test]
fn a_game_goes_by_its_other_names() {
    for (typed, name) in [
        ("dame", "draughts"),
        ("rubiks", "cube"),
        ("Fox and Geese", "halatafl"),
        ("Mühle", "mills"),
    ] {
        assert_eq!(plywood::find_game(typed).unwrap().about().name, name);
    }
    assert!(plywood::find_game("").is_err());
}

#[test]
fn no_game_takes_a_misspelt_variant_or_rule() {
    fn refuses<G: Game>() -> &'static str {
        let variant = Setup { variant: Some("stnadard".to_owned()), rules: Vec::new() };
        let rule = Setup { variant: None, rules: vec![("stnadard".to_owned(), "1".to_owned())] };
        for setup in [variant, rule] {
            let fault = G::new(&setup).err().expect(G::ABOUT.name);
            assert!(fault.to_string().contains("'stnadard'"), "{fault}");
        }
        G::ABOUT.name
    }
    let checked = [
        refuses::<plywood_chess::Chess>(),
        refuses::<plywood_mills::Mills>(),
        refuses::<plywood_backgammon::Backgammon>(),
        refuses::<plywood_halma::Halma>(),
        refuses::<plywood_halatafl::Halatafl>(),
        refuses::<plywood_toroidal::Toroidal>(),
        refuses::<plywood_sinpin::Sinpin>(),
        refuses::<plywood_cube::RubiksCube>(),
        refuses::<plywood_draughts::Draughts>(),
        refuses::<plywood_wolf::Wolf>(),
        refuses::<plywood_tafl::Tafl>(),
        refuses::<plywood_go::Go>(),
    ];
    assert!(plywood::GAMES.iter().map(|entry| entry.about().name).eq(checked));
}

#[test]
fn every_game_is_listed_and_passes_its_perft_suite() {
    let listed = run(&["games", "--json"]).json();
    let suites = run(&["perft", "--check", "--json"]).json();
    assert_eq!(listed.len(), plywood::GAMES.len());
    for (line, about) in listed.iter().zip(plywood::GAMES.iter().map(|entry| entry.about())) {
        assert_eq!(
            (&line["game"], &line["variants"]),
            (&about.name.into(), &about.variants.into())
        );
        let checked =
            |line: &Value| line["game"] == about.name && line["passed"].as_u64() > Some(0);
        assert!(suites.iter().any(checked), "{}", about.name);
    }
    assert_eq!(suites.last().unwrap()["failed"], 0);
}
