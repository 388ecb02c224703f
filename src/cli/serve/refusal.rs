//! Answers and errors as HTTP.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use plywood_core::{Error, InputError};
use serde_json::{Value, json};

pub type Answer = Result<Value, Refusal>;

/// A status, and `{"error": ...}`.
pub struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub fn bad_input(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such page or route")
    }

    pub fn unfinished() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the work on this request ended early")
    }

    pub fn body(&self) -> Value {
        json!({ "error": self.cause })
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => error.into(),
            error => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json(&self.body())).into_response()
    }
}

/// Puts `warnings` in front of any that the answer has of its own.
pub fn with_warnings(mut answer: Value, warnings: &[String]) -> Value {
    let own = answer["warnings"].as_array().cloned().unwrap_or_default();
    answer["warnings"] = warnings.iter().cloned().map(Value::from).chain(own).collect();
    answer
}

pub fn json(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], format!("{value}\n")).into_response()
}
