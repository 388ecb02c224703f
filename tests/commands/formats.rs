//! Tables, weights and training folders, as the first release wrote them.
//!
//! The other samples in `tests/formats` are opened by the tests of their commands.

use std::fs;
use std::path::Path;

use crate::{Run, plywood, root};

/// A copy of a sample folder.
fn copy_of(sample: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in root().join("tests/formats").join(sample).read_dir().unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// Runs a command in a folder, and sees that it neither complains nor changes a file that is there.
fn run_in(folder: &Path, words: &str, cache: Option<&Path>) -> Run {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let before: Vec<_> = files.map(|path| (fs::read(&path).unwrap(), path)).collect();
    let mut command = plywood(&words.split(' ').collect::<Vec<_>>());
    command.current_dir(folder).envs(cache.map(|cache| ("PLYWOOD_CACHE", cache)));
    let run = Run::from(command.arg("--json").output().unwrap());
    assert_eq!((run.code, &*run.errors), (Some(0), ""), "{words}");
    assert!(before.iter().all(|(bytes, path)| fs::read(path).unwrap() == *bytes), "{words}");
    run
}

#[test]
fn a_table_is_ready_and_each_of_its_values_is_right() {
    for cache in ["tables-1", "tables-2"].map(copy_of) {
        let run = |words| run_in(cache.path(), words, Some(cache.path())).last();
        assert_eq!(run("tables list mills-six-3-3 --variant six")["status"], "ready");
        assert_eq!(run("tables verify mills-six-3-3 --variant six")["name"], "mills-six-3-3");
    }
}

#[test]
fn weights_load_and_their_training_goes_on() {
    for (sample, game, plan, option, rounds_left) in [
        (
            "training-1-mills",
            "mills --variant six",
            "--rounds 2 --positions 300 --nodes 20",
            "weights=round-1.weights",
            vec![2; 3],
        ),
        (
            "training-2-mills",
            "mills --variant six",
            "--rounds 2 --positions 300 --nodes 20",
            "weights=round-1.weights",
            vec![2; 3],
        ),
        (
            "training-1-backgammon",
            "backgammon",
            "--rounds 1 --positions 2000",
            "EvalFile=round-1.nets",
            vec![],
        ),
    ] {
        let folder = copy_of(sample);
        let run = |words: String| run_in(folder.path(), &words, None);
        let analysis = run(format!("analyze {game} --depth 1 --option {option}")).last();
        assert!(analysis["lines"][0]["move"].is_string(), "{analysis}");
        let told = run(format!("train {game} {plan} --out .")).json();
        let rounds: Vec<_> = told.iter().filter_map(|line| line["round"].as_u64()).collect();
        assert_eq!(rounds, rounds_left, "{sample}");
    }
}

#[test]
fn a_plan_is_read_by_its_fields_in_any_order() {
    let folder = copy_of("training-1-mills");
    let plan = fs::read_to_string(folder.path().join("plan.txt")).unwrap();
    let lines: Vec<_> = plan.lines().rev().filter(|line| *line != "teacher none").collect();
    fs::write(folder.path().join("plan.txt"), lines.join("\r\n")).unwrap();
    run_in(
        folder.path(),
        "train mills --variant six --rounds 2 --positions 300 --nodes 20 --out .",
        None,
    );
}

#[test]
fn a_level_of_sinpin_has_the_start_that_it_had() {
    let shown = crate::json(&["show", "sinpin", "--rule", "level=@tests/formats/level-1.txt"]);
    assert_eq!(shown["position"], "a2:3:0:123456,a2:3:0:123456 r 1 - ..*../A.H.O/#####");
}
