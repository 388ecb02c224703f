//! The engines of commands that work through many positions or games.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use plywood_core::Error;
use plywood_view::AnyEngine;

use crate::cli::batch::lock;

/// As many engines as have been needed at once.
pub struct EnginePool<F> {
    idle: Mutex<Vec<AnyEngine>>,
    make: F,
}

/// An engine that goes back to its pool when it is dropped.
pub struct Lent<'a> {
    engine: Option<AnyEngine>,
    idle: &'a Mutex<Vec<AnyEngine>>,
}

impl<F: Fn() -> Result<AnyEngine, Error>> EnginePool<F> {
    /// The first is made at once, so that a bad option is told once and not for each entry.
    pub fn new(make: F) -> Result<Self, Error> {
        Ok(Self { idle: Mutex::new(vec![make()?]), make })
    }

    /// One that may remember earlier work. No answer may depend on that, so reset it.
    pub fn lend(&self) -> Result<Lent<'_>, Error> {
        let idle = lock(&self.idle).pop();
        Ok(Lent { engine: Some(idle.map_or_else(&self.make, Ok)?), idle: &self.idle })
    }
}

impl Deref for Lent<'_> {
    type Target = AnyEngine;

    fn deref(&self) -> &AnyEngine {
        self.engine.as_ref().expect("it is there until the drop")
    }
}

impl DerefMut for Lent<'_> {
    fn deref_mut(&mut self) -> &mut AnyEngine {
        self.engine.as_mut().expect("it is there until the drop")
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        lock(self.idle).extend(self.engine.take());
    }
}
