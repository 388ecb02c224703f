//! `plywood tournament`

mod args;
pub mod print;

use std::path::{Path, PathBuf};

use plywood::cores;
use plywood_arena::plan::Bot;
use plywood_arena::{Plan, Summary, Tournament};
use plywood_core::threads::STACK_BYTES;
use plywood_core::{InputError, Setup, Shard};
use plywood_view::GameEntry;

use crate::args::Common;
use crate::exit::Exit;
use crate::shards::Marker;
use crate::{interrupt, output, record_files};

pub use args::Args;

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let mut plan = self.plan(common.seed.unwrap_or(0));
        plan.openings.encoding = common.encoding;
        plan.shard = common.shard;
        let (entry, setup) = (self.game.game, self.game.setup());
        let summary = play(entry, &setup, plan, self.has_open_end(), self.out.as_deref(), common)?;
        if let (Some(shard), Some(out), true) = (common.shard, &self.out, summary.finished) {
            Marker::new(shard)?.write(out)?;
        }
        self.report(&summary, common)
    }

    /// Joins the folders of the shards that these arguments were given to.
    pub fn merge(
        mut self,
        seed: u64,
        parts: &[(Shard, PathBuf)],
        out: &Path,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let setup = record_files::setup_for(self.game.game, &parts[0].1, Default::default(), None)?;
        let warn = |text: &str| output::warning(text);
        let summary =
            plywood_arena::merge(self.game.game, &setup, self.plan(seed), parts, out, &warn)?;
        self.out = Some(out.to_owned());
        self.report(&summary, common)
    }

    /// The folder of a run that is split into shards.
    pub fn shared_folder(&self) -> Result<&Path, InputError> {
        if self.has_open_end() {
            return Err(InputError::new("no shard can see a test decide, so give --games too"));
        }
        self.out.as_deref().ok_or(InputError::new("shards need --out"))
    }

    fn report(&self, summary: &Summary, common: &Common) -> anyhow::Result<Exit> {
        if common.json {
            output::json(summary)?;
        } else {
            print::summary(summary, self.out.as_deref())?;
        }
        if summary.finished {
            return Ok(Exit::Done);
        }
        let advice = how_to_resume(self.out.as_deref());
        output::error(format_args!("interrupted after {} games; {advice}", summary.games));
        Ok(Exit::Failed)
    }
}

/// Plays a tournament, and shows its progress.
pub fn play(
    entry: &GameEntry,
    setup: &Setup,
    plan: Plan,
    has_open_end: bool,
    out: Option<&Path>,
    common: &Common,
) -> anyhow::Result<Summary> {
    let (pool, progress) = (pool(common, &plan)?, print::Progress::new(has_open_end));
    let tournament = Tournament::prepare(entry, setup, plan, interrupt::catch(), &progress)?;
    Ok(pool.install(|| tournament.run(out))?)
}

pub fn how_to_resume(out: Option<&Path>) -> &'static str {
    match out {
        Some(_) => "the same command goes on from there",
        None => "with --out, a run can be resumed",
    }
}

/// A thread for each game at once, on which its built-in engines search. By default the searches
/// together fill the cores.
pub fn pool(common: &Common, plan: &Plan) -> anyhow::Result<rayon::ThreadPool> {
    let cores = cores();
    let widest = plan.bots.iter().map(Bot::threads).max().unwrap_or(1);
    let games = common.threads_or((cores / widest).max(1));
    if games * widest > cores && plan.is_timed() {
        output::warning(format_args!(
            "{} threads will search on {cores} cores, so the bots get less than their time",
            games * widest
        ));
    }
    Ok(rayon::ThreadPoolBuilder::new().num_threads(games).stack_size(STACK_BYTES).build()?)
}
