//! The games, their seats and their switches, as the page offers them.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use plywood_core::{Error, RuleSwitch, Seat, Setup};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use serde::Serialize;

use super::guide;
use super::query::Query;
use super::solutions::Menu;
use crate::games::GAMES;
use crate::warned::Warned;
use crate::words::capitalised;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    games: Vec<Cover>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cover {
    game: &'static str,
    title: String,
    aim: String,
    svg: String,
}

pub fn catalog() -> Result<Warned<Catalog>, Error> {
    let mut games = Vec::new();
    for entry in GAMES {
        let (game, about) = (entry.open(&Setup::default())?, entry.about());
        let svg = Drawing::new(&game.start().picture(), false).element(&[], "");
        games.push(Cover {
            game: about.name,
            title: capitalised(about.title),
            aim: guide::aim(&game),
            svg,
        });
    }
    Ok(Warned { value: Catalog { games }, warnings: Vec::new() })
}

/// A game under one set of rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct About {
    title: String,
    aim: String,
    seats: Vec<SeatView>,
    variants: &'static [&'static str],
    switches: Vec<Switch>,
    is_puzzle: bool,
    menu: Option<Menu>,
    can_flip: bool,
    has_threats: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatView {
    name: String,
    /// Partners share a side.
    side: usize,
    /// Whether its pieces begin at the top of the picture.
    on_top: bool,
    icon: Option<String>,
    colour: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Switch {
    name: &'static str,
    help: &'static str,
    usual: &'static str,
    /// All its values, unless it is a number or a text.
    choices: Vec<&'static str>,
    is_number: bool,
}

pub fn describe(query: &Query) -> Result<Warned<About>, Error> {
    let board = query.subject.usual_start()?;
    let (game, about) = (board.game(), board.game().about());
    Ok(board.warned(About {
        title: capitalised(about.title),
        aim: guide::aim(game),
        seats: (0..)
            .map(Seat)
            .zip(game.seats())
            .map(|(seat, name)| seat_view(game, seat, name))
            .collect(),
        variants: about.variants,
        switches: about.rules.iter().map(|rule| switch(game, rule)).collect(),
        is_puzzle: game.puzzle().is_some(),
        menu: game.puzzle().map(Menu::of),
        can_flip: !board.state().picture().is_upright,
        has_threats: game.arranger().is_some_and(|arranger| arranger.has_threats()),
    }))
}

fn seat_view(game: &AnyGame, seat: Seat, name: &str) -> SeatView {
    let piece = game.primer().pieces.iter().find(|kind| kind.seat == seat).map(|kind| kind.piece);
    SeatView {
        name: capitalised(name),
        side: game.side(seat),
        on_top: sits_on_top(game, seat),
        icon: piece.map(Drawing::icon),
        colour: piece.map(|piece| piece.colour.to_string()),
    }
}

/// [`AnyGame::sits_on_top`] plays an opening, so it is remembered.
pub fn sits_on_top(game: &AnyGame, seat: Seat) -> bool {
    type Key = (&'static str, Vec<&'static str>, u8);
    static ON_TOP: Mutex<BTreeMap<Key, bool>> = Mutex::new(BTreeMap::new());
    let mut known = ON_TOP.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (game.about().name, game.seats().to_vec(), seat.0);
    *known.entry(key).or_insert_with(|| game.sits_on_top(seat))
}

fn switch(game: &AnyGame, &RuleSwitch { name, default, help }: &RuleSwitch) -> Switch {
    let choices = match (game.primer().choices.iter().find(|(rule, _)| *rule == name), default) {
        (Some((_, values)), _) => values.to_vec(),
        (None, "true") => vec!["true", "false"],
        (None, "false") => vec!["false", "true"],
        (None, _) => Vec::new(),
    };
    let usual = choices.first().copied().unwrap_or(default);
    Switch { name, help, usual, choices, is_number: default.parse::<f64>().is_ok() }
}
