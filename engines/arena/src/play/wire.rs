//! A game as an engine is told it.

use plywood_view::{AnyGame, AnyState};

use crate::outside::engine::Dialect;

/// A network may look this far back.
const RECENT_PLIES: usize = 8;

/// Fewer cost too little to leave out.
const PLIES_WORTH_DROPPING: usize = 16;

/// The start and the moves so far, in a dialect's words. Each move is put into them only once.
pub struct Wire {
    dialect: Dialect,
    start: String,
    words: String,
    known: usize,
    /// After the known moves. Only Hub needs it, to write the next one.
    state: AnyState,
    /// If the game is kept short: the state before the recent plies, and the moves up to there.
    past: Option<(AnyState, usize)>,
}

impl Wire {
    pub fn new(dialect: Dialect, game: &AnyGame, start: &AnyState) -> Self {
        let (start, state) = (dialect.start(game, start), start.clone());
        Self { dialect, start, words: String::new(), known: 0, state, past: None }
    }

    /// From now on a game of chess is told from a later position, before which nothing can matter
    /// to the rules: one that followed a capture or a pawn's move.
    pub fn keep_short(&mut self) {
        self.past = (self.dialect == Dialect::Uci).then(|| (self.state.clone(), 0));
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
        while let Some((state, plies)) = &mut self.past
            && *plies + RECENT_PLIES < moves.len()
        {
            state.play(&moves[*plies]).expect("a game reads the moves that it writes");
            *plies += 1;
            let is_fresh = || state.position().split(' ').nth(4) == Some("0");
            if *plies >= PLIES_WORTH_DROPPING && is_fresh() {
                self.start = self.dialect.start(game, state);
                self.words = moves[*plies..].join(" ");
            }
        }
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
