//! Sinpin through its public interface.

mod engine;
mod levels;
mod rules;

use plywood_core::{Game, InputError, Setup};
use plywood_sinpin::Sinpin;

/// The game under switches like `players=3 movement=die`.
fn open(rules: &str) -> Result<Sinpin, InputError> {
    let split = |rule: &str| rule.split_once('=').map(|(key, value)| (key.into(), value.into()));
    Sinpin::new(&Setup { variant: None, rules: rules.split(' ').filter_map(split).collect() })
}
