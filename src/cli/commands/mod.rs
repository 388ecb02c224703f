//! The commands, a file each. Only `book` and the protocols are tied to a game.

mod analyze;
mod annotate;
mod bench;
mod book;
mod check_engine;
mod completions;
mod games;
mod gtp;
mod hub;
mod man;
mod merge;
mod merge_parts;
mod perft;
mod play;
mod practice;
mod scramble;
mod serve;
mod show;
mod solve;
mod study;
mod tables;
mod tournament;
mod train;
mod tune;
mod uci;
mod ugi;

use plywood_core::InputError;

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::shards::Grammar;
use crate::cli::shards::slurm::{self, Job};

#[derive(clap::Subcommand)]
pub enum Command {
    Analyze(analyze::Args),
    Annotate(annotate::Args),
    Practice(practice::Args),
    Play(play::Args),
    Serve(serve::Args),
    Show(show::Args),
    Perft(perft::Args),
    Tournament(tournament::Args),
    Study(study::Args),
    Tune(tune::Args),
    CheckEngine(check_engine::Args),
    Solve(solve::Args),
    Scramble(scramble::Args),
    Tables(tables::Args),
    Train(train::Args),
    Book(book::Args),
    Uci(uci::Args),
    Ugi(ugi::Args),
    Hub(hub::Args),
    Gtp(gtp::Args),
    Bench(bench::Args),
    Games(games::Args),
    Merge(merge::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self, common: &Common, grammar: Grammar) -> anyhow::Result<Exit> {
        if let Some(count) = common.slurm {
            let merge =
                |parts: &[_], out: Option<&_>| merge_parts::merge(parts, out, common, grammar);
            return slurm::run(self.as_job()?, count, common, grammar, merge);
        } else if common.shard.is_some() {
            self.as_job()?;
        }
        tables::show_progress();
        match self {
            Self::Analyze(args) => args.run(common),
            Self::Annotate(args) => args.run(common),
            Self::Practice(args) => args.run(common),
            Self::Play(args) => args.run(common),
            Self::Serve(args) => args.run(common),
            Self::Show(args) => args.run(common),
            Self::Perft(args) => args.run(common),
            Self::Tournament(args) => args.run(common),
            Self::Study(args) => args.run(common),
            Self::Tune(args) => args.run(common),
            Self::Solve(args) => args.run(common),
            Self::Scramble(args) => args.run(common),
            Self::Tables(args) => args.run(common),
            Self::Train(args) => args.run(common),
            Self::Book(args) => args.run(common),
            Self::Uci(args) => args.run(common),
            Self::Ugi(args) => args.run(common),
            Self::Hub(args) => args.run(common),
            Self::CheckEngine(args) => args.run(common),
            Self::Gtp(args) => args.run(common),
            Self::Bench(args) => args.run(common),
            Self::Games(args) => args.run(common),
            Self::Merge(args) => args.run(common, grammar),
            Self::Completions(args) => args.run(grammar()),
            Self::Man(args) => args.run(common, grammar()),
        }
    }

    fn as_job(&self) -> Result<Job<'_>, InputError> {
        let batch = match self {
            Self::Tournament(args) => return args.shared_folder().map(Job::Folder),
            Self::Study(args) => return args.shared_folder().map(Job::Folder),
            Self::Tune(args) => return args.shared_folder().map(Job::Folder),
            Self::Train(args) => return Ok(Job::Folder(&args.out)),
            Self::Analyze(analyze::Args { position, game, .. })
            | Self::Show(show::Args { position, game, .. })
            | Self::Solve(solve::Args { position, game, .. }) => {
                Some((position, game.game, &game.rules))
            }
            Self::Perft(perft::Args { position, game, rules, .. }) => {
                game.map(|game| (position, game, rules))
            }
            _ => None,
        };
        let job = batch.and_then(|(position, game, rules)| {
            Some(Job::Batch(position.file.as_deref()?, game, rules))
        });
        job.ok_or(InputError::new(
            "only a tournament, a study, tuning, training or a --file can be split into shards",
        ))
    }
}
