//! The manual and `--help` stay true.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use signal_hook::consts::SIGTERM;

use crate::{root, run};

/// A long job that has run this long has taken its arguments, and is at work.
const TIME_TO_BEGIN: Duration = Duration::from_millis(1500);

/// A command that neither ends nor heeds a signal in this time hangs.
const TIME_TO_END: Duration = Duration::from_secs(120);

/// Patterns, jobs for a cluster, and commands that need the weights of hours of training.
const NOT_RUN: [&str; 4] = ["<", "--slurm", "--teacher", "weights=runs/"];

/// Jobs that take minutes or never end. They are interrupted, and must then end as documented.
const LONG: [&str; 8] = [
    " tournament ",
    " study ",
    " --serve",
    " tune ",
    " train ",
    " serve",
    " tables build",
    "--watch",
];

/// Those of them whose files the next commands read.
const NEEDED_LATER: [&str; 2] = ["--shard", "runs/mills"];

fn pages() -> Vec<PathBuf> {
    let list =
        |folder: &str| root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = list("docs")
        .chain(list("engines").map(|engine| engine.join("README.md")))
        .chain([root().join("README.md")]);
    all.filter(|page| page.is_file() && page.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

#[test]
fn every_command_has_an_example_and_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["man", folder.path().to_str().unwrap()]).code, Some(0));
    let names = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|page| page.unwrap().file_name().into_string().unwrap());
    let commands: Vec<_> =
        names.filter_map(|name| Some(name.strip_prefix("plywood-")?.replace(".1", ""))).collect();
    assert!(commands.len() >= 17, "{commands:?}");
    for command in commands {
        let help = run(&[&command, "--help"]).out;
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, rest)| rest.contains(&format!("plywood {command}"))),
            "{help}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ',', '\''], "")
            };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().any(|line| anchor(line) == heading);
            assert!(
                link.starts_with("http")
                    || target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

/// Runs a command to its end, or interrupts it after a while, and says what is wrong if anything is.
fn fault(mut command: Command, is_interrupted: bool, time_to_end: Duration) -> Option<String> {
    let errors = tempfile::NamedTempFile::new().unwrap();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.reopen().unwrap());
    let mut child = command.spawn().unwrap();
    let id = child.id().to_string();
    let mut wait = |time| {
        let started = Instant::now();
        while child.try_wait().unwrap().is_none() && started.elapsed() < time {
            std::thread::sleep(Duration::from_millis(20));
        }
        child.try_wait().unwrap()
    };
    let is_stopped = is_interrupted && wait(TIME_TO_BEGIN).is_none();
    if is_stopped {
        Command::new("kill").arg(id).status().unwrap();
    }
    let (end, said) = (wait(time_to_end), fs::read_to_string(errors.path()).unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    match end {
        None => Some("it hangs".to_owned()),
        Some(end) if end.success() => None,
        Some(end) if is_stopped && end.code() == Some(1) && said.contains("interrupted") => None,
        // The server has nothing to keep, and leaves the signal its usual effect.
        Some(end) if is_stopped && end.signal() == Some(SIGTERM) && said.is_empty() => None,
        Some(end) => Some(format!("{end}: {said}")),
    }
}

#[test]
fn a_command_that_hangs_or_dies_is_at_fault() {
    let judge = |script: &str, is_interrupted| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]);
        let time = if script.contains("sleep") { Duration::from_millis(200) } else { TIME_TO_END };
        fault(shell, is_interrupted, time)
    };
    assert_eq!(judge("true", false), None);
    assert_eq!(judge("exec sleep 9", false).unwrap(), "it hangs");
    assert_eq!(judge("trap '' TERM; exec sleep 9", true).unwrap(), "it hangs");
    assert!(judge("kill -s SEGV $$", true).unwrap().contains("SIGSEGV"));
    assert!(judge("exit 1", true).is_some());
}

/// Runs a page's commands one after another in a folder of their own, and returns those that fail.
fn failures(page: &Path) -> Vec<String> {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(page).unwrap());
    for (name, source) in
        [("positions", "positions"), ("examples", "examples"), ("syzygy", "../shared/data/syzygy")]
    {
        std::os::unix::fs::symlink(root().join(source), folder.path().join(name)).unwrap();
    }
    for sample in root().join("tests/samples").read_dir().unwrap().flatten() {
        fs::copy(sample.path(), folder.path().join(sample.file_name())).unwrap();
    }
    for name in ["plywood", "new", "old", "my-engine"] {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_plywood"), folder.path().join(name))
            .unwrap();
    }
    let shared_cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
    let failure = |line: &str| {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("PATH=.:$PATH; exec {line}")).current_dir(&folder);
        let cache = if line.contains(" tables") { folder.path() } else { &shared_cache };
        shell.env("PLYWOOD_CACHE", cache).env("PLYWOOD_SAVES", folder.path());
        let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
        let fault = fault(shell, has(&LONG) && !has(&NEEDED_LATER), TIME_TO_END)?;
        Some(format!("{}: {}: {fault}", page.display(), line.trim()))
    };
    let text = text.replace("\\\n", " ");
    let commands = text.lines().filter(|line| line.starts_with("    plywood "));
    let commands = commands.filter(|line| !NOT_RUN.iter().any(|mark| line.contains(mark)));
    commands.filter_map(failure).collect()
}

#[test]
#[ignore = "needs the peers and ../shared, and takes a minute"]
fn every_command_in_the_manual_runs() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let failed: Vec<_> =
        pool.install(|| pages().par_iter().flat_map(|page| failures(page)).collect());
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}
