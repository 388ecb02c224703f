use std::fs;
use std::path::Path;

use crate::{CACHE, plywood, run, shared};

const SOLVE: [&str; 4] = ["solve", "cube", "R U F' D2", "--json"];
const SOLUTION: &str = "D2 F U' R'";

fn status(cache: &Path, action: &str, table: &str) -> (i32, String) {
    let ran = run(&mut plywood(cache, &["tables", action, table, "--json"]));
    (ran.code, ran.objects()[0]["status"].as_str().unwrap().to_owned())
}

#[test]
fn two_first_runs_share_tables_which_can_be_listed_and_deleted() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path();
    assert_eq!(status(cache, "list", "cube-phase1"), (0, "missing".into()));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                assert_eq!(run(&mut plywood(cache, &SOLVE)).object()["solution"], SOLUTION)
            });
        }
    });
    assert_eq!(cache.read_dir().unwrap().count(), 2);
    assert_eq!(status(cache, "verify", "cube-phase1"), (0, "ready".into()));
    assert_eq!(status(cache, "delete", "cube-phase2"), (0, "deleted".into()));
    assert_eq!(status(cache, "verify", "cube-phase2"), (1, "missing".into()));
    assert_eq!(
        run(&mut plywood(cache, &["tables", "cube", "delete", "--json"])).objects().len(),
        1
    );
    assert_eq!(cache.read_dir().unwrap().count(), 0);
    assert_eq!(run(&mut plywood(cache, &["tables", "deleet"])).code, 2);
}

#[test]
fn damaged_tables_are_found_and_rebuilt() {
    assert_eq!(shared(&["tables", "build", "cube"]).code, 0);
    let cache = tempfile::tempdir().unwrap();
    let files = ["cube-phase1.table", "cube-phase2.table"];
    let sound = files.map(|file| fs::read(Path::new(CACHE).join(file)).unwrap());
    let mut corrupt = sound[0].clone();
    corrupt[50_000_000] ^= 1;
    fs::write(cache.path().join(files[0]), corrupt).unwrap();
    fs::write(cache.path().join(files[1]), &sound[1][..1000]).unwrap();
    assert_eq!(status(cache.path(), "verify", "cube-phase1"), (1, "damaged".into()));
    let ran = run(&mut plywood(cache.path(), &SOLVE));
    assert_eq!(ran.object()["solution"], SOLUTION);
    assert!(
        ran.stderr.contains("wrong checksum") && ran.stderr.contains("cut short"),
        "{}",
        ran.stderr
    );
    assert!(files.map(|file| fs::read(cache.path().join(file)).unwrap()) == sound);
}

#[test]
fn a_cache_that_cannot_be_written_is_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ran = run(&mut plywood(file.path().join("below"), &SOLVE));
    assert_eq!(ran.object()["solution"], SOLUTION);
    assert!(ran.stderr.starts_with("warning: ") && ran.stderr.contains("working from memory"));
}
