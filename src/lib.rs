//! The list of Plywood's games. Commands, tests and benchmarks all loop over it.

use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_view::GameEntry;

/// Every game.
pub const GAMES: &[GameEntry] = &[
    GameEntry::of::<plywood_chess::Chess>(),
    GameEntry::of::<plywood_mills::Mills>(),
    GameEntry::of::<plywood_backgammon::Backgammon>(),
    GameEntry::of::<plywood_halma::Halma>(),
    GameEntry::of::<plywood_halatafl::Halatafl>(),
    GameEntry::of::<plywood_toroidal::Toroidal>(),
    GameEntry::of::<plywood_sinpin::Sinpin>(),
    GameEntry::of::<plywood_cube::RubiksCube>(),
    GameEntry::of::<plywood_draughts::Draughts>(),
    GameEntry::of::<plywood_wolf::Wolf>(),
    GameEntry::of::<plywood_tafl::Tafl>(),
    GameEntry::of::<plywood_go::Go>(),
];

/// The game with this name on the command line.
pub fn find_game(name: &str) -> Result<&'static GameEntry, InputError> {
    GAMES.iter().find(|entry| entry.about().name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|entry| entry.about().name).collect();
        InputError::new(format!(
            "there is no game {}; the games are: {}",
            quoted(name),
            names.join(", ")
        ))
    })
}
