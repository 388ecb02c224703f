//! Playing one game: the players, their clocks, and the referee between them.

mod adjudicator;
mod built_in;
mod clock;
mod referee;
mod stable;
mod uci_player;
mod verdict;

use std::time::Duration;

use plywood_core::{Clock, Score, Seat};
use plywood_view::AnyState;

use crate::halt::Halt;
use crate::outside::Fault;

pub use referee::Referee;
pub use stable::Stable;

/// A running bot, of any kind. After a fault it is not used again.
trait Player: Send {
    /// Forgets all earlier games. `switches` are the options that this game needs on.
    fn begin(
        &mut self,
        seed: u64,
        switches: &'static [&'static str],
        halt: &Halt<'_>,
    ) -> Result<(), Fault>;

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault>;
}

/// All that a player is told when it is to move.
struct Situation<'a> {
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
    score: Option<Score>,
    depth: Option<u32>,
}
