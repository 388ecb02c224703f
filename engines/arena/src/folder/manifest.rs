//! `tournament.json`: all that decides which games a tournament holds.
//!
//! The number of games is not part of it, so a tournament can be made longer. The test is
//! recorded but may change, since it only decides where the same games stop.

use std::path::Path;

use plywood_core::files::write_atomically;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError};
use serde_json::{Map, Value, json};

use crate::event::Event;
use crate::ingredients::{Ingredients, hash};
use crate::openings::Openings;
use crate::plan::Bot;
use crate::played::FORMAT_VERSION;

const PROGRAM: &str = "program_checksum";
const FILES: &str = "file_hashes";
const TABLES: &str = "tables";
const TEST: &str = "sprt";

/// The fields of a bot that are left out where they have their defaults.
const OPTIONAL: [&str; 4] = ["dir", "ponder", "restart", "seat"];

#[derive(Clone, serde::Serialize)]
pub struct Manifest(Value);

impl From<Value> for Manifest {
    fn from(fields: Value) -> Self {
        Self(fields)
    }
}

impl Manifest {
    pub fn new<'a>(
        Event { game, setup, plan, .. }: &Event,
        openings: &Openings,
        ingredients: impl Iterator<Item = &'a Ingredients>,
    ) -> Self {
        let endgames = plan.adjudication.syzygy.as_ref().map(|path| {
            let folders = std::env::split_paths(path).filter(|folder| folder.is_dir());
            hash(&folders.collect::<Vec<_>>()).unwrap_or_default()
        });
        Self(json!({
            "version": FORMAT_VERSION,
            "game": game.about().name,
            "variant": setup.variant,
            "rules": object(&game.setup_to_store().rules),
            "bots": plan.bots.iter().zip(ingredients).map(describe).collect::<Vec<_>>(),
            "pairing": plan.pairing,
            "seed": plan.seed,
            "openings": openings.identity(),
            "adjudication": plan.adjudication,
            "syzygy": endgames,
            TEST: plan.sprt,
        }))
    }

    /// The manifest of these folders, if they all have the same.
    pub fn shared_by<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self, InputError> {
        let mut paths = folders.map(|folder| folder.join(super::MANIFEST)).peekable();
        let mut first = read(paths.peek().ok_or(InputError::new("there is nothing to merge"))?)?;
        first.as_object_mut().map(|fields| fields.shift_remove("date"));
        let manifest = Self(first);
        paths.try_for_each(|path| manifest.recognise(&path).map(drop))?;
        Ok(manifest)
    }

    pub fn with(mut self, field: &str, value: Value) -> Self {
        self.0[field] = value;
        self
    }

    pub fn dated_today(&self) -> Self {
        let mut dated = self.clone();
        dated.0["date"] = jiff::Timestamp::now().strftime("%Y-%m-%d").to_string().into();
        dated
    }

    pub fn date(&self) -> String {
        self.0["date"].as_str().unwrap_or_default().to_owned()
    }

    pub fn records_tables(&self) -> bool {
        self.0["bots"][0].get(TABLES).is_some()
    }

    /// How the test of `newer` differs, if it does.
    pub fn other_test_in(&self, newer: &Self) -> Option<String> {
        let wanted: Value = serde_json::from_str(&newer.0[TEST].to_string()).ok()?;
        difference(TEST, &self.0[TEST], &wanted).map(|words| words.replacen(" is ", " was ", 1))
    }

    /// The same with the test of `newer` and the hashes of files that only that has, if those differ.
    pub fn completed_by(&self, newer: &Self) -> Option<Self> {
        let mut completed = self.clone();
        for (bot, newer) in bots(&mut completed.0).zip(newer.0["bots"].as_array()?) {
            if let Some(hashes) = newer.get(FILES) {
                bot.entry(FILES).or_insert_with(|| hashes.clone());
            }
        }
        if self.other_test_in(newer).is_some() {
            completed.0[TEST] = newer.0[TEST].clone();
        }
        (completed.0 != self.0).then_some(completed)
    }

    pub fn write(self, path: &Path) -> Result<Self, Error> {
        write_atomically(path, |out| writeln!(out, "{:#}", self.0)).map(|()| self)
    }

    /// The manifest at `path`, if that describes the same tournament.
    pub fn recognise(&self, path: &Path) -> Result<Self, InputError> {
        let refuse = |cause: String| InputError::new(format!("{} {cause}", path.display()));
        let found = read(path)?;
        if found["version"] != FORMAT_VERSION {
            let version = quoted(&found["version"].to_string());
            return Err(refuse(format!("has the format version {version}, not {FORMAT_VERSION}")));
        }
        // A float may not come back from text as the same number, so both sides take that way.
        let mut wanted: Value =
            serde_json::from_str(&self.0.to_string()).map_err(InputError::new)?;
        let mut stored = found.clone();
        bots(&mut stored).zip(bots(&mut wanted)).for_each(keep_what_both_record);
        let mut keys = wanted.as_object().into_iter().flatten().filter(|(key, _)| *key != TEST);
        match keys.find_map(|(key, value)| difference(key, &stored[key], value)) {
            Some(difference) => Err(refuse(format!("is of a different tournament: {difference}"))),
            None => Ok(Self(found)),
        }
    }
}

