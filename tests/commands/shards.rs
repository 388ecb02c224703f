//! `--shard`, `merge` and `--slurm`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Run, plywood};

const MATCH: &str =
    "tournament chess --bot engine:depth=1 --bot engine:depth=2 --bot random --games 3";
const POSITIONS: &str =
    "8/8/8/8/8/8/k7/2K4R w - -\nnonsense\n# no entry\n7k/8/8/8/8/8/8/KQ6 b - -\n";
const STORED_PARTS: &str = "plywood-shards-61cec365";

fn command(folder: &Path, args: &str) -> Command {
    let mut command = plywood(&args.split(' ').collect::<Vec<_>>());
    command.current_dir(folder);
    command
}

fn run(folder: &Path, args: &str) -> Run {
    command(folder, args).output().unwrap().into()
}

#[test]
fn merged_shards_are_the_tournament_of_a_single_run() {
    let sprt = "tournament chess --bot engine:depth=2 --bot random --games 60 --sprt 0,200";
    for tournament in [MATCH, sprt] {
        let folder = tempfile::tempdir().unwrap();
        let run = |args: &str| run(folder.path(), args);
        let whole = run(&format!("{tournament} --out whole --json"));
        for part in [1, 3] {
            assert_eq!(run(&format!("{tournament} --out {part} --shard {part}/3")).code, Some(0));
        }
        let early = run("merge 3 1 --out joined");
        assert!(
            early.code == Some(1) && early.errors.contains("missing: shard 2/3"),
            "{}",
            early.errors
        );
        run(&format!("{tournament} --out other --shard 2/3 --seed 9"));
        run("merge 1 other 3 --out joined").assert_refused(&["differ"]);
        run(&format!("{tournament} --out 2 --shard=2/3 --threads 1"));
        assert_eq!(run("merge 3 1 2 --out joined --json").last(), whole.last());
        let record =
            |name: &str| fs::read_to_string(folder.path().join(name).join("games.pgn")).unwrap();
        assert_eq!(record("joined"), record("whole"));
    }
}

#[test]
fn a_shard_that_has_lost_a_game_is_named_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run(folder.path(), args);
    for part in [1, 2] {
        run(&format!("{MATCH} --out {part} --shard {part}/2"));
    }
    let journal = folder.path().join("2/games.jsonl");
    let whole = fs::read_to_string(&journal).unwrap();
    for damaged in [&whole[..whole.len() - 9], whole.split_once('\n').unwrap().1, ""] {
        fs::write(&journal, damaged).unwrap();
        let merged = run("merge 1 2 --out joined");
        assert_eq!(merged.code, Some(1));
        assert!(merged.errors.contains("shard 2/2 has lost games"), "{}", merged.errors);
        assert!(!folder.path().join("joined").exists());
        assert_eq!(fs::read_to_string(&journal).unwrap(), damaged);
    }
    run(&format!("{MATCH} --out 2 --shard 2/2"));
    assert_eq!(run("merge 1 2 --out joined --json").last()["games"], 9);
}

#[test]
fn shards_with_nothing_new_to_play_are_merged() {
    let folder = tempfile::tempdir().unwrap();
    let stale = "tournament chess --bot engine:depth=1 --bot engine:depth=2 --opening-plies 0";
    for part in [1, 2] {
        run(folder.path(), &format!("{stale} --out {part} --shard {part}/2"));
    }
    let merged = run(folder.path(), "merge 1 2 --out joined --json").last();
    assert_eq!((&merged["games"], &merged["exhausted"]), (&2.into(), &true.into()));
}

