//! The arguments of a job: as words to hand on, and as the fields that tell which job it is.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use clap::{Arg, ArgMatches};
use plywood_core::InputError;
use plywood_view::GameEntry;
use serde::{Deserialize, Serialize};

use crate::cli::rules::key_and_value;

/// Gives the commands and their flags.
pub type Grammar = fn() -> clap::Command;

/// The flags that may differ between the parts of one job: those with a value, and the switches.
const LOCAL_FLAGS: [&str; 4] = ["--shard", "--slurm", "--out", "--threads"];
const LOCAL_SWITCHES: [&str; 2] = ["--json", "--force"];

/// The fields that are handed on to each part, but do not change its results.
const IDLE_FIELDS: [&str; 3] = ["log", "affinity", "standing_every"];

/// The arguments that all parts of a job share.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arguments(Vec<String>);

/// A job's command, and the value of each of its fields in one spelling.
type Identity = (String, BTreeMap<String, String>);

impl Arguments {
    pub fn of_this_run() -> Result<Self, InputError> {
        let words: Option<Vec<_>> =
            std::env::args_os().skip(1).map(|word| word.into_string().ok()).collect();
        let words =
            words.ok_or(InputError::new("the arguments of a job in shards must be UTF-8"))?;
        let (mut words, mut shared) = (words.into_iter().peekable(), Vec::new());
        while let Some(word) = words.next() {
            let flag = word.split('=').next().unwrap_or_default();
            if LOCAL_FLAGS.contains(&word.as_str()) {
                words.next_if(|value| !value.starts_with("--"));
            } else if !LOCAL_FLAGS.contains(&flag) && !LOCAL_SWITCHES.contains(&flag) {
                shared.push(word);
            }
        }
        Ok(Self(shared))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The command and its fields, unless this version does not know them.
    pub fn parse(&self, grammar: Grammar) -> Option<(String, ArgMatches)> {
        let loosen = |argument: Arg| match argument.get_id().as_str() {
            // A file that gave a rule need not be on this machine.
            "rules" => argument.value_parser(key_and_value),
            "out" => argument.required(false),
            _ => argument,
        };
        let grammar =
            grammar().no_binary_name(true).mut_subcommands(|command| command.mut_args(loosen));
        grammar.try_get_matches_from(&self.0).ok()?.remove_subcommand()
    }

    /// Both are read by this version, so a flag that came later has the same default in each.
    pub fn are_of_same_job(&self, other: &Self, grammar: Grammar) -> bool {
        let is_others = |identity| Some(identity) == other.identity(grammar);
        self.0 == other.0 || self.identity(grammar).is_some_and(is_others)
    }

    fn identity(&self, grammar: Grammar) -> Option<Identity> {
        let ((name, matches), mut grammar) = (self.parse(grammar)?, grammar());
        grammar.build();
        let ids = grammar.find_subcommand(&name)?.get_arguments().map(|argument| argument.get_id());
        let field = |id: &clap::Id| Some((id.to_string(), value(&matches, id.as_str())?));
        let mut fields: BTreeMap<_, _> = ids.filter_map(field).collect();
        fields.retain(|id, _| !IDLE_FIELDS.contains(&id.as_str()));
        fields.entry("seed".to_owned()).or_insert(format!("{:?}", [0]));
        Some((name, fields))
    }
}

/// What a field holds, however it was typed.
fn value(matches: &ArgMatches, id: &str) -> Option<String> {
    fn list<T: Clone + Debug + Send + Sync + 'static>(
        matches: &ArgMatches,
        id: &str,
    ) -> Option<String> {
        Some(format!("{:?}", matches.try_get_many::<T>(id).ok()??.collect::<Vec<_>>()))
    }

    let game = || Some(matches.try_get_one::<&GameEntry>(id).ok()??.about().name.to_owned());
    let pairs = || {
        let pairs = matches.try_get_many::<(String, String)>(id).ok()??.cloned();
        Some(format!("{:?}", pairs.collect::<BTreeMap<_, _>>()))
    };
    let as_typed = || Some(format!("{:?}", matches.try_get_raw(id).ok()??.collect::<Vec<_>>()));
    let lists = [list::<u32>, list::<u64>, list::<usize>, list::<Duration>];
    lists.iter().find_map(|list| list(matches, id)).or_else(game).or_else(pairs).or_else(as_typed)
}
