//! Joins the parts of a job into what a single run would have made.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::FromArgMatches;
use plywood::words::counted;
use plywood_core::files::{Output, create_folder, refuse_to_replace, write_atomically};
use plywood_core::text::{Lines, printable};
use plywood_core::training::PLAN_FILE;
use plywood_core::{Error, InputError, Shard};
use serde_json::Value;

use super::{study, tournament, tune};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::output;
use crate::cli::shards::{Grammar, Marker};

#[derive(serde::Serialize)]
struct MergedPositions {
    files: usize,
}

pub fn merge(
    parts: &[PathBuf],
    out: Option<&Path>,
    common: &Common,
    grammar: Grammar,
) -> anyhow::Result<Exit> {
    let (marker, shards) = put_in_order(parts, grammar)?;
    let job = marker.arguments.parse(grammar);
    let parts: Vec<_> = shards.iter().map(|(_, part)| part.clone()).collect();
    if let Some((entries, _)) = marker.input {
        let file =
            job.as_ref().and_then(|(_, fields)| fields.try_get_one::<PathBuf>("file").ok()?);
        let claim = |out| {
            let mut inputs = parts.iter().chain(file);
            inputs.try_for_each(|input| refuse_to_replace(input, out))?;
            Output::claim(out, common.force)
        };
        return merge_lines(&parts, entries, out.map(claim).transpose()?);
    }
    let out = out.ok_or(InputError::new("give the folder for the whole as --out"))?;
    if parts.iter().any(|part| part.canonicalize().ok() == out.canonicalize().ok()) {
        let cause = format!("{} is one of the parts; give another --out", out.display());
        return Err(InputError::new(cause).into());
    }
    if parts[0].join(PLAN_FILE).exists() {
        return merge_positions(&parts, out, common);
    }
    let unknown = || InputError::new("its shard.json names no tournament").at(parts[0].display());
    let (command, fields) = job.ok_or_else(unknown)?;
    let job = Common::from_arg_matches(&fields)?;
    match command.as_str() {
        "tune" => tune::Args::from_arg_matches(&fields)?.merge(&job, &shards, out, common),
        "study" => study::Args::from_arg_matches(&fields)?.merge(&job, &shards, out, common),
        "tournament" => tournament::Args::from_arg_matches(&fields)?.merge(
            job.seed.unwrap_or(0),
            &shards,
            out,
            common,
        ),
        _ => Err(unknown().into()),
    }
}

/// The parts by their numbers, if they are all of one job, and all there.
fn put_in_order(
    parts: &[PathBuf],
    grammar: Grammar,
) -> Result<(Marker, Vec<(Shard, PathBuf)>), Error> {
    let (mut finished, mut unfinished) = (Vec::new(), String::new());
    for part in parts {
        match Marker::of_part(part)? {
            Some(marker) => finished.push((marker, part.clone())),
            None => unfinished += &format!("; {} is no finished shard", part.display()),
        }
    }
    finished.sort_by_key(|(marker, _)| marker.shard.number());
    for pair in finished.windows(2) {
        let [(one, one_path), (other, other_path)] = pair else { continue };
        let both = format!("{} and {}", one_path.display(), other_path.display());
        if !one.is_of_same_job(other, grammar) {
            let cause = format!("{both} differ in their arguments or their input");
            return Err(InputError::new(cause).into());
        } else if one.shard == other.shard {
            return Err(InputError::new(format!("{both} are both shard {}", one.shard)).into());
        }
    }
    let Some((first, _)) = finished.first().cloned() else {
        return Err(InputError::new(format!("there is nothing to merge{unfinished}")).into());
    };
    let count = first.shard.count();
    let is_missing =
        |number: &u32| finished.iter().all(|(marker, _)| marker.shard.number() != *number);
    let missing: Vec<_> =
        (1..=count).filter(is_missing).map(|number| format!("{number}/{count}")).collect();
    if !missing.is_empty() {
        return Err(Error::Failed(format!("missing: shard {}{unfinished}", missing.join(", "))));
    } else if !unfinished.is_empty() {
        return Err(InputError::new(format!("there are too many parts{unfinished}")).into());
    }
    Ok((first, finished.into_iter().map(|(marker, part)| (marker.shard, part)).collect()))
}

/// Entries were dealt in turn, and each gave one line.
fn merge_lines(parts: &[PathBuf], entries: u64, out: Option<Output>) -> anyhow::Result<Exit> {
    let mut readers = Vec::new();
    for (index, part) in (0..).zip(parts) {
        let expected = entries.saturating_sub(index).div_ceil(parts.len() as u64);
        let found = Lines::open(part)?.entries().count() as u64 - 1;
        if found != expected {
            let cause = format!("it has {found} results, not {expected}");
            return Err(InputError::new(cause).at(part.display()).into());
        }
        readers.push(Lines::open(part)?.entries());
    }
    let mut exit = Exit::Done;
    let mut copy = |out: &mut (dyn Write + Send)| {
        for turn in (0..readers.len()).cycle().take(entries as usize) {
            let entry = readers[turn].next().ok_or(io::ErrorKind::UnexpectedEof)?;
            let line = entry.text.map_err(io::Error::other)?;
            let result: Value = serde_json::from_str(&line)?;
            if let Some(error) = result["error"].as_str() {
                output::error(format_args!("line {}: {}", result["line"], printable(error)));
                exit = Exit::BadInput;
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    };
    match out {
        Some(out) => out.write(copy)?,
        None => copy(&mut output::Stdout)?,
    }
    Ok(exit)
}

fn merge_positions(parts: &[PathBuf], out: &Path, common: &Common) -> anyhow::Result<Exit> {
    let read = |path: &Path| std::fs::read(path).map_err(|cause| Error::io("read", path, &cause));
    let (plan, known) = (read(&parts[0].join(PLAN_FILE))?, out.join(PLAN_FILE));
    if known.exists() && read(&known)? != plan {
        let cause = format!("it holds a run with another {PLAN_FILE}");
        return Err(InputError::new(cause).at(out.display()).into());
    }
    create_folder(out)?;
    write_atomically(&known, |file| file.write_all(&plan))?;
    let mut files = 0;
    for part in parts {
        for entry in part.read_dir().map_err(|cause| Error::io("read", part, &cause))?.flatten() {
            if entry.path().extension().is_some_and(|extension| extension == "positions") {
                let positions = read(&entry.path())?;
                write_atomically(&out.join(entry.file_name()), |file| file.write_all(&positions))?;
                files += 1;
            }
        }
    }
    if common.json {
        output::json(&MergedPositions { files })?;
    } else {
        let (files, out) = (counted(files, "file"), out.display());
        output::line(format_args!(
            "{out} has {files} of positions; `plywood train` with the same options fits them"
        ))?;
    }
    Ok(Exit::Done)
}
