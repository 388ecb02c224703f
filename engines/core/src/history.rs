//! A position together with what repetition rules need of its past.

use std::collections::HashSet;

use crate::{InputError, Notation, Outcome, Position};

/// The current position, and the way to it.
#[derive(Clone, Debug)]
pub struct History<P: Position> {
    start: P,
    moves: Vec<P::Move>,
    position: P,
    earlier: Vec<u64>,
}

impl<P: Position> History<P> {
    /// A game that starts at `position`.
    pub fn new(position: P) -> Self {
        Self { start: position.clone(), moves: Vec::new(), position, earlier: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The keys of the positions before the current one, oldest first.
    pub fn earlier(&self) -> &[u64] {
        &self.earlier
    }

    /// The first position, and the moves from there.
    pub fn past(&self) -> (&P, &[P::Move]) {
        (&self.start, &self.moves)
    }

    /// The keys that have occurred twice and can still come again, the current one included.
    pub fn repeated_keys(&self) -> Vec<u64> {
        self.repeats().map(|(_, key)| key).collect()
    }

    /// The positions of [`repeated_keys`](Self::repeated_keys).
    pub fn repeated_positions(&self) -> Vec<P> {
        let (mut position, mut played) = (self.start.clone(), 0);
        let replay = |(ply, _)| {
            self.moves[played..ply].iter().for_each(|&mv| position.play(mv));
            played = ply;
            position.clone()
        };
        self.repeats().map(replay).collect()
    }

    fn repeats(&self) -> impl Iterator<Item = (usize, u64)> {
        let first = self.earlier.len().saturating_sub(self.position.counts().reversible as usize);
        let keys = self.earlier[first..].iter().copied().chain([self.position.key()]);
        let mut seen = HashSet::new();
        (first..).zip(keys).filter(move |&(_, key)| !seen.insert(key))
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome(&self.earlier)
    }

    /// Makes a legal move.
    pub fn play(&mut self, mv: P::Move) {
        self.earlier.push(self.position.key());
        self.moves.push(mv);
        self.position.play(mv);
    }
}

impl<P: Notation> History<P> {
    /// Plays a list of moves as people type it. An error names the ply; the moves before it stand.
    pub fn play_text(&mut self, moves: &str) -> Result<(), InputError> {
        for (ply, text) in (1..).zip(&P::split_moves(moves)?) {
            let read = self.position.read_move_or_explain(text);
            self.play(read.map_err(|error| error.at_ply(ply))?);
        }
        Ok(())
    }
}
