//! `plywood._native`: what the Python package needs of the library. Questions and answers cross as JSON.

mod batch;
mod board;
mod calls;
mod tournament;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::board::{Board, Moves};
    use crate::calls::to_json;
    #[pymodule_export]
    use crate::tournament::tournament;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn games() -> PyResult<String> {
        to_json(&plywood::games())
    }

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>, script: PathBuf) -> u8 {
        py.detach(|| plywood::cli::main(arguments, Some(script)))
    }
}
