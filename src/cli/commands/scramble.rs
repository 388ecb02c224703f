//! `plywood scramble`

use plywood::{InputError, Scramble, Scrambled, Watch};
use rayon::prelude::*;

use crate::cli::args::{Common, GameArgs};
use crate::cli::exit::Exit;
use crate::cli::{interrupt, output};

/// Scrambles are made in parallel, this many at a time.
const CHUNK: u64 = 256;

/// Give scrambles that lead to uniformly random states
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  plywood scramble cube --count 5 --seed 1\n  plywood scramble cube --case pll"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Give the states alone, without moves that lead to them
    #[arg(long)]
    states: bool,
    /// Only states of this kind, such as pll, oll-27 or cross-5
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

#[derive(serde::Serialize)]
struct Printed {
    facelets: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    scramble: Option<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let start = self.game.start()?;
        let name = start.game().about().name;
        start.game().puzzle().ok_or_else(|| {
            InputError::new(format!("{name} is no puzzle; `plywood show {name}` gives its start"))
        })?;
        common.start_pool()?;
        let signals = interrupt::catch();
        let mut question = Scramble::new().seed(common.seed_or_random()?).state_only(self.states);
        question.case = self.case;
        let make = |index| start.ask_with(&question.clone().index(index), Watch::new(signals));
        for first in (0..self.count).step_by(CHUNK as usize).take_while(|_| !output::is_closed()) {
            anyhow::ensure!(!signals.is_stopped(), "interrupted after {first} scrambles");
            let indices = first..self.count.min(first.saturating_add(CHUNK));
            for made in indices.into_par_iter().map(make).collect::<Result<Vec<_>, _>>()? {
                let Scrambled { position: facelets, scramble, .. } = made.value;
                if common.json {
                    output::json(&Printed { facelets, scramble })?;
                } else {
                    output::line(scramble.unwrap_or(facelets))?;
                }
            }
        }
        Ok(Exit::Done)
    }
}
