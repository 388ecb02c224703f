//! The `plywood` command, for a program that offers it.

mod args;
mod batch;
mod board;
mod columns;
mod commands;
mod deck_file;
mod engine_args;
mod engine_pool;
mod exit;
mod gtp;
mod hub;
mod input;
mod interrupt;
mod list_rules;
mod output;
mod play;
mod prompt;
mod protocol;
mod record_files;
mod reviewing;
mod rules;
mod serve;
mod shards;
mod uci;
mod ugi;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;

use clap::{CommandFactory, Parser};
use plywood_core::simd::Level;
use plywood_core::threads::STACK_BYTES;

use exit::Exit;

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

/// What starts this command again, as Slurm's tasks must.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Runs the command, and returns its exit code. It takes over the signals of the process, and may end it.
///
/// `script` is the file that users start, if that is not this process's own program.
pub fn main(mut arguments: Vec<OsString>, script: Option<PathBuf>) -> u8 {
    script.map(|script| PROGRAM.set(script));
    // Testers and GUIs start an engine with no arguments, so a copy under another name speaks UCI.
    if matches!(&arguments[..], [program] if Path::new(program).file_stem().is_some_and(|name| name != "plywood"))
    {
        arguments.push("uci".into());
    }
    let exit = with_room(|| run(Cli::parse_from(arguments))).unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Done;
        }
        output::error(format_args!("{error:#}"));
        Exit::of_error(&error)
    });
    // Only a `main` of Rust's does so by itself.
    let _ = io::stdout().flush();
    exit as u8
}

/// The board as the terminal shows it, without colours.
pub fn draw(board: &plywood::Board) -> String {
    board::draw(&board.state().picture(), board::Look::default())
}

fn program() -> io::Result<PathBuf> {
    PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)
}

/// Windows gives the first thread too little stack for a search, and other rounding than the rest.
fn with_room(work: impl FnOnce() -> anyhow::Result<Exit> + Send) -> anyhow::Result<Exit> {
    if !cfg!(windows) {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    interrupt::survive_file_size_limit();
    Level::from_environment()?;
    cli.command.run(&cli.common, Cli::command)
}

/// A protocol ends like this when its partner has gone.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
