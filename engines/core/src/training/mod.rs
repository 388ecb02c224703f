//! Making an engine's weights.

pub mod part;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::files::{create_folder, write_atomically};
use crate::text::quoted;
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
            seed: 0,
        }
    }

    /// The positions of a round, from 1, if each has four times those of the one before.
    pub fn positions_in(&self, round: u32) -> u64 {
        self.positions.checked_shr(2 * self.rounds.saturating_sub(round)).unwrap_or(0).max(1)
    }

    /// Makes the folder this plan's, or refuses one that holds anything else.
    pub fn claim_folder(&self) -> Result<(), Error> {
        let Self { folder, game, rounds, positions, epochs, nodes, teacher, start, seed } = self;
        let [teacher_sum, start_sum] = [teacher, start].map(|path| checksum(path.as_deref()));
        let describe = |path: &Option<PathBuf>| {
            path.as_ref().map_or("none".into(), |path| path.display().to_string())
        };
        let (teacher, start) = (describe(teacher), describe(start));
        let options = format!(
            "rounds {rounds}\npositions {positions}\nepochs {epochs}\nnodes {nodes}\nteacher {teacher}\nstart {start}\nseed {seed}\n"
        );
        let text = format!(
            "format 2\ngame {game}\n{options}teacher-crc {teacher_sum}\nstart-crc {start_sum}\n"
        );
        let path = folder.join(PLAN_FILE);
        create_folder(folder)?;
        if fs::read_dir(folder).map_err(|cause| Error::io("read", folder, &cause))?.next().is_none()
        {
            return write_atomically(&path, |out| out.write_all(text.as_bytes()));
        }
        let found = fs::read_to_string(&path).unwrap_or_default();
        if found == text || found == format!("format 1\n{options}") {
            return Ok(());
        }
        let difference = found.lines().skip(1).find(|&line| text.lines().all(|own| own != line));
        let cause = match difference {
            Some(line) => format!("a run with another {PLAN_FILE}, which has {}", quoted(line)),
            None => "other files".to_owned(),
        };
        let cause = format!("it holds {cause}; give the same options and files, or a new folder");
        Err(InputError::new(cause).at(folder.display()).into())
    }
}

/// Tells whether a file has changed. A teacher may also be the bare name of a program.
fn checksum(path: Option<&Path>) -> String {
    const MOST_BYTES: u64 = 64 << 20;
    let mut bytes = Vec::new();
    let file = path.filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
    let read = file.and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes).ok());
    // Read forward, all files that end in their own CRC have the same one.
    bytes.reverse();
    read.map_or("none".to_owned(), |_| format!("{:08x}", crc32fast::hash(&bytes)))
}

/// What an earlier run has `stored`, unless it is damaged: then `progress` hears of it.
pub fn if_intact<T>(
    stored: Result<Option<T>, InputError>,
    progress: &(dyn Fn(Progress) + Sync),
) -> Option<T> {
    stored.map_err(|cause| progress(Progress::Remaking(cause))).ok().flatten()
}

/// Fails once `signals` are stopped, with the advice that the run can be resumed.
pub fn check_signals(signals: &Signals) -> Result<(), Error> {
    if signals.is_stopped() {
        return Err(Error::Failed("interrupted; the same command resumes the training".to_owned()));
    }
    Ok(())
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
