//! What a set of rules makes of a game: how fair it is, how long, and how deep.
//!
//! A study is many small tournaments of the game's engine against itself, so it resumes and shards
//! as they do.

mod balance;
mod course;
mod depth;
mod finding;
mod folder;
mod lab;
mod luck;
mod page;
mod rule_sets;
mod words;

use std::path::{Path, PathBuf};

use plywood_core::{Error, InputError, Setup, Shard, Signals};
use plywood_view::GameEntry;

use crate::Watcher;
use crate::plan::Allowance;
pub use balance::{Balance, Fairest};
pub(crate) use course::Course;
pub use depth::{Depth, Effort, Gain, Settled};
pub use finding::{Finding, FirstMove, SeatFinding};
pub use folder::SHEET;
use lab::{Lab, Run};
use rule_sets::RuleSet;
pub use rule_sets::Varied;
pub use words::comparison;

const MOST_GAMES: u64 = 1_000_000;

/// A study, as it was asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// The game.
    pub game: GameEntry,
    /// The rules that all its sets share.
    pub setup: Setup,
    /// There is a set of rules for each way to combine these values.
    pub varied: Vec<Varied>,
    /// The switch whose fairest value is sought, in each such set.
    pub balance: Option<Balance>,
    /// The games of each set at full effort.
    pub games: u64,
    /// That effort; by default a number of nodes that suits the game.
    pub allowance: Allowance,
    /// How much worse than the best the first moves may be, in hundredths of a man.
    pub variety: Option<u32>,
    /// The plies at which a game is drawn.
    pub max_plies: usize,
    /// The seed of the dice and the bots.
    pub seed: u64,
    /// The part of the games to play, if other machines play the rest.
    pub shard: Option<Shard>,
    /// The folders of all shards, whose games need not be played again.
    pub parts: Vec<(Shard, PathBuf)>,
}

/// What a study has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// One for each set of rules that is done.
    pub sets: Vec<Finding>,
    /// Whether all are.
    pub finished: bool,
}

impl Study {
    /// That of one set of rules, with all else at its default.
    pub fn new(game: GameEntry, setup: Setup) -> Self {
        Self {
            game,
            setup,
            varied: Vec::new(),
            balance: None,
            games: 200,
            allowance: Allowance::default(),
            variety: None,
            max_plies: 5000,
            seed: 0,
            shard: None,
            parts: Vec::new(),
        }
    }

    /// Plays on rayon's pool, until all is known or the signals say stop. With a folder, the games
    /// are stored there, with a page.
    pub fn run(
        &self,
        out: Option<&Path>,
        signals: &Signals,
        watcher: &dyn Watcher,
    ) -> Result<Findings, Error> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            return Err(InputError::new(format!(
                "a study plays 1 to {MOST_GAMES} games, not {}",
                self.games
            ))
            .into());
        }
        let sets = RuleSet::all(self)?;
        let lab = Lab::new(self, &sets, out, signals, watcher)?;
        out.map(|out| folder::claim(out, self)).transpose()?;
        let mut findings = Findings { sets: Vec::new(), finished: true };
        for set in &sets {
            let found = match &self.balance {
                Some(balance) => balance.seek(&lab, set),
                None => lab.play(set, Run::Full).and_then(|it| Ok(vec![lab.in_depth(it)?])),
            };
            match found {
                Err(_) if signals.is_stopped() => findings.finished = false,
                found => findings.sets.extend(found?),
            }
        }
        if let Some(out) = out.filter(|_| !findings.sets.is_empty()) {
            folder::write(out, self, &findings, &|text| watcher.warn(text))?;
        }
        Ok(findings)
    }
}
