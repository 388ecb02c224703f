//! The server behind the browser's board: [`plywood::page`] over HTTP.

mod assets;
mod connections;
mod deck;
mod guard;
mod jobs;
mod refusal;
mod routes;
mod token;

use std::net::TcpListener;

use crate::cli::deck_file::DeckFile;
use deck::SharedDeck;
use guard::Guard;
use jobs::Jobs;
pub use token::Token;

/// Serves until the program is ended.
pub fn run(
    listener: TcpListener,
    token: Option<Token>,
    deck: Option<DeckFile>,
    threads: usize,
) -> std::io::Result<()> {
    let guard = Guard { is_private: listener.local_addr()?.ip().is_loopback(), token };
    let router = routes::router(guard, Jobs::new(threads), SharedDeck::new(deck));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.max_blocking_threads(2 * threads).enable_all().build()?;
    runtime.block_on(connections::serve(listener, router))
}
