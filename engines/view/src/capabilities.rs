//! The [`Capabilities`](plywood_core::Capabilities) of any game, as methods.

use plywood_core::arranger::Arranger;
use plywood_core::cache::Recipe;
use plywood_core::coach::Coach;
use plywood_core::editor::Editor;
use plywood_core::learning::Episode;
use plywood_core::picture::Picture;
use plywood_core::primer::Primer;
use plywood_core::puzzle::Puzzle;
use plywood_core::random::Generator;
use plywood_core::record::RecordFormat;
use plywood_core::survey::Survey;
use plywood_core::{Chances, Constant, InputError, Outcome, Score, Seat};

use crate::{AnyGame, AnySolution, AnyState};

impl AnyGame {
    /// The game's usual record, if it has one.
    pub fn record_format(&self) -> Option<&dyn RecordFormat> {
        self.capabilities.records.as_deref()
    }

    /// How people paint boards of their own, if they do.
    pub fn editor(&self) -> Option<&dyn Editor> {
        self.capabilities.editor.as_deref()
    }

    /// How people set up its pieces, if they do.
    pub fn arranger(&self) -> Option<&dyn Arranger> {
        self.capabilities.arranger.as_deref()
    }

    /// What a newcomer is told.
    pub fn primer(&self) -> &Primer {
        &self.capabilities.primer
    }

    /// The solver, if the game is a puzzle.
    pub fn puzzle(&self) -> Option<&dyn Puzzle> {
        self.capabilities.puzzle.as_deref()
    }

    /// What makes the engine's weights, if it has any.
    #[cfg(feature = "train")]
    pub fn trainer(&self) -> Option<&dyn plywood_core::training::Trainer> {
        self.capabilities.trainer.as_deref()
    }

    /// The numbers that its engine takes as options, and that games can tune.
    pub fn constants(&self) -> &[Constant] {
        &self.capabilities.constants
    }

    /// The tables that its engine and solvers build on first use.
    pub fn tables(&self) -> Vec<Box<dyn Recipe>> {
        (self.capabilities.tables)()
    }

    /// The exact values of its positions, if tables can hold them under these rules.
    pub fn solution(&self) -> Option<AnySolution> {
        (self.capabilities.solution)()
    }

    /// One of its starts, if it has several.
    pub fn random_start(&self, rng: &mut Generator) -> AnyState {
        self.capabilities.random_start.as_ref().map_or_else(|| self.start(), |draw| draw(rng))
    }

    /// The state once chance has played `text`, in place of whatever it has played already.
    /// That state has no past.
    pub fn set_chance(&self, state: &AnyState, text: &str) -> Result<AnyState, InputError> {
        let set = self.capabilities.set_chance.as_ref();
        set.ok_or_else(|| InputError::new("this game takes no dice"))?(state, text)
    }

    /// Whether a seat could still win.
    pub fn can_win(&self, state: &AnyState, seat: Seat) -> bool {
        (self.capabilities.can_win)(state, seat)
    }

    /// What a score of the engine means for the side to move, if the game has measured that.
    pub fn chances(&self, state: &AnyState, score: Score) -> Option<Chances> {
        (self.capabilities.chances)(state, score)
    }

    /// Whether outside programs play it in the protocol of this name.
    pub fn speaks(&self, name: &str) -> bool {
        self.capabilities.protocol.as_ref().is_some_and(|protocol| protocol.name == name)
    }

    /// The options that an outside program must switch on to play from `start`.
    pub fn protocol_switches(&self, start: &AnyState) -> &'static [&'static str] {
        self.capabilities.protocol.as_ref().map_or(&[], |protocol| (protocol.switches)(start))
    }

    /// The commands that set `start` up in an outside program.
    pub fn protocol_setup(&self, start: &AnyState) -> Vec<String> {
        self.capabilities.protocol.as_ref().map_or(Vec::new(), |protocol| (protocol.setup)(start))
    }

    /// The points whose pieces could not escape capture, if players may agree on those.
    pub fn dead_pieces(&self, state: &AnyState) -> Option<Vec<String>> {
        Some((self.capabilities.settlement.as_ref()?.dead_pieces)(state))
    }

    /// The result if the players agree that the pieces on these points are dead.
    pub fn settle(&self, state: &AnyState, dead: &[String]) -> Option<Outcome> {
        (self.capabilities.settlement.as_ref()?.result)(state, dead)
    }

    /// The same as a picture, with the count in its notes.
    pub fn count(&self, state: &AnyState, dead: &[String]) -> Option<Picture> {
        (self.capabilities.settlement.as_ref()?.count)(state, dead)
    }

    /// Its part in reviews.
    pub fn coach(&self) -> &Coach<AnyState> {
        &self.capabilities.coach
    }

    /// Where the players have gone in these games from the start, if it has ground to explore.
    pub fn survey(&self, games: &[&[String]]) -> Option<Survey> {
        self.capabilities.survey.as_ref()?(&self.start(), games)
    }

    /// See [`plywood_core::learning::episode`]. A game may offer none.
    pub fn episode(
        &self,
        start: &AnyState,
        random_plies: usize,
        rng: &mut Generator,
    ) -> Option<Box<dyn Episode>> {
        (self.capabilities.episode)(start, random_plies, rng)
    }

    /// The nodes for each move of a study, unless a user sets a limit.
    pub fn study_nodes(&self) -> u64 {
        self.capabilities.study_nodes
    }

    /// How many of the best moves an analysis shows, unless it is asked for a number.
    pub fn usual_lines(&self) -> usize {
        self.capabilities.usual_lines
    }
}
