//! The rules of a game, as flags, files and requests give them.

use std::path::PathBuf;

use plywood_core::text::Lines;
use plywood_core::{InputError, Setup};
use serde_json::Value;

use crate::args::key_and_value;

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

/// The same in JSON, as files and requests give them.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Rules {
    #[serde(default)]
    variant: Option<String>,
    #[serde(default)]
    rules: serde_json::Map<String, Value>,
}

impl Rules {
    pub fn of(Setup { variant, rules }: Setup) -> Self {
        Self { variant, rules: rules.into_iter().map(|(key, value)| (key, value.into())).collect() }
    }

    pub fn setup(&self) -> Setup {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let rules = self.rules.iter().map(|(key, value)| (key.clone(), text(value))).collect();
        Setup { variant: self.variant.clone(), rules }
    }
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