#[test]
fn merged_shards_are_the_lines_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    let (run, write) = (
        |args: &str| run(folder.path(), args),
        |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap(),
    );
    write("all.epd", POSITIONS);
    let whole = run("show chess --file all.epd --json");
    for part in 1..=4 {
        write(
            &part.to_string(),
            &run(&format!("show chess --file all.epd --json --shard {part}/4")).out,
        );
    }
    let merged = run("merge 4 3 2 1");
    assert_eq!((merged.code, merged.out), (Some(2), whole.out));
    run("merge 1 2 3 4 --out all.epd").assert_refused(&["also the input"]);
    write("mine.txt", "notes");
    run("merge 1 2 3 4 --out mine.txt").assert_refused(&["--force"]);
    run("merge 1 2 3 4 --out all.epd --force").assert_refused(&["also the input"]);
    write("3", "{}\n");
    assert!(run("merge 1 2 3 4").errors.contains("missing: shard 3/4; 3 is no finished shard"));
    run("merge 1 1").assert_refused(&["both shard 1/4"]);
    run("show chess --shard 1/2").assert_refused(&["can be split"]);
    run("show chess --file all.epd --shard 0/2").assert_refused(&["1 <= I"]);
}

#[test]
fn the_order_and_spelling_of_flags_do_not_part_a_job() {
    let folder = tempfile::tempdir().unwrap();
    let part = |name: &str, args: &str| {
        let out = run(folder.path(), &format!("{args} --file all.epd --json")).out;
        fs::write(folder.path().join(name), out).unwrap();
    };
    fs::write(folder.path().join("all.epd"), POSITIONS).unwrap();
    part(
        "1",
        "analyze chess --depth 2 --time 1m --option level=9 --option tables=false --shard 1/2",
    );
    let respelt =
        "--seed 0 analyze Chess --option=tables=false --time=60s --option level=9 --shard 2/2";
    part("2", &format!("{respelt} --depth 02"));
    assert_eq!(run(folder.path(), "merge 1 2").json().len(), 3);
    for other in ["--depth 3", "--depth 2 --lines 2", "--depth 2 --option level=8"] {
        part("2", &format!("{respelt} {other}"));
        run(folder.path(), "merge 1 2").assert_refused(&["differ"]);
    }
}

/// No task is left to submit, so this needs no Slurm.
#[test]
fn the_stored_parts_of_a_slurm_job_are_found_however_it_is_typed() {
    let (folder, stored) =
        (tempfile::tempdir().unwrap(), crate::root().join("tests/formats/slurm-1"));
    fs::copy(stored.join("all.epd"), folder.path().join("all.epd")).unwrap();
    let parts = folder.path().join(STORED_PARTS);
    fs::create_dir(&parts).unwrap();
    for name in ["1-of-2", "2-of-2"] {
        fs::copy(stored.join(STORED_PARTS).join(name), parts.join(name)).unwrap();
    }
    let mut merge =
        command(folder.path(), "perft chess --slurm 2 --hash 0 --file=all.epd --json --depth=2");
    let merged = Run::from(merge.env("PATH", "").output().unwrap());
    let counts: Vec<_> = merged.json().iter().map(|line| line["nodes"].clone()).collect();
    assert_eq!(counts, [400, 568], "{}", merged.errors);
    assert!(!parts.exists());
}

#[test]
fn a_shard_in_the_first_format_is_merged_and_its_tournament_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (stored, part) =
        (crate::root().join("tests/formats/tournament-1"), folder.path().join("part"));
    fs::create_dir(&part).unwrap();
    for file in stored.read_dir().unwrap().flatten() {
        fs::copy(file.path(), part.join(file.file_name())).unwrap();
    }
    assert_eq!(run(folder.path(), "merge part --out whole --json").last()["games"], 2);
    let longer = "tournament chess --bot engine:depth=2 --bot random --games 4 --out whole --json";
    assert_eq!(run(folder.path(), longer).last()["games"], 4);
    let games = |folder: &Path| fs::read_to_string(folder.join("games.jsonl")).unwrap();
    assert!(games(&folder.path().join("whole")).starts_with(&games(&stored)));
}

