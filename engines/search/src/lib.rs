//! Game-tree searches that name no game.
//!
//! Every depth-first search of two sides is a [`Worker`](deepening::Worker) under the one driver in
//! [`deepening`], which brings the hash table, the clock, the threads and the report.

pub mod alphabeta;
pub mod budget;
pub mod deepening;
pub mod expectiminimax;
pub mod fitted;
pub mod ida;
pub mod levels;
pub mod maxn;
pub mod mcts;
pub mod perfect;
pub mod proof;
pub mod retrograde;
pub mod table;
#[cfg(feature = "train")]
pub mod training;
pub mod value;
pub mod variations;
pub mod variety;

mod clock;
