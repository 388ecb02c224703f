//! The list of Plywood's games. Commands, tests and benchmarks all loop over it.

use plywood_core::text::quoted;
use plywood_core::{About, InputError};
use plywood_view::GameEntry;

/// Every game whose feature is on.
pub const GAMES: &[GameEntry] = &[
    #[cfg(feature = "chess")]
    GameEntry::of::<plywood_chess::Chess>(),
    #[cfg(feature = "mills")]
    GameEntry::of::<plywood_mills::Mills>(),
    #[cfg(feature = "backgammon")]
    GameEntry::of::<plywood_backgammon::Backgammon>(),
    #[cfg(feature = "halma")]
    GameEntry::of::<plywood_halma::Halma>(),
    #[cfg(feature = "halatafl")]
    GameEntry::of::<plywood_halatafl::Halatafl>(),
    #[cfg(feature = "toroidal")]
    GameEntry::of::<plywood_toroidal::Toroidal>(),
    #[cfg(feature = "sinpin")]
    GameEntry::of::<plywood_sinpin::Sinpin>(),
    #[cfg(feature = "cube")]
    GameEntry::of::<plywood_cube::RubiksCube>(),
    #[cfg(feature = "draughts")]
    GameEntry::of::<plywood_draughts::Draughts>(),
    #[cfg(feature = "wolf")]
    GameEntry::of::<plywood_wolf::Wolf>(),
    #[cfg(feature = "tafl")]
    GameEntry::of::<plywood_tafl::Tafl>(),
    #[cfg(feature = "go")]
    GameEntry::of::<plywood_go::Go>(),
];

/// The game with this name or title.
pub fn find_game(name: &str) -> Result<&'static GameEntry, InputError> {
    let is_named =
        |about: &About| [about.name, about.title].iter().any(|own| own.eq_ignore_ascii_case(name));
    GAMES.iter().find(|entry| is_named(entry.about())).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|entry| entry.about().name).collect();
        InputError::new(format!(
            "there is no game {}; the games are: {}",
            quoted(name),
            names.join(", ")
        ))
    })
}
