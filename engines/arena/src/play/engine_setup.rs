//! The options that an outside engine gets, and whether it can take them.

use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_view::AnyGame;

use crate::outside::engine::{Dialect, Engine};
use crate::outside::paths::{locate, takes_path};
use crate::plan::Bot;

/// The bot's options, after those that make a match fair: engines' own defaults differ.
pub fn options_of(bot: &Bot, engine: &Engine, game: &AnyGame) -> Vec<(String, String)> {
    let (has, is_hub) = (|name| engine.has_option(name), engine.dialect == Dialect::Hub);
    let book = if is_hub { "book" } else { "OwnBook" };
    // Every Hub engine ponders, and plays the normal variant, without an option for that.
    let variant = game.protocol_setup(&game.start()).pop().filter(|_| is_hub);
    let usual = [
        ("variant", variant.filter(|name| has("variant") || name != "normal")),
        ("Threads", (bot.threads() > 1 || has("Threads")).then(|| bot.threads().to_string())),
        ("Hash", bot.hash_mib.map(|mib| mib.to_string())),
        (book, has(book).then(|| "false".to_owned())),
        ("Ponder", (has("Ponder") || bot.ponders && !is_hub).then(|| bot.ponders.to_string())),
    ];
    let usual = usual.into_iter().filter(|&(name, _)| bot.option(name).is_none());
    let usual = usual.filter_map(|(name, value)| Some((name.to_owned(), value?)));
    usual.chain(bot.options.iter().cloned()).collect()
}

/// Whether its options name files. Engines pass over one that is missing, and play without it.
pub fn check_files(bot: &Bot, engine: &Engine) -> Result<bool, InputError> {
    let program = bot.program()?;
    let mut names_files = false;
    for (name, value) in &bot.options {
        if takes_path(name) && engine.is_own_text(name, value) {
            names_files = true;
            locate(value, Some(&program)).map_err(|missing| {
                let (name, missing) = (quoted(name), missing.display());
                InputError::new(format!("its option {name} names {missing}, which is not there"))
            })?;
        }
    }
    Ok(names_files)
}
