//! A game in progress, which is what questions are asked about.

use std::fmt;
use std::sync::Arc;

use plywood_core::epd::{self, Operation};
use plywood_core::record::{Record, RecordedMove};
use plywood_core::{InputError, Setup};
use plywood_view::{AnyGame, AnyState, ListEntry};

use crate::games::find_game;
use crate::warned::Warned;

/// A game under one set of rules, a position of it, and the moves that led there.
///
/// Boards that are made from one another share the game, with any tables that it has loaded.
#[derive(Clone)]
pub struct Board {
    game: Arc<AnyGame>,
    state: AnyState,
    record: Record,
    /// Empty for the usual start. A puzzle's solver learns more from a scramble than from its result.
    typed_start: String,
}

/// The start of a game, which need not be one of [`GAMES`](crate::GAMES).
impl From<AnyGame> for Board {
    fn from(game: AnyGame) -> Self {
        let state = game.start();
        let record = Record::new(state.position());
        Self { game: Arc::new(game), state, record, typed_start: String::new() }
    }
}

impl Board {
    /// The start of the game with this name, under its usual rules.
    pub fn new(game: &str) -> Result<Self, InputError> {
        Self::with_rules(game, &Setup::default())
    }

    /// The start of the game with this name, under these rules.
    pub fn with_rules(game: &str, setup: &Setup) -> Result<Self, InputError> {
        Ok(find_game(game)?.open(setup)?.into())
    }

    /// The same game at this position, which is in the game's notation.
    pub fn at(&self, position: &str) -> Result<Self, InputError> {
        let mut warnings = Vec::new();
        let read = self.game.read_position(position, &mut warnings);
        let state = read.map_err(|fault| self.with_fitting_variant(fault, position))?;
        Ok(Self { typed_start: position.to_owned(), ..self.starting_at(state, warnings) })
    }

    /// The same game at the position of a line of EPD, and the operations that follow on that line.
    pub fn at_epd(&self, line: &str) -> Result<(Self, Vec<Operation>), InputError> {
        let mut warnings = Vec::new();
        let (state, operations) = self.game.read_epd(line, &mut warnings)?;
        let mut board = self.starting_at(state, warnings);
        if self.game.puzzle().is_some() {
            board.typed_start = epd::split_at_first_operation(line).0.to_owned();
        }
        Ok((board, operations))
    }

    /// The same for an entry of a [list](AnyGame::list).
    pub fn at_entry(&self, entry: ListEntry) -> Result<(Self, Vec<Operation>), InputError> {
        let (mut board, operations) = self.at_epd(&entry.text?)?;
        board.record.warnings.splice(..0, entry.warnings);
        Ok((board, operations))
    }

    /// The same game in a state of it. The board's record begins there.
    pub fn at_state(&self, state: AnyState) -> Self {
        self.starting_at(state, Vec::new())
    }

    /// The same game in a state of it, with the moves that led there.
    pub fn following(&self, state: &AnyState) -> Self {
        let (start, moves) = state.past();
        let mut board = Self { state: state.clone(), ..self.at_state(start) };
        board.record.moves = moves.into_iter().map(RecordedMove::new).collect();
        board
    }

    /// The same game after the first `plies` of a record, or after all if it has no more.
    pub fn replaying(&self, mut record: Record, plies: usize) -> Result<Self, InputError> {
        let state = self.game.replay(&record, plies)?;
        if plies < record.moves.len() {
            record.moves.truncate(plies);
            forget_ending(&mut record);
        }
        Ok(Self { game: Arc::clone(&self.game), state, typed_start: record.start.clone(), record })
    }

    /// The board after a list of moves as people type it, such as `1. e4 e5 2. Nf3`.
    /// An error names the ply.
    pub fn after(&self, moves: &str) -> Result<Self, InputError> {
        let mut board = self.clone();
        for (ply, text) in (1..).zip(self.state.split_moves(moves)?) {
            board.play(&text).map_err(|error| error.at_ply(ply))?;
        }
        Ok(board)
    }

    /// Plays one move. After an error the board is as it was.
    pub fn play(&mut self, mv: &str) -> Result<(), InputError> {
        let written = self.state.play_and_write(mv)?;
        self.record.moves.push(RecordedMove::new(written));
        forget_ending(&mut self.record);
        Ok(())
    }

    /// The board with these dice to play, such as `31`. Its record begins there.
    pub fn with_dice(&self, dice: &str) -> Result<Self, InputError> {
        let state = self.game.set_chance(&self.state, dice)?;
        Ok(self.starting_at(state, self.record.warnings.clone()))
    }

    /// The board with a name for each seat, for records and reviews.
    #[must_use]
    pub fn with_players(mut self, players: Vec<String>) -> Self {
        self.record.players = players;
        self
    }

    /// The game and its rules.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The same, for what must outlive the board.
    pub fn shared_game(&self) -> Arc<AnyGame> {
        Arc::clone(&self.game)
    }

    /// The present position, with its legal moves, its outcome and its picture.
    pub fn state(&self) -> &AnyState {
        &self.state
    }

    /// The start, the moves, and whatever else is known of the game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What was assumed or repaired in setting it up.
    pub fn warnings(&self) -> &[String] {
        &self.record.warnings
    }

    /// An answer about this board.
    pub fn warned<T>(&self, value: T) -> Warned<T> {
        Warned { value, warnings: self.warnings().to_vec() }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.record.warnings.push(warning);
    }

    pub(crate) fn typed_start(&self) -> &str {
        &self.typed_start
    }

    pub(crate) fn moves(&self) -> Vec<String> {
        self.record.moves.iter().map(|mv| mv.text.clone()).collect()
    }

    fn starting_at(&self, state: AnyState, warnings: Vec<String>) -> Self {
        let mut record = Record::new(state.position());
        record.warnings = warnings;
        Self { game: Arc::clone(&self.game), state, typed_start: record.start.clone(), record }
    }

    /// Adds to a fault the first variant of the game that has the position.
    fn with_fitting_variant(&self, fault: InputError, position: &str) -> InputError {
        let Ok(entry) = find_game(self.game.about().name) else { return fault };
        let fits = |name: &&&str| {
            let other =
                entry.open(&Setup { variant: Some((**name).to_owned()), rules: Vec::new() });
            other.is_ok_and(|other| other.read_position(position, &mut Vec::new()).is_ok())
        };
        match entry.about().variants.iter().find(fits) {
            Some(name) if !fault.to_string().contains("--variant") => {
                InputError::of(fault.kind(), format!("{fault}; it would fit --variant {name}"))
            }
            _ => fault,
        }
    }
}

/// What a file said of the result, in its tags too, holds only for the moves that it had.
fn forget_ending(record: &mut Record) {
    (record.scores, record.termination, record.remark) = (None, None, None);
    record.tags.clear();
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Board({}: {})", self.game.about().name, self.state.position())
    }
}
