//! `plywood perft --against`

use plywood_core::perft::Perft;
use plywood_view::{AnyGame, AnyState};

use crate::Exit;
use crate::args::Common;

pub fn run(
    _: &AnyGame,
    _: &AnyState,
    _: &Perft<'_>,
    _depth: u32,
    _command: &str,
    _: &Common,
) -> anyhow::Result<Exit> {
    anyhow::bail!("--against is not built yet")
}
