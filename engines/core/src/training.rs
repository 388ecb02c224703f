//! What a training run is asked, and what it tells. The loop itself is `plywood_search::training`.

use std::path::PathBuf;

use crate::{Error, InputError, Shard, Signals};

/// The file in a run's folder that says which plan it belongs to.
pub const PLAN_FILE: &str = "plan.txt";

/// A training run: rounds of playing games and then fitting weights to their positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The folder for positions and weights. The same plan resumes in it.
    pub folder: PathBuf,
    /// The game, its variant and its rules, in one line.
    pub game: String,
    /// The number of rounds. Each plays with the weights of the one before.
    pub rounds: u32,
    /// New positions in the last round. A trainer may give earlier rounds [fewer](Self::positions_in).
    pub positions: u64,
    /// Passes over the positions in each round.
    pub epochs: u32,
    /// Nodes for each move of the games.
    pub nodes: u64,
    /// Another program's weights, which label the positions in place of our own search.
    pub teacher: Option<PathBuf>,
    /// The weights that the first round starts from; random ones if there are none.
    pub start: Option<PathBuf>,
    /// The positions from which games start. A trainer that has no use for them refuses them.
    pub openings: Vec<String>,
    /// The seed of the games and the shuffling.
    pub seed: u64,
}

impl Plan {
    /// A run of self-play from random weights.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            game: String::new(),
            rounds: 4,
            positions: 4_000_000,
            epochs: 8,
            nodes: 2000,
            teacher: None,
            start: None,
            openings: Vec::new(),
            seed: 0,
        }
    }

    /// The positions of a round, from 1, if each has four times those of the one before.
    pub fn positions_in(&self, round: u32) -> u64 {
        self.positions.checked_shr(2 * self.rounds.saturating_sub(round)).unwrap_or(0).max(1)
    }
}

/// What a run tells as it goes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// A stored file is damaged, and its work is done again.
    Remaking(InputError),
    /// Games are being played.
    Playing {
        /// The round, from 1.
        round: u32,
        /// Positions so far.
        done: u64,
        /// Positions wanted.
        total: u64,
    },
    /// A pass over the positions has ended.
    Fitted {
        /// The round, from 1.
        round: u32,
        /// The pass, from 1.
        epoch: u32,
        /// The mean loss on the positions that were fitted.
        loss: f64,
        /// The mean loss on positions that were held out.
        held_out_loss: f64,
    },
}

/// Makes the weights of one game's engine.
pub trait Trainer: Send + Sync {
    /// The plan of a user who names only the folder.
    fn usual_plan(&self, folder: PathBuf) -> Plan {
        Plan::new(folder)
    }

    /// Only plays one shard of the positions of a plan of one round, into files named `*.positions`.
    fn play_shard(
        &self,
        _plan: &Plan,
        _shard: Shard,
        _signals: &Signals,
        _progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Error> {
        Err(InputError::new("this game's training cannot be split into shards").into())
    }

    /// Runs or resumes `plan` on rayon's current pool, and returns the file of the last weights.
    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error>;
}
