//! `plywood scramble`

use plywood_core::InputError;
use plywood_core::random::generator;
use rayon::prelude::*;
use serde_json::json;

use crate::args::{Common, GameArgs};
use crate::{Exit, interrupt, output};

/// Scrambles are made in parallel, this many at a time.
const CHUNK: u64 = 256;

/// Give scrambles that lead to uniformly random states
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood scramble cube --count 5 --seed 1")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Give the states alone, without moves that lead to them
    #[arg(long)]
    states: bool,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        let name = game.about().name;
        let puzzle = game.puzzle().ok_or_else(|| {
            InputError::new(format!("{name} is no puzzle; `plywood show {name}` gives its start"))
        })?;
        common.start_pool()?;
        let signals = interrupt::catch();
        let seed = common.seed_or_random()?;
        let make = |index| {
            let state = puzzle.random_state(&mut generator(seed, index));
            let scramble = (!self.states).then(|| puzzle.scramble_to(&state, signals)).transpose();
            scramble.map(|scramble| (state, scramble))
        };
        for first in (0..self.count).step_by(CHUNK as usize).take_while(|_| !output::is_closed()) {
            anyhow::ensure!(!signals.is_stopped(), "interrupted after {first} scrambles");
            let indices = first..self.count.min(first.saturating_add(CHUNK));
            for (state, scramble) in
                indices.into_par_iter().map(make).collect::<Result<Vec<_>, _>>()?
            {
                match (common.json, scramble) {
                    (true, Some(moves)) => {
                        output::json(&json!({ "facelets": state, "scramble": moves }))
                    }
                    (true, None) => output::json(&json!({ "facelets": state })),
                    (false, scramble) => output::line(scramble.unwrap_or(state)),
                }?;
            }
        }
        Ok(Exit::Done)
    }
}
