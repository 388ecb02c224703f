//! A game in progress, of any game.

use std::any::Any;

use plywood_core::perft::{Perft, Uncounted};
use plywood_core::picture::{Picture, Stroke};
use plywood_core::random::{Generator, generator, random_move};
use plywood_core::{History, InputError, MoveFault, Notation, Occasion, Outcome, Task, Turn};

use crate::move_list::{Listed, MoveList};

/// A legal move as text.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct MoveText {
    /// The one spelling that programs exchange and records store.
    #[serde(rename = "move")]
    pub text: String,
    /// Short algebraic notation, in games that have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub san: Option<String>,
}

impl MoveText {
    pub(crate) fn of<P: Notation>(position: &P, mv: P::Move) -> Self {
        Self { text: position.write_move(mv), san: position.write_san(mv) }
    }

    /// The spelling that people are shown.
    pub fn display(&self) -> &str {
        self.san.as_deref().unwrap_or(&self.text)
    }
}

/// A [`History`] of any game. Moves go in as people type them.
pub struct AnyState(Box<dyn ErasedState>);

impl Clone for AnyState {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl AnyState {
    /// A game that starts at `position`.
    pub fn new<P: Notation>(position: P) -> Self {
        Self(Box::new(History::new(position)))
    }

    /// The history behind the view, if its positions are of type `P`.
    pub(crate) fn downcast<P: Notation>(&self) -> Option<&History<P>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The position behind the view, if it is of type `P`.
    pub fn position_as<P: Notation>(&self) -> Option<&P> {
        self.downcast().map(History::position)
    }

    /// The position, in the game's notation.
    pub fn position(&self) -> String {
        self.0.write_position()
    }

    /// The state in which it began, and the moves from there.
    pub fn past(&self) -> (Self, Vec<String>) {
        self.0.past()
    }

    /// See [`Notation::write_usual_position`].
    pub fn usual_position(&self) -> String {
        self.0.write_usual_position()
    }

    /// See [`Notation::write_epd_position`].
    pub fn epd_position(&self) -> String {
        self.0.write_epd_position()
    }

    /// See [`Notation::other_notations`].
    pub fn other_notations(&self) -> Vec<(&'static str, String)> {
        self.0.other_notations()
    }

    /// See [`Notation::occasion`].
    pub fn occasion(&self) -> Option<Occasion> {
        self.0.occasion()
    }

    /// Whether a game of a match is over, and the next has yet to begin.
    pub fn is_between_games(&self) -> bool {
        self.occasion().is_some_and(|occasion| occasion.task == Task::NextGame)
    }

    /// Whether the first of a typed list of moves can be played here.
    pub fn can_begin(&self, moves: &str) -> bool {
        let first = self.0.split_moves(moves).ok().and_then(|moves| moves.into_iter().next());
        first.is_some_and(|text| self.read_move(&text).is_ok())
    }

