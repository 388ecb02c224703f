//! `plywood tournament`

mod args;
pub mod print;

use std::path::{Path, PathBuf};

use plywood::cores;
use plywood_arena::{Plan, Summary, Tournament};
use plywood_core::threads::STACK_BYTES;
use plywood_core::{InputError, Setup, Shard};

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::shards::Marker;
use crate::cli::{interrupt, output, record_files};

pub use args::{Args, LimitArgs};

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let mut plan = self.plan(common.seed.unwrap_or(0));
        plan.openings.encoding = common.encoding;
        plan.shard = common.shard;
        plan.log = self.watching.log.open(common)?;
        let summary =
            self.play(&self.setup(), plan, self.has_open_end(), self.out.as_deref(), common)?;
        if let (Some(shard), Some(out), true) = (common.shard, &self.out, summary.finished) {
            Marker::new(shard)?.write(out)?;
        }
        self.report(&summary, common)
    }

    /// A stored tournament goes on under its own rules, even where a default has changed since.
    fn setup(&self) -> Setup {
        let (game, given) = (self.game.game, self.game.setup());
        // The folder of another game is refused later, with the reason.
        let stored = self
            .out
            .iter()
            .flat_map(|out| record_files::setup_for(game, out, Setup::default(), None));
        stored.fold(given, |given, stored| game.first_defaults().kept_from(&stored, given))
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

    /// Plays a tournament, and shows its progress.
    pub fn play(
        &self,
        setup: &Setup,
        plan: Plan,
        has_open_end: bool,
        out: Option<&Path>,
        common: &Common,
    ) -> anyhow::Result<Summary> {
        let (pool, progress) = (self.pool(common, &plan)?, self.progress(has_open_end));
        let tournament =
            Tournament::prepare(self.game.game, setup, plan, interrupt::catch(), &progress)?;
        Ok(pool.install(|| tournament.run(out))?)
    }

    pub fn progress(&self, has_open_end: bool) -> print::Progress {
        print::Progress::new(has_open_end, self.watching.standing_every)
    }

    /// A thread for each game at once, on which its built-in engines search. By default the searches
    /// together fill the cores.
    pub fn pool(&self, common: &Common, plan: &Plan) -> anyhow::Result<rayon::ThreadPool> {
        let width = plan.width();
        let shares = self.affinity.as_ref().map(|cpus| cpus.shares(width)).transpose()?;
        let room = shares.as_ref().map_or(cores() / width, Vec::len);
        let games = common.threads_or(room.max(1));
        if games > room && shares.is_some() {
            let cause =
                format!("--affinity has CPUs for {room} games of {width} threads, not for {games}");
            return Err(InputError::new(cause).into());
        } else if games > room && plan.is_timed() {
            output::warning(format_args!(
                "{} threads will search on {} cores, so the bots get less than their time",
                games * width,
                cores()
            ));
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(games).stack_size(STACK_BYTES).build()?;
        if let Some(shares) = shares {
            pool.broadcast(|thread| shares[thread.index()].bind())
                .into_iter()
                .collect::<Result<(), _>>()?;
        }
        Ok(pool)
    }
}

pub fn how_to_resume(out: Option<&Path>) -> &'static str {
    match out {
        Some(_) => "the same command goes on from there",
        None => "with --out, a run can be resumed",
    }
}
