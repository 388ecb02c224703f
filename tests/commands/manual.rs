//! The manual and `--help` stay true.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::{root, run};

/// A command that has run this long has taken its arguments, and is at work.
const PATIENCE: Duration = Duration::from_millis(1500);

/// Patterns, jobs for a cluster, and commands that need the weights of hours of training.
const NOT_RUN: [&str; 4] = ["<", "--slurm", "--teacher", "weights=runs/"];

/// Commands whose files the next ones read, and which therefore run to their end.
const NEEDED_LATER: [&str; 3] = ["--shard", "runs/mills", "--human black"];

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

/// Runs a page's commands one after another in a folder of their own, and returns those that fail.
fn failures(page: &Path) -> Vec<String> {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(page).unwrap());
    for (name, source) in [("positions", "positions"), ("syzygy", "../shared/data/syzygy")] {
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
    let fails = |line: &&str| {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("PATH=.:$PATH; exec {line}")).current_dir(&folder);
        let cache = if line.contains(" tables") { folder.path() } else { &shared_cache };
        shell.env("PLYWOOD_CACHE", cache).env("PLYWOOD_SAVES", folder.path());
        let mut child = shell.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
        let (started, is_needed_later) =
            (Instant::now(), NEEDED_LATER.iter().any(|mark| line.contains(mark)));
        while child.try_wait().unwrap().is_none()
            && (is_needed_later || started.elapsed() < PATIENCE)
        {
            std::thread::sleep(Duration::from_millis(20));
        }
        child.kill().unwrap();
        child.wait().unwrap().code().is_some_and(|code| code != 0)
    };
    let text = text.replace("\\\n", " ");
    let commands = text.lines().filter(|line| line.starts_with("    plywood "));
    let commands = commands.filter(|line| !NOT_RUN.iter().any(|mark| line.contains(mark)));
    commands.filter(fails).map(|line| format!("{}: {}", page.display(), line.trim())).collect()
}

#[test]
#[ignore = "needs the peers and ../shared, and takes a minute"]
fn every_command_in_the_manual_runs() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let failed: Vec<_> =
        pool.install(|| pages().par_iter().flat_map(|page| failures(page)).collect());
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}
