//! Game-tree searches that name no game.

pub mod ida;
pub mod mcts;
