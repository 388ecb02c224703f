//! The list of games. Commands, tests and benchmarks all loop over it.

use plywood_core::text::quoted;
use plywood_core::{About, ErrorKind, InputError, RuleSwitch};
use plywood_view::GameEntry;

/// Lists each game whose feature is on, and exports its crate under its name.
macro_rules! list_games {
    ($($feature:literal: $name:ident = $library:ident::$game:ident,)*) => {
        $(#[cfg(feature = $feature)] pub use $library as $name;)*

        /// Every game whose feature is on.
        pub const GAMES: &[GameEntry] =
            &[$(#[cfg(feature = $feature)] GameEntry::of::<$library::$game>(),)*];
    };
}

list_games! {
    "chess": chess = plywood_chess::Chess,
    "mills": mills = plywood_mills::Mills,
    "backgammon": backgammon = plywood_backgammon::Backgammon,
    "halma": halma = plywood_halma::Halma,
    "halatafl": halatafl = plywood_halatafl::Halatafl,
    "toroidal": toroidal = plywood_toroidal::Toroidal,
    "sinpin": sinpin = plywood_sinpin::Sinpin,
    "cube": cube = plywood_cube::RubiksCube,
    "draughts": draughts = plywood_draughts::Draughts,
    "wolf": wolf = plywood_wolf::Wolf,
    "tafl": tafl = plywood_tafl::Tafl,
    "go": go = plywood_go::Go,
}

/// A game's names, variants and rule switches.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name by which it is asked for.
    pub game: &'static str,
    /// The name in a sentence.
    pub title: &'static str,
    /// The named rule sets, the default first.
    pub variants: &'static [&'static str],
    /// The single switches.
    pub rules: &'static [RuleSwitch],
}

/// What there is to know of each of [`GAMES`].
pub fn games() -> Vec<GameInfo> {
    let describe = |entry: &GameEntry| {
        let &About { name, title, variants, rules } = entry.about();
        GameInfo { game: name, title, variants, rules }
    };
    GAMES.iter().map(describe).collect()
}

/// The game with this name or title.
pub fn find_game(name: &str) -> Result<&'static GameEntry, InputError> {
    let is_named =
        |about: &About| [about.name, about.title].iter().any(|own| own.eq_ignore_ascii_case(name));
    GAMES.iter().find(|entry| is_named(entry.about())).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|entry| entry.about().name).collect();
        let cause =
            format!("there is no game {}; the games are: {}", quoted(name), names.join(", "));
        InputError::of(ErrorKind::UnknownGame, cause)
    })
}
