//! The flags that choose an engine, and those that go to it by name.

use std::path::PathBuf;

use plywood::{Board, SearchSettings};
use plywood_arena::outside::Log;
use plywood_arena::plan::Bot;
use plywood_arena::{Analyst, Commission};
use plywood_core::{EngineOptions, Error, InputError};
use plywood_view::AnyEngine;

use crate::cli::args::Common;
use crate::cli::interrupt;
use crate::cli::rules::key_and_value;

#[derive(clap::Args)]
pub struct OptionArgs {
    /// An option of the engine, such as EvalFile=PATH; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    /// A folder of Syzygy endgame tables, or several with : between them
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<String>,
    /// A Polyglot opening book to play from; `plywood book` makes one
    #[arg(long = "book", value_name = "PATH")]
    own_book: Option<String>,
}

impl OptionArgs {
    fn named(&self) -> Vec<(String, String)> {
        let tables = self.syzygy.iter().map(|path| ("SyzygyPath".to_owned(), path.clone()));
        let book = self.own_book.iter().map(|path| ("BookFile".to_owned(), path.clone()));
        self.options.iter().cloned().chain(tables).chain(book).collect()
    }

    /// Settings with these options and the seed, and nothing else.
    pub fn settings(&self, common: &Common) -> SearchSettings {
        let mut settings = SearchSettings { seed: common.seed.unwrap_or(0), ..Default::default() };
        self.named().iter().for_each(|(name, value)| settings.set_option(name, value));
        settings
    }

    /// The same for an engine behind a protocol, which has one thread unless it is told more.
    pub fn engine_options(&self, common: &Common) -> EngineOptions {
        let mut options = EngineOptions::default();
        (options.threads, options.seed) = (common.threads_or(1), common.seed.unwrap_or(0));
        options.named = self.named();
        options
    }
}

#[derive(clap::Args)]
pub struct LogArgs {
    /// Add every line to and from each outside engine to this file, with its time
    #[arg(long, value_name = "PATH")]
    log: Option<PathBuf>,
}

impl LogArgs {
    pub fn open(&self, common: &Common) -> Result<Option<Log>, Error> {
        self.log.as_ref().map(|path| Log::open(path, common.force)).transpose()
    }
}

/// The engine of an analysis or a review.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// Another engine than the game's own, written as a tournament's bot: uci:cmd=stockfish
    #[arg(long = "engine", value_name = "BOT")]
    bot: Option<Bot>,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    log: LogArgs,
}

impl EngineArgs {
    /// Settings with the options and the seed. The bot's own limits replace those that `limit` sets.
    pub fn settings(
        &self,
        common: &Common,
        limit: impl FnOnce(&mut SearchSettings),
    ) -> Result<SearchSettings, InputError> {
        let mut settings = self.options.settings(common);
        limit(&mut settings);
        if let Some(own) = self.bot.as_ref().map(Bot::limits) {
            if own.clock.is_some() {
                return Err(InputError::new("--engine takes time, depth or nodes, but no tc"));
            }
            settings.depth = own.depth.or(settings.depth);
            (settings.nodes, settings.time) =
                (own.nodes.or(settings.nodes), own.time.or(settings.time));
        }
        Ok(settings)
    }

    /// What starts the bot, if one was given. `settings` hold only what the user has asked for.
    pub fn starter(
        &self,
        board: &Board,
        settings: &SearchSettings,
        needs_scores: bool,
        common: &Common,
    ) -> Result<Option<impl Fn() -> Result<AnyEngine, Error> + use<>>, Error> {
        let Some(bot) = self.bot.clone() else {
            let idle = || InputError::new("--log is for the lines of an --engine").into();
            return if self.log.log.is_some() { Err(idle()) } else { Ok(None) };
        };
        let SearchSettings { depth, time, threads, hash: hash_mib, seed, .. } = *settings;
        let (options, log, game) =
            (self.options.named(), self.log.open(common)?, board.shared_game());
        let commission =
            Commission { depth, time, threads, hash_mib, seed, options, log, needs_scores };
        Ok(Some(move || Analyst::start(game.clone(), &bot, &commission, interrupt::catch())))
    }
}