type Fields = Map<String, Value>;

fn bots(manifest: &mut Value) -> impl Iterator<Item = &mut Fields> {
    let bots = manifest.get_mut("bots").and_then(Value::as_array_mut);
    bots.into_iter().flatten().filter_map(Value::as_object_mut)
}

/// What was not recorded cannot differ. A file that has appeared since is one that the bot wrote.
fn keep_what_both_record((stored, wanted): (&mut Fields, &mut Fields)) {
    stored.retain(|field, _| wanted.contains_key(field) || OPTIONAL.contains(&field.as_str()));
    wanted.retain(|field, _| stored.contains_key(field) || OPTIONAL.contains(&field.as_str()));
    if let Some(Value::Object(files)) = wanted.get_mut(FILES) {
        files.retain(|name, _| stored[FILES].get(name).is_some());
    }
}

fn read(path: &Path) -> Result<Value, InputError> {
    let unreadable = |cause: &dyn std::error::Error| {
        InputError::new(format!("{} cannot be read: {cause}", path.display()))
    };
    let text = std::fs::read_to_string(path).map_err(|cause| unreadable(&cause))?;
    serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|cause| unreadable(&cause))
}

fn describe((bot, ingredients): (&Bot, &Ingredients)) -> Value {
    let mut fields = json!({
        "name": bot.name,
        "kind": bot.kind,
        "limits": bot.allowance.to_string(),
        "threads": bot.threads(),
        "hash": bot.hash_mib,
        "options": object(&bot.options),
        FILES: ingredients.files,
        TABLES: ingredients.tables,
    });
    if bot.kind.protocol().is_some() {
        fields["cmd"] = bot.command.as_str().into();
        fields[PROGRAM] = ingredients.program.into();
    }
    let dir = bot.dir.as_ref().map(|dir| dir.display().to_string().into());
    let [ponders, restarts] = [bot.ponders, bot.restarts].map(|is_on| is_on.then_some(true.into()));
    let values = [dir, ponders, restarts, bot.seat.clone().map(Value::from)];
    for (field, value) in OPTIONAL.into_iter().zip(values) {
        value.into_iter().for_each(|value| fields[field] = value);
    }
    fields
}

fn object(pairs: &[(String, String)]) -> Fields {
    pairs.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect()
}

/// The first place at which two values differ, in words.
fn difference(place: &str, stored: &Value, wanted: &Value) -> Option<String> {
    match (stored, wanted) {
        _ if stored == wanted => None,
        (Value::Number(_) | Value::String(_), _)
            if [FILES, PROGRAM].iter().any(|field| place.contains(field)) =>
        {
            Some(format!("by its {place}, that file has changed"))
        }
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
