//! Answers and errors as HTTP.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use plywood::{Error, ErrorKind, InputError};
use serde::Serialize;

/// A status, and `{"error": ...}`.
#[derive(Clone, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// None, if the request did not get as far as the library.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<ErrorKind>,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, error: cause.to_string(), kind: None }
    }

    pub fn unfinished() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the work on this request ended early")
    }

    pub fn body(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let is_bad_input = error.kind().is_bad_input();
        let status =
            if is_bad_input { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
        Self { kind: Some(error.kind()), ..Self::new(status, error) }
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_line(self.body())).into_response()
    }
}

pub fn json(value: &impl Serialize) -> Result<Response, Refusal> {
    serde_json::to_string(value).map(json_line).map_err(|_| Refusal::unfinished())
}

pub fn json_line(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json + "\n").into_response()
}
