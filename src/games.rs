//! The list of games. Commands, tests and benchmarks all loop over it.

use plywood_core::text::quoted;
use plywood_core::{About, ErrorKind, InputError, RuleSwitch};
use plywood_view::GameEntry;

/// Lists each game whose feature is on, and exports its crate under its name.
///
/// An entry is a static of its own crate, so that its perft and searches are compiled there.
macro_rules! list_games {
    ($($feature:literal: $name:ident = $library:ident,)*) => {
        $(#[cfg(feature = $feature)] pub use $library as $name;)*

        /// Every game whose feature is on.
        pub const GAMES: &[&GameEntry] =
            &[$(#[cfg(feature = $feature)] &$library::ENTRY,)*];
    };
}

list_games! {
    "chess": chess = plywood_chess,
    "mills": mills = plywood_mills,
    "backgammon": backgammon = plywood_backgammon,
    "halma": halma = plywood_halma,
    "halatafl": halatafl = plywood_halatafl,
    "toroidal": toroidal = plywood_toroidal,
    "sinpin": sinpin = plywood_sinpin,
    "cube": cube = plywood_cube,
    "draughts": draughts = plywood_draughts,
    "wolf": wolf = plywood_wolf,
    "tafl": tafl = plywood_tafl,
    "go": go = plywood_go,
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
    GAMES.iter().copied().map(describe).collect()
}

/// The game with this name, title or other usual name.
pub fn find_game(name: &str) -> Result<&'static GameEntry, InputError> {
    GAMES.iter().copied().find(|entry| entry.is_named(name)).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|entry| entry.about().name).collect();
        let cause =
            format!("there is no game {}; the games are: {}", quoted(name), names.join(", "));
        InputError::of(ErrorKind::UnknownGame, cause)
    })
}
