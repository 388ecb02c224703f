//! A whole record as the page keeps it: tags, rules, result, a tree of moves, and all notes.

pub mod decode;
mod export;
mod heading;
mod import;
mod marks;
mod notes;
mod recognise;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;

use plywood_core::{InputError, Setup};
use plywood_view::{AnyGame, AnyState};
use serde::{Deserialize, Serialize};

use super::ply::Ply;
use crate::board::Board;
pub use export::save;
pub use marks::Mark;
#[cfg(test)]
pub use recognise::Opened;
pub use recognise::open;

/// The id of the node that stands for the first position.
const ROOT: u32 = 0;

/// One game, with all that was tried in it and said about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub game: String,
    pub variant: Option<String>,
    pub rules: BTreeMap<String, String>,
    /// The first position, unless it is the usual one.
    pub start: Option<String>,
    /// A name for each seat, which may be empty.
    pub players: Vec<String>,
    /// All tags but those of the players and the result.
    pub tags: Vec<(String, String)>,
    /// A flat tree, so that no length of game is too deep for JSON. Siblings rank in this order.
    pub nodes: Vec<Node>,
    /// The last node of the game itself. All that is not on the way there is a variation.
    pub end: u32,
    /// The result, if a record or a resignation gave one.
    pub ending: Option<Ending>,
    /// For each seat, from 0 to 100, if the game has been reviewed.
    pub accuracy: Vec<Option<f64>>,
}

/// A move and what was said about it. The node 0 has no move, and stands for the first position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub id: u32,
    pub parent: Option<u32>,
    pub ply: Ply,
    /// The position in which play goes on, if the rules do not lead there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leads_to: Option<String>,
    /// What was said before the move, at the start of a variation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead_in: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Signs such as `!?`, by their numbers in PGN.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signs: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged: Option<Judgement>,
    /// The points whose pieces a person has called dead, at the end of a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dead: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

/// What a review made of a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judgement {
    /// The share of the win that the mover can expect after it.
    pub expectation: f64,
    /// As an analysis shows it, or empty.
    pub score: String,
    #[cfg_attr(test, ts(type = r#""inaccuracy" | "mistake" | "blunder" | null"#))]
    pub grade: Option<String>,
    /// For an error: `Blunder: from +0.31 to -2.50 for White`, and why.
    pub verdict: Option<String>,
}

/// A part of a file that is not understood, and is written back as it came.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Unread {
    Aside(String),
    Sequel(String),
    Property(String, Vec<String>),
}

/// How the game itself ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    /// A share of the win for each seat; none if a record gave a result that is no such thing.
    pub scores: Vec<f64>,
    /// Such as `resignation`, or empty.
    pub reason: String,
    /// The tags in which a record said so.
    pub tags: Vec<(String, String)>,
}

impl Document {
    /// One that has only a game and its rules.
    fn under(game: &AnyGame) -> Self {
        let Setup { variant, rules } = game.setup().clone();
        Self {
            game: game.about().name.to_owned(),
            variant,
            rules: rules.into_iter().collect(),
            ..Self::default()
        }
    }

    /// One that begins at a board's position, and has no moves.
    pub fn at(board: &Board) -> Self {
        let (start, nodes) = (Some(board.state().position()), vec![Node::default()]);
        Self { start, nodes, ..Self::under(board.game()) }
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> Result<Vec<&Node>, InputError> {
        Ok(tree::Tree::of(self)?.main_line().to_vec())
    }

    fn setup(&self) -> Setup {
        Setup { variant: self.variant.clone(), rules: self.rules.clone().into_iter().collect() }
    }

    fn first_board(&self) -> Result<Board, InputError> {
        let usual = Board::with_rules(&self.game, &self.setup())?;
        self.start.as_deref().map_or(Ok(usual.clone()), |start| usual.at(start))
    }

    /// The board at the end of the game itself.
    pub fn last_board(&self) -> Result<Board, InputError> {
        let (first, tree) = (self.first_board()?, tree::Tree::of(self)?);
        let mut record = first.record().clone();
        record.moves = tree.main_line().iter().map(|node| node.bare_move()).collect();
        record.players.clone_from(&self.players);
        record.date = self.tags.iter().find(|(name, _)| name == "Date").map(|(_, day)| day.clone());
        first.replaying(record, usize::MAX)
    }

    /// The same with every move checked and spelled anew, and what was assumed about its start.
    fn checked(mut self) -> Result<(Self, Vec<String>), InputError> {
        let first = self.first_board()?;
        let (game, tree) = (first.game(), tree::Tree::of(&self)?);
        let mut plies = BTreeMap::new();
        let mut open: Vec<(u32, AnyState, usize)> = vec![(ROOT, first.state().clone(), 0)];
        while let Some((id, state, depth)) = open.pop() {
            for child in tree.children(id) {
                super::query::check_length(depth + 1)?;
                let (mut after, at_ply) =
                    (state.clone(), |error: InputError| error.at_ply(depth + 1));
                game.play_recorded(&mut after, &child.bare_move()).map_err(at_ply)?;
                plies.insert(child.id, Ply::recorded(&state, &child.ply.mv));
                open.push((child.id, after, depth + 1));
            }
        }
        for node in &mut self.nodes {
            node.ply = plies.remove(&node.id).unwrap_or_default();
        }
        // A scramble tells a solver and a person more than the state that it leads to.
        if game.puzzle().is_none() {
            self.start = Some(first.state().position()).filter(|at| *at != game.start().position());
        }
        self.game = game.about().name.to_owned();
        Ok((self, first.warnings().to_vec()))
    }
}
