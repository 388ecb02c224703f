//! The `plywood` command.

fn main() -> std::process::ExitCode {
    plywood::cli::main(std::env::args_os().collect(), None).into()
}
