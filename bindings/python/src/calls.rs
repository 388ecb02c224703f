//! What every call shares: errors, JSON, and long work that Ctrl-C can stop.

use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use plywood::base::threads::STACK_BYTES;
use plywood::{Error, InputError, Signals};
use pyo3::prelude::*;

const BETWEEN_LOOKS_FOR_SIGNALS: Duration = Duration::from_millis(20);

mod exceptions {
    pyo3::import_exception!(plywood._errors, Error);
    pyo3::import_exception!(plywood._errors, InputError);
}

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let arguments = (error.to_string(), format!("{:?}", error.kind()));
    match error {
        Error::Input(_) => exceptions::InputError::new_err(arguments),
        _ => exceptions::Error::new_err(arguments),
    }
}

pub fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    plywood::to_json(value).map_err(raise)
}

/// By way of a value, since a line and a column would mean nothing to the caller.
pub fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    let read = serde_json::from_str(json).and_then(serde_json::from_value);
    read.map_err(|cause| raise(InputError::new(cause)))
}

/// Works on another thread, without the interpreter's lock. Only this thread can run Python's
/// handlers of signals; if one raises, `signals` are stopped.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    signals: &Signals,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (is_working, end) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _until_the_end = is_working;
                    work()
                })?;
            let mut heard = Ok(());
            while heard.is_ok() && end.recv_timeout(BETWEEN_LOOKS_FOR_SIGNALS) == Err(Timeout) {
                heard = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            signals.stop();
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            heard.and(result.map_err(raise))
        })
    })
}
