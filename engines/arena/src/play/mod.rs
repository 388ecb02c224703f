//! Playing one game: the players, their clocks, and the referee between them.

mod adjudicator;
mod analyst;
mod built_in;
mod clock;
mod engine_player;
mod engine_setup;
mod gnubg_player;
mod gtp_player;
mod referee;
mod roster;
mod verdict;
mod wire;

use std::time::Duration;

use plywood_core::{Clock, InputError, Line, Request, Score, Seat};
use plywood_view::{AnyGame, AnyState};

use crate::halt::Halt;
use crate::outside::{Fault, Process};

pub use adjudicator::Ruling;
pub use analyst::{Analyst, Commission};
pub(crate) use engine_setup::options_of;
pub use referee::Referee;
pub use roster::{Roster, check_protocol};
pub use verdict::{End, Offence};
pub(crate) use wire::Wire;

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

    /// Waits until it has done so. The players of a game get ready at the same time.
    fn await_beginning(&mut self, _halt: &Halt<'_>) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault>;

    /// Begins to think on its rivals' time, after its own move.
    fn ponder(&mut self, _situation: &Situation<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Stops doing so.
    fn rest(&mut self, _halt: &Halt<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Its program, if it is an outside one.
    fn process(&self) -> Option<&Process> {
        None
    }

    /// The pieces that it takes for dead at the end of a game, sorted, if it has a view.
    fn dead_pieces(&mut self, situation: &Situation<'_>) -> Result<Option<Vec<String>>, Fault> {
        Ok(situation.game.dead_pieces(situation.state))
    }
}

/// All that a player is told when it is to move.
struct Situation<'a> {
    game: &'a AnyGame,
    state: &'a AnyState,
    moves: &'a [String],
    seat: Seat,
    /// The clock of each seat that has one.
    clocks: Vec<Option<Clock>>,
    /// The time after which the mover has lost, if it plays against time.
    deadline: Option<Duration>,
    halt: &'a Halt<'a>,
    /// What is wanted in place of a move under the bot's own limits.
    analysis: Option<&'a Request<'a, String>>,
}

/// A move, which need not be legal, and what the player thought of it.
#[derive(Default)]
struct Choice {
    mv: String,
    resigns: bool,
    /// Whether its protocol reads no legal move in it, whatever the game's notation would.
    is_illegal: bool,
    /// Boxed, since most of a random game's time would go into moving it about.
    search: Option<Box<Thoughts>>,
}

/// What a player has thought of its move.
#[derive(Default)]
struct Thoughts {
    score: Option<Score>,
    depth: Option<u32>,
    selective_depth: Option<u32>,
    nodes: Option<u64>,
    speed: Option<u64>,
    /// The line that it expects, as far as that is legal.
    pv: Vec<String>,
    /// The next best lines, in an analysis.
    others: Vec<Line<String>>,
    /// The time up to its answer, if more was spent on checking that.
    taken: Option<Duration>,
    /// A fault that costs no game, as it would follow the player's name in a sentence.
    flaw: Option<String>,
}
