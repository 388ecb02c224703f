//! Playing one game: the players, their clocks, and the referee between them.

mod adjudicator;
mod built_in;
mod clock;
mod gnubg_player;
mod gtp_player;
mod referee;
mod roster;
mod uci_player;
mod verdict;

use std::time::Duration;

use plywood_core::{Clock, InputError, Score, Seat};
use plywood_view::{AnyGame, AnyState};

use crate::halt::Halt;
use crate::outside::Fault;

pub use adjudicator::Ruling;
pub use referee::Referee;
pub use roster::Roster;
pub use verdict::{End, Offence};

/// A running bot, of any kind. After a fault it is not used again.
trait Player: Send {
    /// Gets ready for the first time, when a fault is not a forfeit but an error. `switches` are the
    /// options that some game will need.
    fn check_ready(
        &mut self,
        _game: &AnyGame,
        _switches: &[&str],
        _halt: &Halt<'_>,
        _warn: &dyn Fn(&str),
    ) -> Result<(), InputError> {
        Ok(())
    }

    /// Forgets all earlier games, for one from `start`.
    fn begin(
        &mut self,
        seed: u64,
        game: &AnyGame,
        start: &AnyState,
        halt: &Halt<'_>,
    ) -> Result<(), Fault>;

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault>;

    /// The pieces that it takes for dead at the end of a game, sorted, if it has a view.
    fn dead_pieces(&mut self, situation: &Situation<'_>) -> Result<Option<Vec<String>>, Fault> {
        Ok(situation.game.dead_pieces(situation.state))
    }
}

/// All that a player is told when it is to move.
struct Situation<'a> {
    game: &'a AnyGame,
    state: &'a AnyState,
    start: &'a str,
    moves: &'a [String],
    seat: Seat,
    /// The clock of each seat that has one.
    clocks: Vec<Option<Clock>>,
    /// The time after which the mover has lost, if it plays against time.
    deadline: Option<Duration>,
    halt: &'a Halt<'a>,
}

/// A move, which need not be legal, and what the player thought of it.
#[derive(Default)]
struct Choice {
    mv: String,
    resigns: bool,
    score: Option<Score>,
    depth: Option<u32>,
}
