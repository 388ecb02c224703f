//! The list of Plywood's games. Commands, tests and benchmarks all loop over it.

mod by_alphabeta;
mod by_sampling;

use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_view::GameEntry;

/// Every game.
pub const GAMES: &[GameEntry] = &{
    let parts = [FIRST, by_alphabeta::GAMES, by_sampling::GAMES];
    let mut all = [FIRST[0]; FIRST.len() + by_alphabeta::GAMES.len() + by_sampling::GAMES.len()];
    let (mut part, mut filled) = (0, 0);
    while part < parts.len() {
        all.split_at_mut(filled).1.split_at_mut(parts[part].len()).0.copy_from_slice(parts[part]);
        filled += parts[part].len();
        part += 1;
    }
    all
};

const FIRST: &[GameEntry] = &[
    GameEntry::of::<plywood_chess::Chess>(),
    GameEntry::of::<plywood_cube::RubiksCube>(),
    GameEntry::of::<plywood_sinpin::Sinpin>(),
    GameEntry::of::<plywood_wolf::Wolf>(),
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
