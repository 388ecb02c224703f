//! What was assumed or repaired in reading an input, on its way into the answer.

use serde_json::Value;

use crate::output;

/// An input or its answer. In JSON, `warnings` stands beside the value's own fields.
#[derive(serde::Serialize)]
pub struct Warned<T> {
    #[serde(flatten)]
    pub value: T,
    pub warnings: Vec<String>,
}

impl<T> Warned<T> {
    /// Gives `read` a place for its warnings.
    pub fn read<E>(read: impl FnOnce(&mut Vec<String>) -> Result<T, E>) -> Result<Self, E> {
        let mut warnings = Vec::new();
        Ok(Self { value: read(&mut warnings)?, warnings })
    }

    /// Tells the warnings on standard error too.
    pub fn told(self) -> Self {
        self.warnings.iter().for_each(output::warning);
        self
    }

    /// The answer to this input.
    pub fn answer<A>(&self, value: A) -> Warned<A> {
        Warned { value, warnings: self.warnings.clone() }
    }
}

/// A summary has `warnings` only if there are any.
pub fn summary(mut fields: Value, warnings: Vec<String>) -> Value {
    if !warnings.is_empty() {
        fields["warnings"] = warnings.into();
    }
    fields
}
