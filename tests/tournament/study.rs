//! `plywood study`

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, each, wait_until};

fn run(scratch: &Scratch, words: &str) -> Finished {
    scratch.plywood(words).output().unwrap().into()
}

#[track_caller]
fn findings(scratch: &Scratch, words: &str) -> Vec<Value> {
    let printed = run(scratch, &format!("{words} --json")).expect_code(0).stdout;
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

/// The games of the run at full effort, of a study of one set of rules.
fn stored_games(scratch: &Scratch) -> Vec<Value> {
    let runs = scratch.path("out/runs").read_dir().into_iter().flatten().flatten();
    let mut names = runs.map(|run| run.file_name().into_string().unwrap());
    let name = names.find(|name| name.starts_with("full-")).unwrap_or_default();
    scratch.read(&format!("out/runs/{name}/games.jsonl")).lines().flat_map(str::parse).collect()
}

#[test]
fn the_figures_are_those_of_distinct_games_from_the_true_start() {
    let scratch = Scratch::new();
    let study = "study toroidal --games 30 --nodes 800 --seed 1 --out out";
    let found = findings(&scratch, study).remove(0);
    let (games, start) = (stored_games(&scratch), findings(&scratch, "show toroidal").remove(0));
    assert_eq!((games.len(), &found["games"], &found["repeats"]), (30, &json!(30), &json!(0)));
    assert!(games.iter().all(|game| game["start"] == start["position"]));
    let mean = |of: fn(&Value) -> f64| games.iter().map(of).sum::<f64>() / 30.0;
    let first = |game: &Value| game["result"]["scores"][0].as_f64().unwrap();
    assert_eq!(found["seats"][0]["score"], mean(first));
    assert_eq!(found["mean_plies"], mean(|game| game["moves"].as_array().unwrap().len() as f64));
    assert_eq!(found["draws"], games.iter().filter(|game| first(game) == 0.5).count());
    assert_eq!(
        each(found["efforts"].as_array().unwrap(), "/limits"),
        json!(["nodes=50", "nodes=200", "nodes=800"])
    );
    let gains = each(found["thinking"].as_array().unwrap(), "/score/value");
    assert!(gains[0].as_f64().unwrap() + gains[1].as_f64().unwrap() > 0.0, "{gains}");
    assert!(found["luck"].is_null());
}

#[test]
fn the_verdict_stands_beside_the_exact_value() {
    let found = findings(&Scratch::new(), "study wolf --games 20").remove(0);
    assert_eq!([&found["verdict"], &found["exact"]], ["Sheep win", "Sheep win"]);
}

#[test]
fn the_dice_explain_most_of_backgammon() {
    let found = findings(&Scratch::new(), "study backgammon --games 30 --nodes 1").remove(0);
    assert!(found["luck"]["value"].as_f64().unwrap() > 0.5, "{}", found["luck"]);
}

#[test]
fn varied_values_are_combined_and_shards_give_the_same() {
    let scratch = Scratch::new();
    let study = "study mills --vary variant=six,nine --vary flying=true,false --games 8 --nodes 20";
    let whole = findings(&scratch, &format!("{study} --threads 1"));
    assert_eq!(each(&whole, "/variant"), json!(["six", "six", "nine", "nine"]));
    assert_eq!(each(&whole, "/rules/flying"), json!(["true", "false", "true", "false"]));
    (1..=2)
        .for_each(|part| scratch.succeed(&format!("{study} --shard {part}/2 --out part-{part}")));
    assert_eq!(findings(&scratch, "merge part-1 part-2 --out out"), whole);
    assert!(scratch.read("out/report.html").contains("variant=nine, flying=false"));
}

#[test]
fn a_killed_study_goes_on_to_the_same_findings() {
    let (scratch, study) = (Scratch::new(), "study toroidal --games 60 --nodes 100");
    let mut child = scratch.plywood(&format!("{study} --out out")).spawn().unwrap();
    wait_until("a game is stored", || !stored_games(&scratch).is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(findings(&scratch, &format!("{study} --out out")), findings(&scratch, study));
    run(&scratch, &format!("{study} --out out --seed 1"))
        .expect_code(2)
        .expect_message("different study: its seed");
}

#[test]
fn balance_finds_where_the_scores_cross() {
    let found =
        findings(&Scratch::new(), "study halatafl --balance geese=4..14 --games 16 --nodes 100");
    let fox = |found: &Value| {
        found["seats"].as_array().unwrap().iter().find(|it| it["seat"] == "fox").unwrap()["score"]
            .as_f64()
    };
    assert!(fox(&found[0]) > Some(0.5) && fox(&found[found.len() - 1]) < Some(0.5));
    let fairest: Vec<_> = found.iter().filter(|it| it["fairest"].is_object()).collect();
    assert!(
        matches!(fairest[..], [only] if (5.0..10.0).contains(&only["fairest"]["value"].as_f64().unwrap()))
    );
}

#[test]
fn the_fairest_level_is_surveyed_and_printed() {
    let scratch = Scratch::new();
    let found =
        findings(&scratch, "study sinpin --balance level=1..2 --games 2 --nodes 16 --out out");
    let fairest = found.iter().find(|it| it["fairest"].is_object()).unwrap();
    assert!(!fairest["survey"]["falls"].as_array().unwrap().is_empty(), "{fairest}");
    let level = fairest["rules"]["level"].as_str().unwrap();
    scratch.succeed(&format!("show sinpin --rule level={level} --svg shown.svg --paper a4"));
    assert_eq!(scratch.read("out/sheet.svg"), scratch.read("shown.svg"));
}

#[test]
fn what_cannot_be_studied_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (words, fault) in [
        ("cube", "no opponent"),
        ("wolf --games 0", "1 to 1000000 games"),
        ("mills --vary flying=true,maybe", "flying=maybe"),
        ("mills --vary flying=true,true", "twice"),
        ("mills --vary flying=true,", "empty"),
        ("mills --vary wings=1,2", "no rule 'wings'"),
        ("go --balance komi=1..9 --vary komi=1,2", "varied twice"),
        ("halatafl --balance geese=7..99", "geese"),
        ("sinpin --balance level=1..999", "at most 256"),
    ] {
        run(&scratch, &format!("study {words} --out out")).expect_code(2).expect_message(fault);
        assert!(!scratch.path("out").exists(), "{words}");
    }
    scratch.play(&["random"], "--games 2");
    run(&scratch, "study chess --out out").expect_code(2).expect_message("holds a tournament");
}
