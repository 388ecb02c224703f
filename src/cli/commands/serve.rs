//! `plywood serve`

use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anyhow::Context;

use crate::cli::args::Common;
use crate::cli::deck_file::DeckFile;
use crate::cli::exit::Exit;
use crate::cli::output::{self, BOLD};
use crate::cli::serve;
use crate::cli::serve::Token;

const USUAL_PORT: u16 = 8064;

/// Play and analyse every game in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood serve\n  plywood serve --port 9000")]
pub struct Args {
    /// The port; 0 takes any free one [default: 8064, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. Any but this machine's own lets in whoever has the token in the printed address
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
}

#[derive(serde::Serialize)]
struct Listening {
    url: String,
}

impl Args {
    /// Those of a server for this machine alone.
    pub fn local(port: Option<u16>) -> Self {
        Self { port, host: Ipv4Addr::LOCALHOST.into() }
    }

    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        common.start_pool()?;
        self.serve(None, common)
    }

    /// With a deck, the page opens on its puzzles.
    pub fn serve(self, deck: Option<DeckFile>, common: &Common) -> anyhow::Result<Exit> {
        let (host, port) = (self.host, self.port.unwrap_or(USUAL_PORT));
        let token = Token::for_host(host)?;
        let listener = match TcpListener::bind((host, port)) {
            Err(_) if self.port.is_none() => TcpListener::bind((host, 0)),
            bound => bound,
        };
        let listener = listener.with_context(|| format!("cannot listen on {host}, port {port}"))?;
        if !host.is_loopback() {
            output::note("the token in the address lets its holder in, and travels unencrypted");
        }
        let path = token.as_ref().map(|token| format!("{token}/")).unwrap_or_default();
        let part = if deck.is_some() { "#practice" } else { "" };
        let address = format!("http://{}/{path}{part}", listener.local_addr()?);
        if common.json {
            output::json(&Listening { url: address })?;
        } else {
            output::line(format_args!("Open {BOLD}{address}{BOLD:#} in a browser. Ctrl-C stops."))?;
        }
        if !output::is_closed() {
            serve::run(listener, token, deck, common.threads())?;
        }
        Ok(Exit::Done)
    }
}
