//! `plywood train`

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::value_parser;
use plywood_arena::book_positions;
use plywood_core::training::Progress;
use plywood_core::{InputError, Setup};
use plywood_view::AnyGame;

use crate::cli::args::{Common, GameArgs};
use crate::cli::exit::Exit;
use crate::cli::shards::Marker;
use crate::cli::{interrupt, output};

/// Make an engine's weights from self-play; the same command again resumes
#[derive(clap::Args)]
#[command(
    after_help = "Each game has its own defaults, and writes those that it used into plan.txt.\n\nExamples:\n  plywood train chess --out runs/net\n  plywood train mills --variant lasker --out runs/lasker"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The folder for positions and weights
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Rounds of playing and fitting
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    rounds: Option<u32>,
    /// Positions in the last round
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 36))]
    positions: Option<u64>,
    /// Passes over the positions in each round
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: Option<u32>,
    /// Nodes for each move of the games
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Label the positions with this network of another program, not by our own search
    #[arg(long, value_name = "PATH")]
    teacher: Option<PathBuf>,
    /// Start from these weights [default: from nothing]
    #[arg(long, value_name = "PATH")]
    start: Option<PathBuf>,
    /// In chess, start the games from this book of positions or of games
    #[arg(long, value_name = "PATH")]
    openings: Option<PathBuf>,
    /// The plies to take from each game of the book [default: all]
    #[arg(long, value_name = "N", requires = "openings")]
    opening_plies: Option<usize>,
}

#[derive(serde::Serialize)]
struct Epoch {
    round: u32,
    epoch: u32,
    loss: f64,
    held_out_loss: f64,
}

#[derive(serde::Serialize)]
struct Trained {
    weights: String,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        let trainer = game.trainer().ok_or_else(|| {
            InputError::new(format!("{} has no weights to train", game.about().name))
        })?;
        let mut plan = trainer.usual_plan(self.out);
        plan.game = describe(&game, self.game.setup());
        plan.rounds = self.rounds.unwrap_or(plan.rounds);
        plan.positions = self.positions.unwrap_or(plan.positions);
        plan.epochs = self.epochs.unwrap_or(plan.epochs);
        plan.nodes = self.nodes.unwrap_or(plan.nodes);
        (plan.teacher, plan.start, plan.seed) =
            (self.teacher, self.start, common.seed.unwrap_or(0));
        if let Some(path) = &self.openings {
            let warn = |repair: &str| output::warning(repair);
            plan.openings = book_positions(&game, path, self.opening_plies, &warn)?;
        }
        common.start_pool()?;

        let bar = output::progress_bar(Some(plan.positions));
        let tell = |progress| match progress {
            Progress::Playing { round, done, total } => {
                bar.set_length(total);
                bar.set_position(done);
                bar.set_message(format!(
                    "round {round}: {}",
                    if done < total { "playing" } else { "fitting" }
                ));
            }
            Progress::Fitted { round, epoch, loss, held_out_loss } => {
                // A reader that has gone away is no reason to drop hours of training.
                let _ = bar.suspend(|| {
                    if common.json {
                        output::json(&Epoch { round, epoch, loss, held_out_loss })
                    } else {
                        output::line(format_args!("Round {round}, epoch {epoch}: loss {loss:.6}, held out {held_out_loss:.6}"))
                    }
                });
            }
            Progress::Remaking(cause) => {
                bar.suspend(|| output::warning(format_args!("{cause}; making it again")));
            }
            _ => {}
        };
        if let Some(shard) = common.shard {
            if plan.rounds != 1 {
                let cause =
                    "each round plays with the weights of the last, so shards need --rounds 1";
                return Err(InputError::new(cause).into());
            }
            trainer.play_shard(&plan, shard, interrupt::catch(), &tell)?;
            Marker::new(shard)?.write(&plan.folder)?;
            return Ok(Exit::Done);
        }
        let weights = trainer.train(&plan, interrupt::catch(), &tell)?;
        drop(bar);
        if common.json {
            output::json(&Trained { weights: weights.display().to_string() })?;
        } else {
            output::line(format_args!("The weights are in {}", weights.display()))?;
        }
        Ok(Exit::Done)
    }
}

/// The game as a plan names it, however its flags were typed.
fn describe(game: &AnyGame, Setup { variant, rules }: Setup) -> String {
    let about = game.about();
    let variant = variant.as_deref().unwrap_or(about.variants[0]);
    let rules: BTreeMap<_, _> = rules.into_iter().collect();
    let rules: String = rules.iter().map(|(key, value)| format!(" {key}={value}")).collect();
    format!("{} {variant}{rules}", about.name)
}
