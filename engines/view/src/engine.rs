//! Any search of any game.

use plywood_core::{InputError, Notation, Report, Request, Search};

use crate::AnyState;

/// A [`Search`] whose moves are text, in the spelling that programs exchange.
pub struct AnyEngine(Box<dyn ErasedEngine>);

type Progress<'a> = &'a mut dyn FnMut(&Report<String>);

impl AnyEngine {
    /// The view of `search`.
    pub fn new<P: Notation>(search: Box<dyn Search<P>>) -> Self {
        Self(Box::new(search))
    }

    /// See [`Search::search`]. It fails if `request` names an illegal move, or `state` is of another game.
    pub fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        progress: Option<Progress<'_>>,
    ) -> Result<Report<String>, InputError> {
        self.0.search(state, request, progress)
    }

    /// See [`Search::reset`].
    pub fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

trait ErasedEngine: Send {
    fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        progress: Option<Progress<'_>>,
    ) -> Result<Report<String>, InputError>;
    fn reset(&mut self, seed: u64);
}

impl<P: Notation> ErasedEngine for Box<dyn Search<P>> {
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
        let as_text = |report: &Report<P::Move>| report.map_lines(|moves| write_line(root, moves));
        let report =
            Search::search(self.as_mut(), history, &request.with_only(only), &mut |report| {
                if let Some(progress) = &mut progress {
                    progress(&as_text(report));
                }
            });
        Ok(as_text(&report))
    }

    fn reset(&mut self, seed: u64) {
        Search::reset(self.as_mut(), seed);
    }
}

pub(crate) fn write_line<P: Notation>(root: &P, moves: &[P::Move]) -> Vec<String> {
    let mut position = root.clone();
    let write_and_play = |&mv: &P::Move| {
        let text = position.write_move(mv);
        position.play(mv);
        text
    };
    moves.iter().map(write_and_play).collect()
}
