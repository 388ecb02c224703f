//! Starts the bots, and keeps them between games.

use std::sync::Mutex;
use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{Endgames, Error, InputError};
use plywood_view::{AnyGame, AnyState};

use super::Player;
use super::built_in::{RandomMover, Searcher, engine_options};
use super::engine_player::EnginePlayer;
use super::gnubg_player::GnubgPlayer;
use super::gtp_player::GtpPlayer;
use crate::affinity::Cpus;
use crate::halt::Halt;
use crate::ingredients::Ingredients;
use crate::locked;
use crate::outside::Log;
use crate::outside::engine::{Dialect, Engine};
use crate::plan::{Bot, Kind, Plan};

/// For each bot, as many players as have been needed at once.
pub struct Roster {
    pools: Vec<BotPool>,
    /// The tables that the referee adjudicates by.
    pub(super) endgames: Option<Endgames<AnyState>>,
}

/// A player, after the CPUs of the thread that started it, to which a program stays bound.
type Idle = (Option<Cpus>, Box<dyn Player>);

struct BotPool {
    bot: Bot,
    ingredients: Ingredients,
    timeout: Option<Duration>,
    log: Option<Log>,
    idle: Mutex<Vec<Idle>>,
    /// Those of the thread that started the first.
    first_cpus: Option<Cpus>,
}

impl Roster {
    /// Starts each bot once, so that one that cannot play is found before the first game.
    pub fn open(
        game: &AnyGame,
        plan: &Plan,
        switches: &[&str],
        halt: &Halt<'_>,
        warn: &dyn Fn(&str),
    ) -> Result<Self, Error> {
        let open_pool = |bot: &Bot| {
            let place = format!("bot {}", quoted(&bot.name));
            let warn = |text: &str| warn(&format!("{place}: {text}"));
            BotPool::open(game, bot, plan, |player| player.check_ready(game, switches, halt, &warn))
                .map_err(|error| match error {
                    _ if halt.is_called() => Error::Failed("interrupted".to_owned()),
                    Error::Input(error) => error.at(&place).into(),
                    error => error,
                })
        };
        let most_pieces = plan.adjudication.syzygy_pieces.unwrap_or(u32::MAX);
        let endgames =
            plan.adjudication.syzygy.as_ref().map(|path| game.endgames(path, most_pieces));
        let endgames = endgames.transpose()?;
        Ok(Self { pools: plan.bots.iter().map(open_pool).collect::<Result<_, _>>()?, endgames })
    }

    /// What each bot is made of.
    pub fn ingredients(&self) -> impl Iterator<Item = &Ingredients> {
        self.pools.iter().map(|pool| &pool.ingredients)
    }

    /// An idle player of this bot, or else a new one.
    pub(super) fn take(&self, game: &AnyGame, bot: usize) -> Result<Box<dyn Player>, Error> {
        let pool = &self.pools[bot];
        let start = || {
            pool.ingredients.confirm(game, &pool.bot)?;
            pool.start(game)
        };
        pool.take_idle().map_or_else(start, Ok).map_err(|error| {
            Error::Failed(format!("bot {} cannot go on: {error}", quoted(&pool.bot.name)))
        })
    }

    pub(super) fn put_back(&self, bot: usize, player: Box<dyn Player>) {
        let pool = &self.pools[bot];
        if !pool.bot.restarts {
            locked(&pool.idle).push((Cpus::of_this_thread(), player));
        }
    }
}

impl BotPool {
    fn open(
        game: &AnyGame,
        bot: &Bot,
        plan: &Plan,
        check_ready: impl FnOnce(&mut dyn Player) -> Result<(), InputError>,
    ) -> Result<Self, Error> {
        let (timeout, log, first_cpus) = (plan.timeout, plan.log.clone(), Cpus::of_this_thread());
        check_protocol(game, bot)?;
        let (ingredients, idle) = (Ingredients::of(game, bot)?, Mutex::default());
        let mut pool = Self { bot: bot.clone(), ingredients, timeout, log, idle, first_cpus };
        let mut player = pool.start(game)?;
        check_ready(&mut *player)?;
        pool.ingredients = pool.ingredients.unchanged_in(&Ingredients::of(game, bot)?);
        locked(&pool.idle).push((pool.first_cpus.clone(), player));
        Ok(pool)
    }

    fn start(&self, game: &AnyGame) -> Result<Box<dyn Player>, Error> {
        start_player(game, &self.bot, self.log.as_ref(), self.timeout)
    }

    fn take_idle(&self) -> Option<Box<dyn Player>> {
        let (cpus, mut idle) = (Cpus::of_this_thread(), locked(&self.idle));
        let found = idle.iter().rposition(|(bound_to, _)| *bound_to == cpus);
        if found.is_none() {
            // The threads are bound to CPUs, so none will ever take the first.
            idle.retain(|(bound_to, _)| *bound_to != self.first_cpus);
        }
        found.map(|at| idle.remove(at).1)
    }
}

/// Refuses an outside program whose protocol is not for this game.
pub fn check_protocol(game: &AnyGame, bot: &Bot) -> Result<(), InputError> {
    match bot.kind.protocol().filter(|&name| bot.kind != Kind::Ugi && !game.speaks(name)) {
        Some(name) => Err(InputError::new(format!(
            "{name} programs do not play {}; those of ugi play every game",
            game.about().name
        ))),
        None => Ok(()),
    }
}

pub(super) fn start_player(
    game: &AnyGame,
    bot: &Bot,
    log: Option<&Log>,
    timeout: Option<Duration>,
) -> Result<Box<dyn Player>, Error> {
    let searcher = |engine| Searcher { engine, allowance: bot.allowance.clone() };
    let outside = |dialect| {
        let engine = Engine::spawn(&bot.launch(log), dialect)?;
        Ok::<_, InputError>(EnginePlayer::new(engine, game, bot, timeout))
    };
    Ok(match bot.kind {
        Kind::Function => Box::new(bot.function.clone().expect("that kind is made with one")),
        Kind::Engine => Box::new(searcher(game.engine(&engine_options(bot))?)),
        Kind::Mcts => Box::new(searcher(game.mcts(&engine_options(bot))?)),
        Kind::Random => Box::new(RandomMover::default()),
        Kind::Uci => Box::new(outside(Dialect::Uci)?),
        Kind::Ugi => Box::new(outside(Dialect::Ugi)?),
        Kind::Hub => Box::new(outside(Dialect::Hub)?),
        Kind::Gtp => Box::new(GtpPlayer::start(bot, log, timeout)?),
        Kind::Gnubg => Box::new(GnubgPlayer::start(bot, log, timeout)?),
    })
}
