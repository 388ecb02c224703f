//! Runs the shards of a job as a Slurm array.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};
use plywood_core::files::create_folder;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError};

use super::arguments::{Arguments, Grammar};
use super::marker::{InputDigest, Marker, last_entry};
use plywood_view::{AnyGame, GameEntry};

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::rules::RuleArgs;
use crate::cli::{interrupt, output};

/// How the name of the folder for the parts of a batch begins.
const BATCH_FOLDER: &str = "plywood-shards-";

/// A job that can be split.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// One that fills a folder.
    Folder(&'a Path),
    /// One that prints a line for each entry of a file.
    Batch(&'a Path, &'static GameEntry, &'a RuleArgs),
}

/// Submits the parts that are not finished, waits, and has them merged into the job's folder, if any.
pub fn run(
    job: Job<'_>,
    count: usize,
    common: &Common,
    grammar: Grammar,
    merge: impl FnOnce(&[PathBuf], Option<&Path>) -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let arguments = Arguments::of_this_run()?;
    let (input, out) = match job {
        Job::Folder(out) => (None, Some(out)),
        Job::Batch(..) if !common.json => {
            return Err(InputError::new("--slurm with --file needs --json").into());
        }
        Job::Batch(file, game, rules) => {
            (Some(digest(file, &game.open(&rules.setup())?, common)?), None)
        }
    };
    let parts_in = |folder: &Path| -> Vec<_> {
        (1..=count).map(|number| folder.join(format!("{number}-of-{count}"))).collect()
    };
    let is_finished = |part: &PathBuf| {
        let is_ours = |marker: Marker| {
            marker.input == input && marker.arguments.are_of_same_job(&arguments, grammar)
        };
        Marker::of_part(part).ok().flatten().is_some_and(is_ours)
    };
    let folder = match out {
        Some(out) => out.join("shards"),
        None => batch_folders()
            .find(|folder| parts_in(folder).iter().any(is_finished))
            .unwrap_or_else(|| new_batch_folder(&arguments, input)),
    };
    create_folder(&folder)?;
    let parts = parts_in(&folder);
    let unfinished = || -> Vec<_> {
        let left = (1..=count).zip(&parts).filter(|(_, part)| !is_finished(part));
        left.map(|(number, _)| number.to_string()).collect()
    };
    if !unfinished().is_empty() {
        let threads = common.threads_or(1);
        let logs = log_pattern(&folder, count)?;
        let script = script(job, &arguments, &folder, count, threads, logs.is_none())?;
        submit(&unfinished().join(","), threads, &script, logs.as_deref().unwrap_or("/dev/null"))?;
    }
    let failed = unfinished();
    if let Some(first) = failed.first() {
        let log = folder.join(format!("{first}-of-{count}.log"));
        let last_words = last_entry(&log).ok().flatten();
        let said = last_words.map(|words| format!(": {}", quoted(&words))).unwrap_or_default();
        let (failed, log) = (failed.join(", "), log.display());
        bail!(
            "of {count} shards, these did not finish: {failed} (see {log}{said}); the same command runs only those again"
        );
    }
    let exit = merge(&parts, out)?;
    // Results that nobody has read are still only in the parts.
    if out.is_none() && !output::is_closed() {
        std::fs::remove_dir_all(&folder).map_err(|cause| Error::io("remove", &folder, &cause))?;
    }
    Ok(exit)
}

fn digest(file: &Path, game: &AnyGame, common: &Common) -> Result<(u64, u32), InputError> {
    if !file.is_file() {
        let cause = format!("{} is not a file that the tasks could read", file.display());
        return Err(InputError::new(cause));
    }
    let mut digest = InputDigest::default();
    game.list(common.open(file)?).for_each(|entry| digest.add(&entry));
    Ok(digest.finish())
}

/// Those of earlier runs. Their parts tell which job each is of, whatever its name.
fn batch_folders() -> impl Iterator<Item = PathBuf> {
    let names =
        Path::new(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter(|name| name.to_string_lossy().starts_with(BATCH_FOLDER)).map(PathBuf::from)
}

/// A name that no other job leads to.
fn new_batch_folder(arguments: &Arguments, input: Option<(u64, u32)>) -> PathBuf {
    let job = format!("{:?} {input:?}", arguments.words().collect::<Vec<_>>());
    format!("{BATCH_FOLDER}{:08x}", crc32fast::hash(job.as_bytes())).into()
}

/// The names under which Slurm writes the logs, so that they hold the scheduler's own messages too.
/// A backslash cannot stand in such a pattern.
fn log_pattern(folder: &Path, count: usize) -> std::io::Result<Option<String>> {
    let folder = std::path::absolute(folder)?;
    let folder = folder.to_str().filter(|path| !path.contains('\\'));
    Ok(folder.map(|path| format!("{}/%a-of-{count}.log", path.replace('%', "%%"))))
}

fn script(
    job: Job<'_>,
    arguments: &Arguments,
    folder: &Path,
    count: usize,
    threads: usize,
    writes_log: bool,
) -> anyhow::Result<String> {
    let program = crate::cli::program()?;
    let [program, folder] =
        [&program, folder].map(|path| path.to_str().context("a path is not UTF-8"));
    let command = shlex::try_join([program?].into_iter().chain(arguments.words()))?;
    let result =
        if matches!(job, Job::Folder(_)) { "--out=\"$part\"" } else { "--json >\"$part\"" };
    let log = if writes_log { "exec >\"$part.log\" 2>&1\n" } else { "" };
    Ok(format!(
        "#!/bin/sh\npart={}/$SLURM_ARRAY_TASK_ID-of-{count}\n{log}\
         exec {command} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --threads {threads} {result}\n",
        shlex::try_quote(folder?)?
    ))
}

/// Returns once all tasks have ended, however they did. Ctrl-C cancels them.
fn submit(tasks: &str, threads: usize, script: &str, logs: &str) -> anyhow::Result<()> {
    let (signals, mut sbatch) = (interrupt::catch(), Command::new("sbatch"));
    sbatch.args(["--parsable", "--wait", "--job-name=plywood", &format!("--output={logs}")]);
    sbatch.args([format!("--array={tasks}"), format!("--cpus-per-task={threads}")]);
    let started = sbatch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut sbatch = started.context("cannot run sbatch; is Slurm installed here?")?;
    // If sbatch has refused its options and gone, it has said why.
    let _ = sbatch.stdin.take().context("sbatch has no input")?.write_all(script.as_bytes());
    let mut answer = String::new();
    BufReader::new(sbatch.stdout.as_mut().context("sbatch has no output")?)
        .read_line(&mut answer)?;
    let (job, cluster) = answer.trim().split_once(';').unwrap_or((answer.trim(), ""));
    if job.parse::<u64>().is_err() {
        bail!("sbatch did not take the job ({})", sbatch.wait()?);
    }
    output::note(format_args!("Slurm's job {job} runs the shards {tasks}"));
    while sbatch.try_wait()?.is_none() && !signals.is_stopped() {
        std::thread::sleep(Duration::from_millis(100));
    }
    if signals.is_stopped() {
        // The same number may be someone's job on the local cluster.
        let cluster = (!cluster.is_empty()).then(|| format!("--clusters={cluster}"));
        Command::new("scancel").args(cluster).arg(job).status().context("cannot run scancel")?;
        sbatch.kill()?;
    }
    Ok(sbatch.wait().map(drop)?)
}
