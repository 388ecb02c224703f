//! The sets of rules that a study compares.

use plywood_core::text::{printable, quoted};
use plywood_core::{InputError, Setup};

use super::Study;

const MOST_SETS: usize = 64;
const VARIANT: &str = "variant";

/// A switch, or `variant`, and the values to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Varied {
    /// Its name.
    pub key: String,
    /// What each value is called, and the value.
    pub values: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct RuleSet {
    /// What tells it from the study's others.
    pub label: String,
    pub setup: Setup,
}

impl RuleSet {
    /// Each way to combine the varied values.
    pub fn all(study: &Study) -> Result<Vec<Self>, InputError> {
        let mut sets = vec![Self { label: String::new(), setup: study.setup.clone() }];
        let mut keys = Vec::from_iter(study.balance.iter().map(|balance| balance.key()));
        for Varied { key, values } in &study.varied {
            let twice =
                (1..values.len()).find(|&at| values[..at].iter().any(|it| it.1 == values[at].1));
            if keys.contains(&key.as_str()) {
                return Err(InputError::new(format!("{} is varied twice", quoted(key))));
            } else if let Some(at) = twice {
                return Err(InputError::new(format!(
                    "{} has the value {} twice",
                    quoted(key),
                    quoted(&values[at].0)
                )));
            } else if !(1..=MOST_SETS).contains(&(sets.len() * values.len())) {
                return Err(InputError::new(format!(
                    "a study compares 1 to {MOST_SETS} sets of rules"
                )));
            }
            keys.push(key);
            let combined = sets
                .iter()
                .flat_map(|set| values.iter().map(|(name, value)| set.with(key, name, value)));
            sets = combined.collect();
        }
        Ok(sets)
    }

    pub fn with(&self, key: &str, name: &str, value: &str) -> Self {
        let (mut setup, comma) =
            (self.setup.clone(), if self.label.is_empty() { "" } else { ", " });
        if key == VARIANT {
            setup.variant = Some(value.to_owned());
        } else {
            setup.rules.retain(|(other, _)| other != key);
            setup.rules.push((key.to_owned(), value.to_owned()));
        }
        Self { label: printable(&format!("{}{comma}{key}={name}", self.label)), setup }
    }
}
