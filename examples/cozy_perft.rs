//! `cozy_perft FEN DEPTH`: perft by cozy-chess with bulk counting, answering as `plywood perft --json` does.
//!
//! It is a program of its own, so that the benchmark can build it for the processor.

use std::time::Instant;

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += perft(&next, depth - 1);
            }
            false
        });
    }
    leaves
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [fen, depth] = &arguments[..] else { anyhow::bail!("usage: cozy_perft FEN DEPTH") };
    let board = Board::from_fen(fen, false).map_err(|fault| anyhow::anyhow!("bad FEN: {fault}"))?;
    let depth: std::num::NonZeroU32 = depth.parse()?;
    let started = Instant::now();
    let nodes = perft(&board, depth.get());
    println!(
        "{}",
        serde_json::json!({ "nodes": nodes, "seconds": started.elapsed().as_secs_f64() })
    );
    Ok(())
}
