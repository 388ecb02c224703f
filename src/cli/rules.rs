//! The rules of a game, as flags give them.

use std::path::PathBuf;

use plywood_core::text::Lines;
use plywood_core::{InputError, Setup};

/// The rules of a game.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// A named rule set
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Switch one rule; may be repeated. KEY=@PATH reads the value from a file
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = read_rule)]
    rules: Vec<(String, String)>,
}

impl RuleArgs {
    pub fn setup(&self) -> Setup {
        Setup { variant: self.variant.clone(), rules: self.rules.clone() }
    }
}

/// Reads `KEY=VALUE`.
pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

/// Games never open a path themselves, so a rule is as safe from a stranger as from the user.
fn read_rule(text: &str) -> Result<(String, String), InputError> {
    const MOST_LINES: usize = 1000;
    let (key, value) = key_and_value(text).map_err(InputError::new)?;
    let Some(path) = value.strip_prefix('@') else { return Ok((key, value)) };
    let mut contents = String::new();
    for line in Lines::open(path.as_ref())? {
        let place = format!("{path}, line {}", line.number);
        if line.number > MOST_LINES {
            return Err(InputError::new(format!("a rule has at most {MOST_LINES} lines")).at(place));
        }
        contents += &(line.text.map_err(|fault| fault.at(place))? + "\n");
    }
    Ok((key, contents))
}

/// The files that `--rule KEY=@PATH` has read.
pub fn rule_files() -> Vec<PathBuf> {
    let words = std::env::args_os().filter_map(|word| word.into_string().ok());
    words.filter_map(|word| Some(word.split_once("=@")?.1.trim().into())).collect()
}
