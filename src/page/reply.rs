//! Answers as the page gets them.

use serde::Serialize;

/// An answer, and in the field `page` what only the page has a use for.
#[derive(Serialize)]
pub struct WithPage<A, P> {
    #[serde(flatten)]
    pub answer: A,
    pub page: P,
}