#[test]
#[ignore = "plays 400,000 positions"]
fn merged_shards_are_the_training_data_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train chess --rounds 1 --positions 200100 --nodes 1 --epochs 1";
    for args in ["--out whole", "--out 1 --shard 1/2", "--out 2 --shard 2/2"] {
        assert_eq!(run(folder.path(), &format!("{train} {args}")).code, Some(0));
    }
    assert_eq!(run(folder.path(), "merge 1 2 --out joined --json").last()["files"], 2);
    for file in ["plan.txt", "round-1-part-0.positions", "round-1-part-1.positions"] {
        let read = |name: &str| fs::read(folder.path().join(name).join(file)).unwrap();
        assert!(read("joined") == read("whole"), "{file}");
    }
}

#[test]
#[ignore = "needs the Slurm that .ci/slurm starts"]
fn slurm_reruns_only_a_cancelled_task() {
    let folder = tempfile::Builder::new().prefix("it's $(a) %j ").tempdir().unwrap();
    let args = format!("{MATCH} --out runs/a'%a$b --slurm 3 --json");
    let control = |program: &str, args: &[&str]| {
        assert!(Command::new(program).args(args).status().unwrap().success())
    };
    // While the partition is down, the tasks wait, so one of them is surely there to be cancelled.
    control("scontrol", &["update", "PartitionName=ci", "State=DOWN"]);
    let mut first = command(folder.path(), &args)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut note = String::new();
    std::io::BufRead::read_line(
        &mut std::io::BufReader::new(first.stderr.as_mut().unwrap()),
        &mut note,
    )
    .unwrap();
    control("scancel", &[&format!("{}_2", note.split(' ').nth(3).unwrap())]);
    control("scontrol", &["update", "PartitionName=ci", "State=UP"]);
    let first = Run::from(first.wait_with_output().unwrap());
    assert!(
        first.code == Some(1) && first.errors.contains("did not finish: 2 ("),
        "{}",
        first.errors
    );
    let second = run(folder.path(), &args);
    assert!(second.errors.contains("runs the shards 2\n"), "{}", second.errors);
    assert_eq!(second.last(), run(folder.path(), &format!("{MATCH} --json")).last());

    fs::write(folder.path().join("all.epd"), POSITIONS).unwrap();
    let [whole, split] = ["", " --slurm 2"]
        .map(|more| run(folder.path(), &format!("show chess --file all.epd --json{more}")));
    assert_eq!((split.code, split.out), (whole.code, whole.out));
}

#[test]
#[cfg(unix)]
fn ctrl_c_cancels_the_job_on_the_cluster_that_took_it() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let scripts = [
        ("sbatch", "cat >/dev/null; echo '17;far'; exec sleep 60"),
        ("scancel", "echo \"$@\" >cancelled"),
    ];
    for (name, script) in scripts {
        fs::write(folder.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut job = command(folder.path(), &format!("{MATCH} --out out --slurm 2"));
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let mut job = job.env("PATH", path).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(job.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    assert!(Command::new("kill").args(["-INT", &job.id().to_string()]).status().unwrap().success());
    assert_eq!(job.wait_with_output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("cancelled")).unwrap(), "--clusters=far 17\n");
}

#[test]
#[ignore = "needs Slurm"]
fn the_log_of_a_task_has_the_schedulers_own_message() {
    let folder = tempfile::tempdir().unwrap();
    let args = "tournament chess --bot random --games 100000000 --out out --slurm 1";
    let mut job = command(folder.path(), args).stderr(Stdio::piped()).spawn().unwrap();
    let mut note = String::new();
    let mut errors = std::io::BufReader::new(job.stderr.as_mut().unwrap());
    std::io::BufRead::read_line(&mut errors, &mut note).unwrap();
    while !folder.path().join("out/shards/1-of-1/games.jsonl").exists() {
        assert!(job.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(
        Command::new("scancel").arg(note.split(' ').nth(3).unwrap()).status().unwrap().success()
    );
    assert_eq!(job.wait_with_output().unwrap().status.code(), Some(1));
    let log = fs::read_to_string(folder.path().join("out/shards/1-of-1.log")).unwrap();
    assert!(log.contains("CANCELLED"), "{log}");
}
