//! Any search of any game.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use plywood_core::{InputError, Notation, Report, Request, Search, cache};

use crate::AnyState;

/// A [`Search`] whose moves are text, in the spelling that programs exchange.
pub struct AnyEngine(Box<dyn TextSearch>);

type Progress<'a> = &'a mut dyn FnMut(&Report<String>);

impl AnyEngine {
    /// The view of `search`.
    pub fn new<P: Notation>(search: Box<dyn Search<P>>) -> Self {
        Self(Box::new(search))
    }

    /// The view of a search that knows positions and moves only as text.
    pub fn of_text(search: impl TextSearch + 'static) -> Self {
        Self(Box::new(search))
    }

    /// See [`Search::search`]. It fails if `request` names an illegal move, if `state` is of another
    /// game, or if the search meets a damaged file.
    pub fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        progress: Option<Progress<'_>>,
    ) -> Result<Report<String>, InputError> {
        let report = self.0.search(state, request, progress)?;
        report.warnings.iter().for_each(|warning| tell_once(warning));
        Ok(report)
    }

    /// See [`Search::reset`].
    pub fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

/// Games, reviews and tournaments show no report, so the observer of tables hears of its warnings.
fn tell_once(warning: &str) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if TOLD.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_owned()) {
        cache::warn(warning);
    }
}

/// What stands behind an [`AnyEngine`].
pub trait TextSearch: Send {
    /// See [`AnyEngine::search`].
    fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        progress: Option<Progress<'_>>,
    ) -> Result<Report<String>, InputError>;
    /// See [`AnyEngine::reset`].
    fn reset(&mut self, seed: u64);
}

impl<P: Notation> TextSearch for Box<dyn Search<P>> {
    fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        mut progress: Option<Progress<'_>>,
    ) -> Result<Report<String>, InputError> {
        let history = state
            .downcast::<P>()
            .ok_or_else(|| InputError::new("the engine plays another game"))?;
        let root = history.position();
        let only = request
            .only
            .iter()
            .map(|text| root.read_move_or_explain(text))
            .collect::<Result<_, _>>()?;
        let as_text = |report: &Report<P::Move>| report.map_lines(|moves| root.write_line(moves));
        let report =
            Search::search(self.as_mut(), history, &request.with_only(only), &mut |report| {
                if let Some(progress) = &mut progress {
                    progress(&as_text(report));
                }
            });
        report.fault.clone().map_or_else(|| Ok(as_text(&report)), Err)
    }

    fn reset(&mut self, seed: u64) {
        Search::reset(self.as_mut(), seed);
    }
}
