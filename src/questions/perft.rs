//! The number of move sequences of a given length.

use std::collections::BTreeMap;

use plywood_core::perft::{Perft as Counter, Uncounted};
use plywood_core::threads::STACK_BYTES;
use plywood_core::{Error, ErrorKind, InputError};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::settings::{checked_depth, checked_threads, cores, setters};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

/// Asks for the leaves of the tree of legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Perft {
    /// Plies to count.
    pub depth: u32,
    /// Whether to give the count below each move.
    pub divide: bool,
    /// MiB for a table of counts; 0 for none.
    pub hash: usize,
    /// Threads for the count; by default all cores.
    pub threads: Option<usize>,
}

/// The answer to [`Perft`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LeafCount {
    /// The position.
    pub position: String,
    /// The plies that were counted.
    pub depth: u32,
    /// The leaves.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The leaves below each move, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<BTreeMap<String, u64>>,
}

impl Perft {
    setters!(depth: u32, divide: bool, hash: usize, threads: usize);

    /// Answers with a counter that the caller keeps, table and all. It counts on rayon's current pool,
    /// whose threads need [`STACK_BYTES`] of stack.
    pub fn with_counter(
        &self,
        board: &Board,
        counter: &Counter<'_>,
    ) -> Result<Warned<LeafCount>, Error> {
        let (state, depth, started) = (board.state(), checked_depth(self.depth)?, Instant::now());
        let counted = if self.divide && depth > 0 {
            let with_sum = |counts: Vec<_>| (counts.iter().map(|(_, leaves)| leaves).sum(), counts);
            state.divide(counter, depth).map(with_sum)
        } else {
            state.perft(counter, depth).map(|nodes| (nodes, Vec::new()))
        };
        let (nodes, counts) = counted.map_err(|cause| match cause {
            Uncounted::Interrupted => Error::Interrupted(cause.to_string()),
            Uncounted::TooLarge => {
                InputError::of(ErrorKind::Limit, cause).at(format_args!("depth {depth}")).into()
            }
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let divide = self.divide.then(|| counts.into_iter().collect());
        Ok(board.warned(LeafCount {
            position: state.usual_position(),
            depth,
            nodes,
            seconds,
            divide,
        }))
    }
}

impl Question for Perft {
    type Answer = LeafCount;
    type Progress = ();

    fn answer(&self, board: &Board, watch: Watch<'_, ()>) -> Result<Warned<LeafCount>, Error> {
        let threads = checked_threads(self.threads.unwrap_or_else(cores))?;
        let counter = Counter::new(self.hash, watch.signals)?;
        let count = || self.with_counter(board, &counter);
        if cfg!(target_family = "wasm") {
            return count();
        }
        // A deep count would overflow the stacks of rayon's usual threads.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let unstarted = |cause| Error::Failed(format!("cannot start {threads} threads: {cause}"));
        pool.build().map_err(unstarted)?.install(count)
    }
}
