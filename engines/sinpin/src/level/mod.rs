//! Levels: as people write them, as a seed makes them, and whether they can be played.

mod atlas;
mod check;
mod generator;
mod sketch;

pub use atlas::{Atlas, FAR, TURN_COST};
pub use check::check;
pub use generator::generate;
pub use sketch::{Sketch, Symbol};

use crate::dungeon::Dungeon;
use crate::items::Items;

/// A dungeon, and the items that lie in it at first.
#[derive(Clone, Debug)]
pub struct Level {
    pub dungeon: Dungeon,
    pub items: Items,
}
