//! The engine.

use plywood_core::training::Trainer;
use plywood_core::{EngineOptions, Error, Search};

use crate::Position;

pub fn new(_options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
    Err(Error::Failed("chess has no engine yet".to_owned()))
}

pub fn trainer() -> Option<&'static dyn Trainer> {
    None
}
