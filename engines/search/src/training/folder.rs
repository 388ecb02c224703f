//! `plan.txt`: which run a folder belongs to, a field a line.

use std::fs;
use std::path::Path;

use plywood_core::files::{create_folder, read_weights, write_atomically};
use plywood_core::text::quoted;
use plywood_core::training::{PLAN_FILE, Plan};
use plywood_core::{Error, InputError};

const FORMAT: u32 = 2;

/// Makes the folder this plan's, or refuses one that holds anything else.
pub fn claim(plan: &Plan) -> Result<(), Error> {
    let (folder, fields) = (&plan.folder, fields(plan));
    let path = folder.join(PLAN_FILE);
    create_folder(folder)?;
    if fs::read_dir(folder).map_err(|cause| Error::io("read", folder, &cause))?.next().is_none() {
        return write_atomically(&path, |out| {
            fields.iter().try_for_each(|(name, value)| writeln!(out, "{name} {value}"))
        });
    }
    let Some(cause) = objection(&fs::read_to_string(&path).unwrap_or_default(), &fields) else {
        return Ok(());
    };
    let cause = format!("it holds {cause}; give the same options and files, or a new folder");
    Err(InputError::new(cause).at(folder.display()).into())
}

fn fields(plan: &Plan) -> [(&'static str, String); 12] {
    let [teacher, start] = [&plan.teacher, &plan.start].map(Option::as_deref);
    let name = |path: Option<&Path>| path.map_or("none".into(), |path| path.display().to_string());
    let openings = (!plan.openings.is_empty()).then(|| plan.openings.join("\n"));
    [
        ("format", FORMAT.to_string()),
        ("game", plan.game.clone()),
        ("rounds", plan.rounds.to_string()),
        ("positions", plan.positions.to_string()),
        ("epochs", plan.epochs.to_string()),
        ("nodes", plan.nodes.to_string()),
        ("teacher", name(teacher)),
        ("start", name(start)),
        ("seed", plan.seed.to_string()),
        ("teacher-crc", checksum(teacher)),
        ("start-crc", checksum(start)),
        ("openings-crc", in_hex(openings.map(|text| crc32fast::hash(text.as_bytes())))),
    ]
}

/// Why a stored plan is not this one. A field that it lacks is newer than it, and cannot differ.
fn objection(stored: &str, wanted: &[(&str, String)]) -> Option<String> {
    let stored: Vec<_> = stored.lines().filter_map(|line| line.trim().split_once(' ')).collect();
    let differs = |&&(name, value): &&(&str, &str)| match name {
        "format" => !value.parse().is_ok_and(|format: u32| format <= FORMAT),
        _ => !wanted.iter().any(|field| (field.0, &*field.1) == (name, value)),
    };
    if stored.iter().all(|&(name, _)| name != "format") {
        return Some("other files".to_owned());
    }
    let (name, value) = stored.iter().find(differs)?;
    Some(format!(
        "a run with another {PLAN_FILE}, which has {}",
        quoted(&format!("{name} {value}"))
    ))
}

/// Tells whether a file has changed. A teacher may also be the bare name of a program.
fn checksum(path: Option<&Path>) -> String {
    // Read forward, all files that end in their own CRC have the same one.
    let backward = |bytes: &[u8]| Ok(crc32fast::hash(&Vec::from_iter(bytes.iter().rev().copied())));
    let sum = path.filter(|path| path.is_file()).and_then(|path| read_weights(path, backward).ok());
    in_hex(sum)
}

fn in_hex(checksum: Option<u32>) -> String {
    checksum.map_or("none".to_owned(), |sum| format!("{sum:08x}"))
}
