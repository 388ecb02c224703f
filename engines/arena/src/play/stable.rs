//! Starts the bots, and keeps them between games.

use std::sync::{Mutex, MutexGuard, PoisonError};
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
use crate::outside::uci::Engine;
use crate::plan::{Bot, Kind, Plan};

/// For each bot, as many players as have been needed at once.
pub struct Stable {
    stalls: Vec<Stall>,
}

struct Stall {
    bot: Bot,
    timeout: Option<Duration>,
    idle: Mutex<Vec<Box<dyn Player>>>,
}

impl Stable {
    /// Starts each bot once, so that one that cannot play is found before the first game.
    pub fn open(
        game: &AnyGame,
        plan: &Plan,
        switches: &[&str],
        halt: &Halt<'_>,
        warn: &dyn Fn(&str),
    ) -> Result<Self, Error> {
        let open_stall = |bot: &Bot| {
            let place = format!("bot {}", quoted(&bot.name));
            let stall = Stall { bot: bot.clone(), timeout: plan.timeout, idle: Mutex::default() };
            match stall.audition(game, switches, halt, &|text| warn(&format!("{place}: {text}"))) {
                Ok(player) => stall.idle().push(player),
                Err(_) if halt.is_called() => return Err(Error::Failed("interrupted".to_owned())),
                Err(Error::Input(error)) => return Err(error.at(place).into()),
                Err(error) => return Err(error),
            }
            Ok(stall)
        };
        Ok(Self { stalls: plan.bots.iter().map(open_stall).collect::<Result<_, _>>()? })
    }

    /// An idle player of this bot, or else a new one.
    pub(super) fn take(&self, game: &AnyGame, bot: usize) -> Result<Box<dyn Player>, Error> {
        let stall = &self.stalls[bot];
        let idle = stall.idle().pop();
        idle.map_or_else(|| stall.start(game), Ok).map_err(|error| {
            Error::Failed(format!("bot {} cannot go on: {error}", quoted(&stall.bot.name)))
        })
    }

    pub(super) fn put_back(&self, bot: usize, player: Box<dyn Player>) {
        self.stalls[bot].idle().push(player);
    }
}

impl Stall {
    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Player>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn audition(
        &self,
        game: &AnyGame,
        switches: &[&str],
        halt: &Halt<'_>,
        warn: &dyn Fn(&str),
    ) -> Result<Box<dyn Player>, Error> {
        if let Some(protocol) = self.bot.kind.protocol()
            && !game.protocols().contains(&protocol)
        {
            let name = game.about().name;
            return Err(InputError::new(format!("{protocol} programs do not play {name}")).into());
        }
        let mut player = self.start(game)?;
        player.audition(game, switches, halt, warn)?;
        Ok(player)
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
