//! Tuning a bot's numeric options by games between its near copies.

mod course;
mod page;
mod parameter;
mod spsa;
mod store;

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use plywood_core::{Error, InputError, Setup, Signals};
use plywood_view::GameEntry;
use rayon::prelude::*;

use crate::event::Event;
use crate::folder::Manifest;
use crate::halt::Halt;
use crate::openings::Openings;
use crate::plan::{Bot, Plan};
use crate::play::{Referee, Roster};
use crate::{Watcher, locked};
pub use course::Course;
pub use parameter::Parameter;
use spsa::Spsa;
use store::{Chain, Store};

/// The folder, within a tuning's, for the match of the new values against the old.
pub const MATCH_FOLDER: &str = "match";

const MOST_GAMES: u64 = 2_000_000;

/// A bot that always fails should not bury the terminal.
const MOST_FORFEITS_TOLD: usize = 10;

/// What is tuned, beside the bot and the games that a [`Plan`] gives.
pub struct Wish {
    /// The bot's options to tune.
    pub parameters: Vec<Parameter>,
    /// The pairs of games that are played before the values move, and so the most that run at once.
    pub batch: usize,
}

/// A tuning that is ready to be played.
pub struct Tuning<'a> {
    event: Event,
    openings: Openings,
    switches: Vec<&'static str>,
    manifest: Manifest,
    spsa: Spsa,
    halt: Halt<'a>,
    watcher: &'a dyn Watcher,
    forfeits: AtomicUsize,
}

impl<'a> Tuning<'a> {
    /// Checks the plan, which has one bot, and starts that bot at both ends of the ranges.
    pub fn prepare(
        entry: &GameEntry,
        setup: &Setup,
        mut plan: Plan,
        Wish { parameters, batch }: Wish,
        signals: &'a Signals,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Error> {
        Parameter::check_list(&parameters)?;
        let [bot] = &plan.bots[..] else {
            return Err(
                InputError::new(format!("one bot is tuned, not {}", plan.bots.len())).into()
            );
        };
        let chain = plan.shard.take().map_or([0, 1], |shard| [shard.number() - 1, shard.count()]);
        let least_games = 2 * u64::from(chain[1]);
        if !(least_games..=MOST_GAMES).contains(&plan.games) {
            let range = format!("this tuning takes {least_games} to {MOST_GAMES} games");
            return Err(InputError::new(format!("{range}, not {}", plan.games)).into());
        }
        let ends =
            |end: fn(&Parameter) -> f64| Vec::from_iter(parameters.iter().map(|it| it.at(end(it))));
        plan.bots = vec![
            set(bot, "raised", &ends(|it| it.most)),
            set(bot, "lowered", &ends(|it| it.least)),
        ];
        plan.sprt = None;
        let pairs = (plan.games / least_games) as usize;
        let spsa = Spsa { parameters, pairs, batch: batch.max(1), chain, seed: plan.seed };
        let (event, halt) = (Event::new(entry, setup, plan)?, Halt::new(signals));
        let (Event { game, plan, schedule, .. }, warn) = (&event, |text: &str| watcher.warn(text));
        let openings = Openings::new(game, plan, schedule.openings(), &warn)?;
        let switches = openings.switches(game)?;
        let roster = Roster::open(game, plan, &switches, &halt, &warn)?;
        let manifest = Manifest::new(&event, &openings, roster.ingredients());
        Ok(Self {
            event,
            openings,
            switches,
            manifest,
            spsa,
            halt,
            watcher,
            forfeits: AtomicUsize::new(0),
        })
    }

