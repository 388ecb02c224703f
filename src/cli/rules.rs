//! The rules of a game, as flags give them.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use plywood_core::text::{Encoding, Lines};
use plywood_core::{InputError, Setup};

/// The rules of a game, with the files that they name read in.
pub struct RuleArgs(Setup);

#[derive(Args)]
struct Flags {
    /// A named rule set
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Switch one rule; may be repeated. KEY=@PATH reads the value from a file
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = key_and_value)]
    rules: Vec<(String, String)>,
}

/// By hand, since reading a file needs another flag: the global `--encoding`.
impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags { variant, mut rules } = Flags::from_arg_matches(matches)?;
        for (key, value) in &mut rules {
            if let Some(path) = value.strip_prefix('@') {
                *value =
                    read_value(path, matches.get_one("encoding").copied()).map_err(|cause| {
                        clap::Error::raw(ErrorKind::InvalidValue, format!("--rule {key}: {cause}"))
                    })?;
            }
        }
        Ok(Self(Setup { variant, rules }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl RuleArgs {
    pub fn setup(&self) -> Setup {
        self.0.clone()
    }
}

/// The rules that a file has `stated`, as far as flags have `given` no others.
pub fn overlaid(stated: Setup, given: Setup) -> Setup {
    Setup { variant: given.variant.or(stated.variant), rules: [stated.rules, given.rules].concat() }
}

/// Reads `KEY=VALUE`.
pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

/// Games never open a path themselves, so a rule is as safe from a stranger as from the user.
pub fn read_value(path: &str, encoding: Option<Encoding>) -> Result<String, InputError> {
    const MOST_LINES: usize = 1000;
    let mut contents = String::new();
    for line in Lines::open(path.as_ref())?.in_encoding(encoding) {
        let place = format!("{path}, line {}", line.number);
        if line.number > MOST_LINES {
            return Err(InputError::new(format!("a rule has at most {MOST_LINES} lines")).at(place));
        }
        contents += &(line.text.map_err(|fault| fault.at(place))? + "\n");
    }
    Ok(contents)
}

/// The files that `--rule KEY=@PATH` has read.
pub fn rule_files() -> Vec<PathBuf> {
    let words = std::env::args_os().filter_map(|word| word.into_string().ok());
    words.filter_map(|word| Some(word.split_once("=@")?.1.trim().into())).collect()
}
