//! The engine's side of the Go Text Protocol, version 2.

mod analysis;
mod arguments;
mod clock;
mod player;
mod session;

use std::io::{self, Write};
use std::thread;

use plywood_core::text::Encoding;
use plywood_core::{EngineOptions, InputError, Limits, Setup, Signals};

use crate::cli::input;
use analysis::Analysis;
use session::Reply;
pub use session::Session;

/// What the command line has chosen.
pub struct Settings {
    /// The board and the rules until commands change them.
    pub setup: Setup,
    pub options: EngineOptions,
    /// The limits of a move while there is no clock.
    pub limits: Limits,
    pub resigns: bool,
    /// That of the files for `loadsgf`, if the user named one.
    pub encoding: Option<Encoding>,
}

/// Talks GTP on standard input and output, until `quit` or the end of the input.
pub fn serve(settings: Settings) -> anyhow::Result<()> {
    let mut session = Session::new(settings)?;
    let mut pending = None;
    while let Some(input::Line { text, is_overlong }) =
        pending.take().unwrap_or_else(input::line)?
    {
        let line = text.replace(|c: char| c.is_control() && c != '\t' || c == '\u{FEFF}', "");
        let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let (id, words) = match &words[..] {
            [id, rest @ ..] if id.parse::<u64>().is_ok() => (*id, rest),
            all => ("", all),
        };
        let answer = match words {
            _ if is_overlong => Err(InputError::new("the line is too long")),
            [] if id.is_empty() => continue,
            [] => Err(InputError::new("unknown command")),
            [command, arguments @ ..] => session.answer(command, arguments),
        };
        let (sign, text) = match answer {
            Ok(Reply::Text(text)) => ('=', text),
            Ok(Reply::Analysis(analysis)) => {
                writeln!(io::stdout(), "={id}")?;
                pending = stream(&mut session, &analysis);
                writeln!(io::stdout())?;
                continue;
            }
            Err(error) => ('?', error.to_string()),
        };
        // An empty line would end the answer.
        let text = text.trim_end().replace("\n\n", "\n");
        io::stdout().write_all(format!("{sign}{id} {text}\n\n").as_bytes())?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

/// Prints an analysis as it goes. One that plays no move lasts until the next line of input, and returns that.
fn stream(session: &mut Session, analysis: &Analysis) -> Option<io::Result<Option<input::Line>>> {
    let signals = Signals::new();
    let tell = |line| writeln!(io::stdout(), "{line}").unwrap_or_else(|_| signals.stop());
    thread::scope(|scope| {
        let listen = || {
            let next = input::line();
            signals.stop();
            next
        };
        let listener = (!analysis.plays).then(|| scope.spawn(listen));
        session.analyse(analysis, &signals, tell);
        listener?.join().ok()
    })
}
