//! What every listed game must do.

use plywood_core::Setup;
use plywood_view::conformance;
use serde_json::Value;

use crate::run;

#[test]
fn every_variant_of_every_game_conforms() {
    for entry in plywood::GAMES {
        assert!(entry.readme().starts_with("# "), "{} has no rules to show", entry.about().name);
        let named = entry.about().variants.iter().map(|&name| Some(name.to_owned()));
        for variant in named.chain([None]) {
            let game = entry.open(&Setup { variant, rules: Vec::new() }).unwrap();
            assert_eq!(conformance::check(&game, 1, 12, 200), Ok(()));
        }
    }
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
