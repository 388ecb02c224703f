//! The rules of a game, as files and requests give them.

use plywood_core::Setup;
use serde_json::{Map, Value};

/// A [`Setup`] in JSON: `{"variant": "lasker", "rules": {"flying": false}}`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Rules {
    variant: Option<String>,
    rules: Map<String, Value>,
}

impl Rules {
    /// The JSON form of a setup.
    pub fn of(Setup { variant, rules }: Setup) -> Self {
        Self { variant, rules: rules.into_iter().map(|(key, value)| (key, value.into())).collect() }
    }

    /// The setup that it stands for.
    pub fn setup(&self) -> Setup {
        Setup { variant: self.variant.clone(), rules: as_pairs(&self.rules) }
    }
}

/// An object's names and values as text. A number or a switch need not be in quotes.
pub(crate) fn as_pairs(object: &Map<String, Value>) -> Vec<(String, String)> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    object.iter().map(|(key, value)| (key.clone(), text(value))).collect()
}
