//! Plays the tournaments of a study.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::random::mix;
use plywood_core::{Error, InputError, Signals};
use plywood_view::AnyGame;

use super::{Finding, RuleSet, Study};
use crate::event::Event;
use crate::plan::{Allowance, Bot, Detail, Plan};
use crate::summary::EXHAUSTED;
use crate::{Tournament, Watcher, merge};

const USUAL_VARIETY: u32 = 20;

/// The folder of a study's tournaments.
const RUNS: &str = "runs";

/// One of the tournaments of a set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// All seats at full effort.
    Full,
    /// The same with more and other games, to choose among the best of a search.
    Final,
    /// All seats at a quarter of it.
    Quarter,
    /// All seats at a sixteenth.
    Sixteenth,
    /// The side of this seat at full effort, and the others at a sixteenth.
    Uneven(usize),
}

impl Run {
    fn name(self) -> String {
        match self {
            Self::Uneven(seat) => format!("seat-{}", seat + 1),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    fn games(self, study: &Study) -> u64 {
        match self {
            Self::Full => study.games,
            Self::Final => 4 * study.games,
            _ => study.games.div_ceil(2),
        }
    }
}

pub struct Lab<'a> {
    pub study: &'a Study,
    pub signals: &'a Signals,
    out: Option<&'a Path>,
    watcher: &'a dyn Watcher,
    /// The games of the runs that are over, and those of all, as far as that can be foreseen.
    played: AtomicU64,
    planned: u64,
}

impl<'a> Lab<'a> {
    /// Refuses rules that cannot be played, before any game is.
    pub fn new(
        study: &'a Study,
        sets: &[RuleSet],
        out: Option<&'a Path>,
        signals: &'a Signals,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, InputError> {
        let mut lab = Self { study, signals, out, watcher, played: AtomicU64::new(0), planned: 0 };
        for set in sets {
            let tried = study.balance.as_ref().map(|it| it.first_sets(study, set)).transpose()?;
            for set in tried.unwrap_or_else(|| vec![set.clone()]) {
                let game = lab.open(&set)?;
                Event::new(&study.game, &set.setup, lab.plan(&game, Run::Full)?)?;
                lab.planned +=
                    study.games + (2 + game.count_sides() as u64) * Run::Quarter.games(study);
            }
        }
        lab.planned /= study.shard.map_or(1, |shard| shard.count().into());
        Ok(lab)
    }

    pub fn open(&self, set: &RuleSet) -> Result<AnyGame, InputError> {
        let placed =
            |error: InputError| if set.label.is_empty() { error } else { error.at(&set.label) };
        self.study.game.open(&set.setup).map_err(placed)
    }

    /// Plays a run to its end, unless its games are stored. A shard may own none of them.
    pub fn try_to_play(&self, set: &RuleSet, run: Run) -> Result<Option<Finding>, Error> {
        let (Study { game: entry, parts, seed, .. }, game) = (self.study, self.open(set)?);
        let mut plan = self.plan(&game, run)?;
        let (limits, identity) = (plan.bots[0].allowance.to_string(), identity(&game, &plan, run));
        // The runs must be independent, or their differences would seem surer than they are.
        plan.seed = mix(*seed) ^ identity;
        let name = Path::new(RUNS).join(format!("{}-{:08x}", run.name(), identity >> 32));
        let (folder, relay) = (self.out.map(|out| out.join(&name)), Relay { lab: self, set, run });
        let parts: Vec<_> = parts.iter().map(|(shard, part)| (*shard, part.join(&name))).collect();
        if let Some(folder) =
            folder.as_ref().filter(|_| parts.iter().any(|(_, part)| part.exists()))
        {
            merge(entry, &set.setup, plan.clone(), &parts, folder, &|text| relay.warn(text))?;
        }
        let summary = Tournament::prepare(entry, &set.setup, plan, self.signals, &relay)?
            .run(folder.as_deref())?;
        if !summary.finished {
            return Err(Error::Interrupted("interrupted".to_owned()));
        }
        self.played.fetch_add(summary.games + summary.repeats, Relaxed);
        Ok(Finding::new(&game, set, limits, summary))
    }

    pub fn play(&self, set: &RuleSet, run: Run) -> Result<Finding, Error> {
        let idle =
            || InputError::new("this shard has no game to play; give more --games or fewer shards");
        Ok(self.try_to_play(set, run)?.ok_or_else(idle)?)
    }

    fn plan(&self, game: &AnyGame, run: Run) -> Result<Plan, InputError> {
        let study = self.study;
        let usual = Allowance { nodes: Some(game.study_nodes()), ..Allowance::default() };
        let full =
            if study.allowance == Allowance::default() { usual } else { study.allowance.clone() };
        let (quarter, sixteenth) = (full.quartered(), full.quartered().quartered());
        // A game that needs no openings in a tournament varies by its dice or its playouts.
        let variety = study.variety.or((game.opening_plies() > 0).then_some(USUAL_VARIETY));
        let bot = |name: &str, allowance, seat: Option<usize>| {
            let mut bot: Bot = format!("engine:name={name}").parse()?;
            (bot.allowance, bot.seat) = (allowance, seat.map(|seat| (seat + 1).to_string()));
            bot.options.extend(variety.map(|it| ("variety".to_owned(), it.to_string())));
            Ok::<_, InputError>(bot)
        };
        let bots = match run {
            Run::Full | Run::Final => vec![bot("full", full, None)?],
            Run::Quarter => vec![bot("quarter", quarter, None)?],
            Run::Sixteenth => vec![bot("sixteenth", sixteenth, None)?],
            Run::Uneven(seat) => {
                vec![bot("full", full, Some(seat))?, bot("sixteenth", sixteenth, None)?]
            }
        };
        let mut plan = Plan::new(bots, run.games(study));
        (plan.openings.plies, plan.adjudication.max_plies) = (Some(0), Some(study.max_plies));
        (plan.shard, plan.details, plan.is_for_study) = (study.shard, vec![Detail::Nodes], true);
        Ok(plan)
    }
}

/// The same for two runs only if they have the same rules and bots. Folders are named by it.
fn identity(game: &AnyGame, plan: &Plan, run: Run) -> u64 {
    let setup = game.setup_to_store();
    let variant = setup.variant.as_deref().or(game.about().variants.first().copied());
    let bots: Vec<_> =
        plan.bots.iter().map(|bot| (bot.allowance.to_string(), &bot.options)).collect();
    let rules = BTreeMap::from_iter(setup.rules.iter().cloned());
    let text = serde_json::json!([run.name(), variant, rules, bots, plan.adjudication.max_plies])
        .to_string();
    twox_hash::XxHash64::oneshot(0, text.as_bytes())
}

/// Tells of one run as a part of the whole study.
struct Relay<'a> {
    lab: &'a Lab<'a>,
    set: &'a RuleSet,
    run: Run,
}

impl Relay<'_> {
    fn place(&self) -> String {
        format!("{} ({})", self.set.label, self.run.name()).trim_start().to_owned()
    }
}

impl Watcher for Relay<'_> {
    fn warn(&self, text: &str) {
        let stale = "the bots have nothing new to play; a larger --variety gives them more";
        self.lab.watcher.warn(&format!(
            "{}: {}",
            self.place(),
            if text == EXHAUSTED { stale } else { text }
        ));
    }

    fn progress(&self, played: u64, _: u64, _: &str) {
        let Lab { watcher, planned, .. } = self.lab;
        watcher.progress(self.lab.played.load(Relaxed) + played, *planned, &self.place());
    }
}
