//! A game as an engine is told it.

use plywood_view::{AnyGame, AnyState};

use crate::outside::engine::Dialect;

/// The start and the moves so far, in a dialect's words. Each move is put into them only once.
pub struct Wire {
    dialect: Dialect,
    start: String,
    words: String,
    known: usize,
    /// After the known moves. Only Hub needs it, to write the next one.
    state: AnyState,
}

impl Wire {
    pub fn new(dialect: Dialect, game: &AnyGame, start: &AnyState) -> Self {
        let (start, state) = (dialect.start(game, start), start.clone());
        Self { dialect, start, words: String::new(), known: 0, state }
    }

    /// Takes in the moves that were made since the last time. `moves` has all of the game's.
    pub fn follow(&mut self, game: &AnyGame, moves: &[String]) {
        for mv in &moves[self.known..] {
            self.words.extend([" ", &self.dialect.write_move(game, &self.state, mv)]);
            if self.dialect == Dialect::Hub {
                self.state.play(mv).expect("a game reads the moves that it writes");
            }
        }
        self.known = moves.len();
    }

    /// The command that sets the position up.
    pub fn position(&self) -> String {
        self.dialect.position(&self.start, &self.words)
    }

    /// The same after one more word.
    pub fn position_after(&self, word: &str) -> String {
        self.dialect.position(&self.start, &format!("{} {word}", self.words))
    }
}
