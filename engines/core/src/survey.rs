//! Where the players of many games have gone, on a board that has ground to explore.

use serde::Serialize;

use crate::picture::Picture;

/// What many games from one start have made of their level.
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    /// The level with the spots below tinted, and a note on each kind of them.
    #[serde(skip)]
    pub picture: Picture,
    /// Where players fall from, the commonest first.
    pub falls: Vec<Spot>,
    /// Where they are hurt, likewise.
    pub wounds: Vec<Spot>,
    /// What nobody has ever reached.
    pub unreached: Vec<Spot>,
}

/// A point of a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spot {
    /// Its name.
    pub point: String,
    /// What is there.
    pub holds: &'static str,
    /// How often it happens there in a game.
    pub per_game: f64,
}