    /// Plays on rayon's pool until all games are over, or the signals say stop.
    ///
    /// With a folder, each pair is stored as it ends, and those stored already are not played again.
    pub fn run(self, folder: Option<&Path>) -> Result<Course, Error> {
        let Spsa { pairs, batch, .. } = self.spsa;
        let mut chain = Chain { spsa: self.spsa.clone(), results: Vec::new() };
        folder.map(Course::check_room).transpose()?;
        let store =
            folder.map(|path| Store::claim(path, self.manifest.clone(), &mut chain)).transpose()?;
        let mut values: Vec<_> =
            self.spsa.parameters.iter().map(|parameter| parameter.value).collect();
        let ledger = Mutex::new((chain, store));
        for first in (0..pairs).step_by(batch) {
            let batch = first..pairs.min(first + batch);
            let result = |pair: usize| locked(&ledger).0.results.get(pair).copied().flatten();
            let missing = batch.clone().filter(|&pair| result(pair).is_none());
            let play = |pair| {
                self.play_pair(&values, pair)?.map_or(Ok(()), |lead| self.note(&ledger, pair, lead))
            };
            missing
                .par_bridge()
                .try_for_each(|pair| play(pair).inspect_err(|_| self.halt.call()))?;
            if self.halt.is_called() {
                break;
            }
            batch.for_each(|pair| self.spsa.learn(&mut values, pair, result(pair).unwrap_or(0.0)));
        }
        let course = Course::of(&[locked(&ledger).0.clone()]);
        folder.map(|folder| course.write(folder)).transpose()?;
        Ok(course)
    }

    /// The first side's wins less its losses, unless the games are called off. The bots are started
    /// anew, since some read their options only once.
    fn play_pair(&self, values: &[f64], pair: usize) -> Result<Option<f64>, Error> {
        let (Event { game, schedule, .. }, halt) = (&self.event, &self.halt);
        let mut plan = self.event.plan.clone();
        for (bot, side) in plan.bots.iter_mut().zip(self.spsa.sides(values, pair)) {
            *bot = set(bot, &bot.name, &side);
        }
        let roster = match Roster::open(game, &plan, &self.switches, halt, &|_| {}) {
            _ if halt.is_called() => return Ok(None),
            roster => roster?,
        };
        let (referee, mut lead) = (Referee { game, plan: &plan, roster: &roster, halt }, 0.0);
        for index in [0, 1].map(|turn| 2 * self.spsa.number(pair) + turn) {
            let fixture = schedule.fixture(index);
            let opening = self.openings.numbered(game, fixture.opening)?;
            let Some(played) = referee.play(&fixture, opening)? else { return Ok(None) };
            if played.forfeit.is_some() && self.forfeits.fetch_add(1, Relaxed) < MOST_FORFEITS_TOLD
            {
                let lines = played.forfeit.iter().flat_map(|forfeit| &forfeit.lines);
                let lines: String = lines.flat_map(|line| ["\n  ", line]).collect();
                self.watcher.warn(&format!("game {}: {}{lines}", index + 1, played.remark()));
            }
            let shares = fixture.bots.iter().zip(&played.result.scores);
            lead += shares.map(|(&bot, share)| if bot == 0 { *share } else { -share }).sum::<f64>();
        }
        Ok(Some(lead))
    }

    fn note(
        &self,
        ledger: &Mutex<(Chain, Option<Store>)>,
        pair: usize,
        lead: f64,
    ) -> Result<(), Error> {
        let (chain, store) = &mut *locked(ledger);
        chain.results.resize(chain.results.len().max(pair + 1), None);
        // Thirds would not come back from the file as they were.
        chain.results[pair] = Some((lead * 1024.0).round() / 1024.0 + 0.0);
        let played = chain.results.iter().flatten().count() as u64;
        self.watcher.progress(2 * played, 2 * self.spsa.pairs as u64, "tuning");
        store.as_mut().map_or(Ok(()), |store| store.save(chain))
    }
}

/// The bot under another name, with these values in place of any that it has.
fn set(bot: &Bot, name: &str, parameters: &[Parameter]) -> Bot {
    let mut bot = bot.clone();
    (bot.name, bot.named_by_user) = (name.to_owned(), true);
    bot.options.retain(|(key, _)| parameters.iter().all(|it| !it.name.eq_ignore_ascii_case(key)));
    bot.options.extend(parameters.iter().map(|it| (it.name.clone(), it.value.to_string())));
    bot
}
