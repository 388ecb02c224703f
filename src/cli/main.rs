//! The `plywood` command.

mod args;
mod batch;
mod board;
mod commands;
mod engines;
mod gtp;
mod input;
mod interrupt;
mod output;
mod play;
mod records;
mod rules;
mod serve;
mod shards;
mod uci;
mod warned;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use plywood_core::simd::Level;
use plywood_core::{Error, InputError};

/// Analyses, plays and solves classic games.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  plywood analyze chess --moves \"e4 e5 Nf3\" --lines 3"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    common: args::Common,
}

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// A check failed, or the run could not finish.
    Failed = 1,
    BadInput = 2,
    /// A closed pipe ended the run before it could know. This is the shell's code for that.
    CutOff = 141,
}

fn main() -> ExitCode {
    let exit = run(Cli::parse_from(arguments())).unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Done;
        }
        output::error(format_args!("{error:#}"));
        if is_bad_input(&error) { Exit::BadInput } else { Exit::Failed }
    });
    ExitCode::from(exit as u8)
}

/// Testers and GUIs start an engine with no arguments, so a copy under another name speaks UCI.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if matches!(&arguments[..], [program] if Path::new(program).file_stem().is_some_and(|name| name != "plywood"))
    {
        arguments.push("uci".into());
    }
    arguments
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    interrupt::survive_file_size_limit();
    Level::from_environment()?;
    cli.command.run(&cli.common)
}

/// A protocol ends like this when its partner has gone.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<InputError>() || matches!(error.downcast_ref(), Some(Error::Input(_)))
}
