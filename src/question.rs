//! The one call from a question to its answer.

use plywood_core::{Error, Signals};

use crate::board::Board;
use crate::warned::Warned;

/// Something that a [`Board`] can be [asked](Board::ask).
pub trait Question {
    /// What it is answered with.
    type Answer: serde::Serialize;
    /// What is told on the way there.
    type Progress;

    /// Works the answer out. Callers use [`Board::ask`] or [`Board::ask_with`].
    fn answer(
        &self,
        board: &Board,
        watch: Watch<'_, Self::Progress>,
    ) -> Result<Warned<Self::Answer>, Error>;
}

/// A caller's hold on work that may take long: a way to stop it, and an ear for its progress.
pub struct Watch<'a, P> {
    pub(crate) signals: &'a Signals,
    listener: Option<&'a mut dyn FnMut(P)>,
}

impl<'a, P> Watch<'a, P> {
    /// Work that ends once `signals` are stopped, with the best answer so far if there is one.
    pub fn new(signals: &'a Signals) -> Self {
        Self { signals, listener: None }
    }

    /// Tells `listener` of progress, on the thread that asks.
    #[must_use]
    pub fn telling(self, listener: &'a mut dyn FnMut(P)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    pub(crate) fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    pub(crate) fn tell(&mut self, progress: P) {
        if let Some(listener) = &mut self.listener {
            listener(progress);
        }
    }
}

impl Board {
    /// The answer to a question about this board.
    pub fn ask<Q: Question>(&self, question: &Q) -> Result<Warned<Q::Answer>, Error> {
        self.ask_with(question, Watch::new(&Signals::new()))
    }

    /// Like [`ask`](Self::ask), for a caller that may stop the work or wants to hear of progress.
    pub fn ask_with<Q: Question>(
        &self,
        question: &Q,
        watch: Watch<'_, Q::Progress>,
    ) -> Result<Warned<Q::Answer>, Error> {
        let signals = watch.signals;
        question.answer(self, watch).map_err(|error| match error {
            Error::Failed(cause) if signals.is_stopped() => Error::Interrupted(cause),
            error => error,
        })
    }
}
