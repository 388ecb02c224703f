//! The questions and their answers, a file for each pair.

mod analyze;
mod bot_move;
mod perft;
mod read_record;
mod review;
mod review_solution;
mod scramble;
mod settings;
mod show;
mod solve;
mod solve_puzzle;
mod write_record;

pub use analyze::{Analysis, Analyze, ScoredLine};
pub use bot_move::{BotMove, ChosenMove};
pub use perft::{LeafCount, Perft};
pub use read_record::{ReadGame, ReadRecord};
pub use review::Review;
pub use review_solution::ReviewSolution;
pub use scramble::{Scramble, Scrambled};
pub use settings::{SearchSettings, cores};
pub(crate) use settings::{checked_threads, within};
pub use show::{PositionText, Show, Shown, Step};
pub use solve::{ExactValue, Solve, ValueLookup};
pub use solve_puzzle::{PuzzleSolution, SolvePuzzle};
pub use write_record::{WriteRecord, WrittenRecord};
