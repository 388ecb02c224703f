//! Flags for rules and sizes.

use plywood_core::text::quoted;
use plywood_core::{InputError, Setup};

use crate::args::key_and_value;

/// The rules of a game.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// A named rule set
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Switch one rule; may be repeated
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = key_and_value)]
    rules: Vec<(String, String)>,
}

impl RuleArgs {
    pub fn setup(&self) -> Setup {
        Setup { variant: self.variant.clone(), rules: self.rules.clone() }
    }
}

/// Reads `512`, `512M` or `1.5GiB`, as MiB.
pub fn parse_mib(text: &str) -> Result<usize, InputError> {
    let lower = text.trim().to_ascii_lowercase();
    let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &lower[number.len()..] {
        "" | "m" | "mb" | "mib" => Some(1.0),
        "g" | "gb" | "gib" => Some(1024.0),
        _ => None,
    };
    let mib = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    mib.filter(|mib| mib.is_finite() && *mib >= 0.0).map(|mib| mib as usize).ok_or_else(|| {
        InputError::new(format!("{} is not a size; write it like 512, 512M or 2G", quoted(text)))
    })
}