    /// Who decides the next move.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    /// The position's hash.
    pub fn key(&self) -> u64 {
        self.0.key()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The board and what stands on it.
    pub fn picture(&self) -> Picture {
        self.0.picture()
    }

    /// A move on the picture.
    pub fn strokes(&self, text: &str) -> Result<Vec<Stroke>, InputError> {
        self.0.strokes(text)
    }

    /// See [`Notation::entries`].
    pub(crate) fn entries(&self) -> Vec<(MoveText, Vec<Stroke>)> {
        self.0.entries()
    }

    /// The legal moves, in the game's own order.
    pub fn legal_moves(&self) -> Vec<MoveText> {
        self.0.legal_moves()
    }

    /// The same, for a caller that reads few of them.
    pub fn move_list(&self) -> Box<dyn MoveList> {
        self.0.move_list()
    }

    /// The number of legal moves.
    pub fn count_moves(&self) -> usize {
        self.0.count_moves()
    }

    /// The legal moves, each with how likely it is beside the others if chance is to move.
    pub fn weighted_moves(&self) -> Vec<(String, u32)> {
        self.0.weighted_moves()
    }

    /// The moves of chance, each with its probability. There are none at a player's turn.
    pub fn probabilities(&self) -> Vec<(String, f64)> {
        let moves = if self.turn() == Turn::Chance { self.weighted_moves() } else { Vec::new() };
        let total: u32 = moves.iter().map(|(_, weight)| weight).sum();
        moves.into_iter().map(|(mv, weight)| (mv, f64::from(weight) / f64::from(total))).collect()
    }

    /// Draws a legal move: by its weight on a chance turn, and else evenly.
    pub fn random_move(&self, rng: &mut Generator) -> Option<String> {
        self.0.random_move(rng)
    }

    /// What chance plays in a game with this seed, after so many earlier rolls. Taking a move back
    /// therefore brings no new dice.
    pub fn roll(&self, seed: u64, earlier_rolls: usize) -> Option<String> {
        self.random_move(&mut generator(seed, earlier_rolls as u64))
    }

    /// Reads a move without playing it.
    pub fn read_move(&self, text: &str) -> Result<MoveText, InputError> {
        self.0.read_move(text)
    }

    /// Why a text that is written like a move cannot be played.
    pub fn objection(&self, text: &str) -> Option<String> {
        self.0.objection(text)
    }

    /// See [`Notation::describe_move`].
    pub fn describe_move(&self, text: &str) -> Option<String> {
        self.0.describe_move(text)
    }

    /// Reads a typed list of moves, each of them a choice in this position.
    pub fn read_choices(&self, moves: &str) -> Result<Vec<MoveText>, InputError> {
        self.0.split_moves(moves)?.iter().map(|text| self.read_move(text)).collect()
    }

    /// Splits a typed list into its moves.
    pub fn split_moves(&self, moves: &str) -> Result<Vec<String>, InputError> {
        self.0.split_moves(moves)
    }

    /// Plays one move.
    pub fn play(&mut self, text: &str) -> Result<(), InputError> {
        self.0.play(text)
    }

    /// Plays one move, and returns it in the spelling that programs exchange.
    pub fn play_and_write(&mut self, text: &str) -> Result<String, InputError> {
        self.0.play_and_write(text)
    }

    /// The state after one move.
    pub fn after(&self, text: &str) -> Result<Self, InputError> {
        let mut next = self.clone();
        next.play(text)?;
        Ok(next)
    }

    /// Plays a typed list of moves. An error names the ply.
    pub fn play_all(&mut self, moves: &str) -> Result<(), InputError> {
        self.0.play_all(moves)
    }

    /// A sequence of moves from here, as people are shown it.
    pub fn display_line(&self, moves: &[String]) -> Result<String, InputError> {
        self.0.display_line(moves)
    }

    /// See [`Perft::count`].
    pub fn perft(&self, perft: &Perft<'_>, depth: u32) -> Result<u64, Uncounted> {
        self.0.perft(perft, depth)
    }

    /// See [`Perft::divide`]. The moves are sorted by their text.
    pub fn divide(&self, perft: &Perft<'_>, depth: u32) -> Result<Vec<(String, u64)>, Uncounted> {
        let mut counts = self.0.divide(perft, depth)?;
        counts.sort();
        Ok(counts)
    }
}

trait ErasedState: Any + Send + Sync {
    fn duplicate(&self) -> AnyState;
    fn past(&self) -> (AnyState, Vec<String>);
    fn write_position(&self) -> String;
    fn write_usual_position(&self) -> String;
    fn write_epd_position(&self) -> String;
    fn other_notations(&self) -> Vec<(&'static str, String)>;
    fn occasion(&self) -> Option<Occasion>;
    fn turn(&self) -> Turn;
    fn key(&self) -> u64;
    fn outcome(&self) -> Option<Outcome>;
    fn picture(&self) -> Picture;
    fn strokes(&self, text: &str) -> Result<Vec<Stroke>, InputError>;
    fn entries(&self) -> Vec<(MoveText, Vec<Stroke>)>;
    fn legal_moves(&self) -> Vec<MoveText>;
    fn move_list(&self) -> Box<dyn MoveList>;
    fn count_moves(&self) -> usize;
    fn weighted_moves(&self) -> Vec<(String, u32)>;
    fn random_move(&self, rng: &mut Generator) -> Option<String>;
    fn read_move(&self, text: &str) -> Result<MoveText, InputError>;
    fn objection(&self, text: &str) -> Option<String>;
    fn describe_move(&self, text: &str) -> Option<String>;
    fn split_moves(&self, moves: &str) -> Result<Vec<String>, InputError>;
    fn play(&mut self, text: &str) -> Result<(), InputError>;
    fn play_and_write(&mut self, text: &str) -> Result<String, InputError>;
    fn play_all(&mut self, moves: &str) -> Result<(), InputError>;
    fn display_line(&self, moves: &[String]) -> Result<String, InputError>;
    fn perft(&self, perft: &Perft<'_>, depth: u32) -> Result<u64, Uncounted>;
    fn divide(&self, perft: &Perft<'_>, depth: u32) -> Result<Vec<(String, u64)>, Uncounted>;
}

impl<P: Notation> ErasedState for History<P> {
    fn duplicate(&self) -> AnyState {
        AnyState(Box::new(self.clone()))
    }

    fn past(&self) -> (AnyState, Vec<String>) {
        let (start, moves) = History::past(self);
        (AnyState::new(start.clone()), start.write_line(moves))
    }

    fn write_position(&self) -> String {
        self.position().write_position()
    }

    fn write_usual_position(&self) -> String {
        self.position().write_usual_position()
    }

    fn write_epd_position(&self) -> String {
        self.position().write_epd_position()
    }

    fn other_notations(&self) -> Vec<(&'static str, String)> {
        self.position().other_notations()
    }

    fn occasion(&self) -> Option<Occasion> {
        self.position().occasion()
    }

    fn turn(&self) -> Turn {
        self.position().turn()
    }

    fn key(&self) -> u64 {
        self.position().key()
    }

    fn outcome(&self) -> Option<Outcome> {
        History::outcome(self)
    }

    fn picture(&self) -> Picture {
        self.position().picture()
    }

    fn strokes(&self, text: &str) -> Result<Vec<Stroke>, InputError> {
        Ok(self.position().strokes(self.position().read_move_or_explain(text)?))
    }

    fn entries(&self) -> Vec<(MoveText, Vec<Stroke>)> {
        let entries = self.position().entries().into_iter();
        entries.map(|(mv, strokes)| (MoveText::of(self.position(), mv), strokes)).collect()
    }

    fn legal_moves(&self) -> Vec<MoveText> {
        self.position().moves().iter().map(|&mv| MoveText::of(self.position(), mv)).collect()
    }

    fn move_list(&self) -> Box<dyn MoveList> {
        Box::new(Listed::<P>(self.position().moves().to_vec()))
    }

    fn count_moves(&self) -> usize {
        self.position().count_moves()
    }

    fn weighted_moves(&self) -> Vec<(String, u32)> {
        let at = self.position();
        at.moves().iter().map(|&mv| (at.write_move(mv), at.chance_weight(mv))).collect()
    }

    fn random_move(&self, rng: &mut Generator) -> Option<String> {
        random_move(self.position(), rng).map(|mv| self.position().write_move(mv))
    }

    fn read_move(&self, text: &str) -> Result<MoveText, InputError> {
        Ok(MoveText::of(self.position(), self.position().read_move_or_explain(text)?))
    }

    fn objection(&self, text: &str) -> Option<String> {
        match self.position().read_move(text) {
            Err(MoveFault::Illegal(reason)) => Some(reason),
            _ => None,
        }
    }

    fn describe_move(&self, text: &str) -> Option<String> {
        self.position().describe_move(self.position().read_move(text).ok()?)
    }

    fn split_moves(&self, moves: &str) -> Result<Vec<String>, InputError> {
        P::split_moves(moves)
    }

    fn play(&mut self, text: &str) -> Result<(), InputError> {
        History::play(self, self.position().read_move_or_explain(text)?);
        Ok(())
    }

    fn play_and_write(&mut self, text: &str) -> Result<String, InputError> {
        let mv = self.position().read_move_or_explain(text)?;
        let written = self.position().write_move(mv);
        History::play(self, mv);
        Ok(written)
    }

    fn play_all(&mut self, moves: &str) -> Result<(), InputError> {
        self.play_text(moves)
    }

    fn display_line(&self, moves: &[String]) -> Result<String, InputError> {
        let mut position = self.position().clone();
        let mut line = Vec::new();
        for text in moves {
            let mv = position.read_move_or_explain(text)?;
            position.play(mv);
            line.push(mv);
        }
        Ok(self.position().display_line(&line))
    }

    fn perft(&self, perft: &Perft<'_>, depth: u32) -> Result<u64, Uncounted> {
        perft.count(self.position(), depth)
    }

    fn divide(&self, perft: &Perft<'_>, depth: u32) -> Result<Vec<(String, u64)>, Uncounted> {
        let counts = perft.divide(self.position(), depth)?;
        Ok(counts
            .into_iter()
            .map(|(mv, leaves)| (self.position().write_move(mv), leaves))
            .collect())
    }
}
