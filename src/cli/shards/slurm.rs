//! Runs the shards of a job as a Slurm array.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};
use plywood_core::files::create_folder;
use plywood_core::text::{Lines, quoted};
use plywood_core::{Error, InputError};

use super::{Job, Marker, arguments, last_entry, merge::merge};
use crate::args::Common;
use crate::{Exit, interrupt, output};

/// Submits the parts that are not finished, waits, and merges.
pub fn run(job: Job<'_>, count: usize, common: &Common) -> anyhow::Result<Exit> {
    let arguments = arguments()?;
    let (folder, out) = match job {
        Job::Folder(out) => (out.join("shards"), Some(out)),
        Job::Batch(_) if !common.json => {
            return Err(InputError::new("--slurm with --file needs --json").into());
        }
        Job::Batch(input) => (batch_folder(input, &arguments)?, None),
    };
    create_folder(&folder)?;
    let parts: Vec<_> =
        (1..=count).map(|number| folder.join(format!("{number}-of-{count}"))).collect();
    let is_finished = |part: &Path| {
        Marker::of_part(part)
            .is_ok_and(|marker| marker.is_some_and(|marker| marker.arguments == arguments))
    };
    let unfinished = || {
        (1..=count)
            .filter(|number| !is_finished(&parts[number - 1]))
            .map(|number| number.to_string())
            .collect::<Vec<_>>()
    };
    if !unfinished().is_empty() {
        let threads = common.threads_or(1);
        submit(
            &unfinished().join(","),
            threads,
            &script(job, &arguments, &folder, count, threads)?,
        )?;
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
    let exit = merge(&parts, out, common)?;
    // Results that nobody has read are still only in the parts.
    if out.is_none() && !output::is_closed() {
        std::fs::remove_dir_all(&folder).map_err(|cause| Error::io("remove", &folder, &cause))?;
    }
    Ok(exit)
}

/// A name that only the same arguments and the same input lead back to.
fn batch_folder(input: &Path, arguments: &[String]) -> Result<PathBuf, InputError> {
    if !input.is_file() {
        return Err(InputError::new(format!(
            "{} is not a file that the tasks could read",
            input.display()
        )));
    }
    let mut checksum = crc32fast::Hasher::new();
    let lines = Lines::open(input)?.filter_map(|line| line.text.ok());
    arguments
        .iter()
        .cloned()
        .chain(lines)
        .for_each(|text| checksum.update((text + "\n").as_bytes()));
    Ok(format!("plywood-shards-{:08x}", checksum.finalize()).into())
}

fn script(
    job: Job<'_>,
    arguments: &[String],
    folder: &Path,
    count: usize,
    threads: usize,
) -> anyhow::Result<String> {
    let program = std::env::current_exe()?;
    let [program, folder] =
        [&program, folder].map(|path| path.to_str().context("a path is not UTF-8"));
    let command =
        shlex::try_join([program?].into_iter().chain(arguments.iter().map(String::as_str)))?;
    let result =
        if matches!(job, Job::Folder(_)) { "--out=\"$part\"" } else { "--json >\"$part\"" };
    Ok(format!(
        "#!/bin/sh\npart={}/$SLURM_ARRAY_TASK_ID-of-{count}\nexec >\"$part.log\" 2>&1\n\
         exec {command} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --threads {threads} {result}\n",
        shlex::try_quote(folder?)?
    ))
}

/// Returns once all tasks have ended, however they did. Ctrl-C cancels them.
fn submit(tasks: &str, threads: usize, script: &str) -> anyhow::Result<()> {
    let (signals, mut sbatch) = (interrupt::catch(), Command::new("sbatch"));
    sbatch.args(["--parsable", "--wait", "--job-name=plywood", "--output=/dev/null"]);
    sbatch.args([format!("--array={tasks}"), format!("--cpus-per-task={threads}")]);
    let started = sbatch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut sbatch = started.context("cannot run sbatch; is Slurm installed here?")?;
    // If sbatch has refused its options and gone, it has said why.
    let _ = sbatch.stdin.take().context("sbatch has no input")?.write_all(script.as_bytes());
    let mut answer = String::new();
    BufReader::new(sbatch.stdout.as_mut().context("sbatch has no output")?)
        .read_line(&mut answer)?;
    let Some(job) = answer.trim().split(';').next().filter(|job| job.parse::<u64>().is_ok()) else {
        bail!("sbatch did not take the job ({})", sbatch.wait()?);
    };
    output::note(format_args!("Slurm's job {job} runs the shards {tasks}"));
    while sbatch.try_wait()?.is_none() && !signals.is_stopped() {
        std::thread::sleep(Duration::from_millis(100));
    }
    if signals.is_stopped() {
        Command::new("scancel").arg(job).status().context("cannot run scancel")?;
        sbatch.kill()?;
    }
    Ok(sbatch.wait().map(drop)?)
}
