//! What was assumed or repaired, on its way into the answer.

use std::ops::Deref;

/// An answer, which it dereferences to. In JSON, `warnings` stands beside the answer's own fields.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Warned<T> {
    /// The answer.
    #[serde(flatten)]
    pub value: T,
    /// What was assumed, repaired or done without, a sentence each.
    pub warnings: Vec<String>,
}

impl<T> Warned<T> {
    /// Another answer with the same warnings.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Warned<U> {
        Warned { value: convert(self.value), warnings: self.warnings }
    }
}

impl<T> Deref for Warned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
