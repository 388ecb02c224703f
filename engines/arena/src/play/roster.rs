//! Starts the bots, and keeps them between games.

use std::sync::Mutex;
use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{Error, InputError};
use plywood_view::AnyGame;

use super::Player;
use super::built_in::{RandomMover, Searcher, engine_options};
use super::gnubg_player::GnubgPlayer;
use super::gtp_player::GtpPlayer;
use super::uci_player::UciPlayer;
use crate::halt::Halt;
use crate::ingredients::Ingredients;
use crate::locked;
use crate::outside::uci::Engine;
use crate::plan::{Bot, Kind, Plan};

/// For each bot, as many players as have been needed at once.
pub struct Roster {
    pools: Vec<BotPool>,
}

struct BotPool {
    bot: Bot,
    ingredients: Ingredients,
    timeout: Option<Duration>,
    idle: Mutex<Vec<Box<dyn Player>>>,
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
            BotPool::open(game, bot, plan.timeout, |player| {
                player.check_ready(game, switches, halt, &warn)
            })
            .map_err(|error| match error {
                _ if halt.is_called() => Error::Failed("interrupted".to_owned()),
                Error::Input(error) => error.at(&place).into(),
                error => error,
            })
        };
        Ok(Self { pools: plan.bots.iter().map(open_pool).collect::<Result<_, _>>()? })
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
        let idle = locked(&pool.idle).pop();
        idle.map_or_else(start, Ok).map_err(|error| {
            Error::Failed(format!("bot {} cannot go on: {error}", quoted(&pool.bot.name)))
        })
    }

    pub(super) fn put_back(&self, bot: usize, player: Box<dyn Player>) {
        locked(&self.pools[bot].idle).push(player);
    }
}

impl BotPool {
    fn open(
        game: &AnyGame,
        bot: &Bot,
        timeout: Option<Duration>,
        check_ready: impl FnOnce(&mut dyn Player) -> Result<(), InputError>,
    ) -> Result<Self, Error> {
        if let Some(protocol) = bot.kind.protocol()
            && !game.speaks(protocol)
        {
            let name = game.about().name;
            return Err(InputError::new(format!("{protocol} programs do not play {name}")).into());
        }
        let ingredients = Ingredients::of(game, bot)?;
        let mut pool = Self { bot: bot.clone(), ingredients, timeout, idle: Mutex::default() };
        let mut player = pool.start(game)?;
        check_ready(&mut *player)?;
        pool.ingredients = pool.ingredients.unchanged_in(&Ingredients::of(game, bot)?);
        locked(&pool.idle).push(player);
        Ok(pool)
    }

    fn start(&self, game: &AnyGame) -> Result<Box<dyn Player>, Error> {
        let searcher = |engine| Searcher { engine, allowance: self.bot.allowance.clone() };
        Ok(match self.bot.kind {
            Kind::Engine => Box::new(searcher(game.engine(&engine_options(&self.bot))?)),
            Kind::Mcts => Box::new(searcher(game.mcts(&engine_options(&self.bot))?)),
            Kind::Random => Box::new(RandomMover::default()),
            Kind::Uci => {
                Box::new(UciPlayer::new(Engine::spawn(&self.bot.command)?, &self.bot, self.timeout))
            }
            Kind::Gtp => Box::new(GtpPlayer::start(&self.bot, self.timeout)?),
            Kind::Gnubg => Box::new(GnubgPlayer::start(&self.bot, self.timeout)?),
        })
    }
}
