//! Answers as the page gets them.

use plywood_core::Error;
use serde::Serialize;

/// An answer, and in the field `page` what only the page has a use for.
#[derive(Serialize)]
pub struct WithPage<A, P> {
    #[serde(flatten)]
    pub answer: A,
    pub page: P,
}

pub fn json(answer: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(answer).map_err(|cause| Error::Failed(cause.to_string()))
}
