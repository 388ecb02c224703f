//! A random place to begin.

use plywood_core::Error;
use plywood_core::random::generator;
use serde::{Deserialize, Serialize};

use super::settings::{setters, text_setters};
use super::solve_puzzle::puzzle_of;
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

/// Asks for a uniformly random state of a puzzle, or for one of the starts of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scramble {
    /// The seed. The same one always gives the same answer.
    pub seed: u64,
    /// Which of the seed's scrambles, from 0.
    pub index: u64,
    /// Whether to spare the search for moves that lead there.
    pub state_only: bool,
    /// For a puzzle, the kind of state to practise on, such as `pll` or `cross-5`.
    pub case: Option<String>,
}

/// The answer to [`Scramble`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scrambled {
    /// The position, in the game's notation.
    pub position: String,
    /// For a puzzle, moves that lead there from the solved state.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub scramble: Option<String>,
}

impl Scramble {
    setters!(seed: u64, index: u64, state_only: bool);
    text_setters!(case);
}

impl Question for Scramble {
    type Answer = Scrambled;
    type Progress = ();

    fn answer(&self, board: &Board, watch: Watch<'_, ()>) -> Result<Warned<Scrambled>, Error> {
        let (game, mut rng) = (board.game(), generator(self.seed, self.index));
        let position = match (game.puzzle(), &self.case) {
            (_, Some(case)) => puzzle_of(game)?.random_case(case, &mut rng)?,
            (Some(puzzle), None) => puzzle.random_state(&mut rng),
            (None, None) => game.random_start(&mut rng).position(),
        };
        let puzzle = game.puzzle().filter(|_| !self.state_only);
        let scramble = puzzle.map(|puzzle| puzzle.scramble_to(&position, watch.signals));
        Ok(board.warned(Scrambled { scramble: scramble.transpose()?, position }))
    }
}
