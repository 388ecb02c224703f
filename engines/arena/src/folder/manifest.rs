//! `tournament.json`: all that decides which games a tournament holds.
//!
//! The number of games is not part of it, so a tournament can be made longer.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use plywood_core::files::write_atomically;
use plywood_core::text::quoted;
use plywood_core::{About, Error, InputError, Setup};
use serde_json::{Map, Value, json};

use crate::openings::Openings;
use crate::outside::Program;
use crate::plan::{Bot, Plan};
use crate::played::FORMAT_VERSION;

pub struct Manifest(Value);

impl Manifest {
    pub fn new(about: &About, setup: &Setup, plan: &Plan, openings: &Openings) -> Self {
        Self(json!({
            "version": FORMAT_VERSION,
            "game": about.name,
            "variant": setup.variant,
            "rules": object(&setup.rules),
            "bots": plan.bots.iter().map(describe).collect::<Vec<_>>(),
            "pairing": plan.pairing,
            "seed": plan.seed,
            "openings": openings.identity(),
            "adjudication": plan.adjudication,
            "sprt": plan.sprt,
        }))
    }

    /// The manifest of these folders, if they all have the same.
    pub fn shared_by(folders: &[PathBuf]) -> Result<Self, InputError> {
        let folder = folders.first().ok_or(InputError::new("there is nothing to merge"))?;
        let mut first = read(&folder.join(super::MANIFEST))?;
        first.as_object_mut().map(|fields| fields.shift_remove("date"));
        let manifest = Self(first);
        for folder in folders {
            manifest.recognise(&folder.join(super::MANIFEST))?;
        }
        Ok(manifest)
    }

    /// Writes it with today's date, and returns that.
    pub fn write(&self, path: &Path) -> Result<String, Error> {
        let today = jiff::Timestamp::now().strftime("%Y-%m-%d").to_string();
        let mut dated = self.0.clone();
        dated["date"] = today.as_str().into();
        write_atomically(path, |out| writeln!(out, "{dated:#}"))?;
        Ok(today)
    }

    /// The date in the file at `path`, if that describes the same tournament.
    pub fn recognise(&self, path: &Path) -> Result<String, InputError> {
        let refuse = |cause: String| InputError::new(format!("{} {cause}", path.display()));
        let unreadable = |cause: &dyn std::error::Error| refuse(format!("cannot be read: {cause}"));
        let stored = read(path)?;
        if stored["version"] != FORMAT_VERSION {
            let version = quoted(&stored["version"].to_string());
            return Err(refuse(format!("has the format version {version}, not {FORMAT_VERSION}")));
        }
        // A float may not come back from text as the same number, so both sides take that way.
        let wanted: Value =
            serde_json::from_str(&self.0.to_string()).map_err(|cause| unreadable(&cause))?;
        let date = stored["date"].as_str().unwrap_or_default().to_owned();
        let mut keys = wanted.as_object().into_iter().flatten();
        match keys.find_map(|(key, value)| difference(key, &stored[key], value)) {
            Some(difference) => Err(refuse(format!("is of a different tournament: {difference}"))),
            None => Ok(date),
        }
    }
}

fn read(path: &Path) -> Result<Value, InputError> {
    let unreadable = |cause: &dyn std::error::Error| {
        InputError::new(format!("{} cannot be read: {cause}", path.display()))
    };
    let text = std::fs::read_to_string(path).map_err(|cause| unreadable(&cause))?;
    serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|cause| unreadable(&cause))
}

fn describe(bot: &Bot) -> Value {
    let mut fields = json!({
        "name": bot.name,
        "kind": bot.kind,
        "limits": bot.allowance.to_string(),
        "threads": bot.threads(),
        "hash": bot.hash_mib,
        "options": object(&bot.options),
    });
    // The games of a new build, or of a new network, must not be mixed with those of the old.
    if bot.kind.protocol().is_some() {
        let program = Program::find(&bot.command).ok();
        fields["cmd"] = bot.command.as_str().into();
        fields["program_checksum"] = program.and_then(|program| checksum(&program.path)).into();
    } else {
        // An outside program's options may name a file that it writes, such as its log.
        let file =
            |(name, value): &(String, String)| Some((name.clone(), checksum(Path::new(value))?));
        fields["file_checksums"] = bot.options.iter().filter_map(file).collect();
    }
    fields
}

fn checksum(path: &Path) -> Option<u32> {
    let mut file =
        BufReader::with_capacity(1 << 16, path.is_file().then(|| File::open(path))?.ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while let block @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(block);
        let length = block.len();
        file.consume(length);
    }
    Some(hasher.finalize())
}

fn object(pairs: &[(String, String)]) -> Map<String, Value> {
    pairs.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect()
}

/// The first place at which two values differ, in words.
fn difference(place: &str, stored: &Value, wanted: &Value) -> Option<String> {
    match (stored, wanted) {
        _ if stored == wanted => None,
        (Value::Object(old), Value::Object(new)) => (new.keys().chain(old.keys()))
            .find_map(|key| difference(&format!("{place}.{key}"), &stored[key], &wanted[key])),
        (Value::Array(old), Value::Array(new)) if old.len() != new.len() => {
            Some(format!("it has {} {place}, not {}", old.len(), new.len()))
        }
        (Value::Array(old), Value::Array(_)) => (0..old.len())
            .find_map(|at| difference(&format!("{place}[{at}]"), &stored[at], &wanted[at])),
        _ => {
            let show = |value: &Value| match value {
                Value::Null => "unset".to_owned(),
                Value::String(text) => quoted(text),
                _ => quoted(&value.to_string()),
            };
            Some(format!("its {place} is {}, not {}", show(stored), show(wanted)))
        }
    }
}
