//! The engine's side of the Go Text Protocol, version 2.

mod arguments;
mod clock;
mod session;

use std::io::{self, Write};

use plywood_core::text::Encoding;
use plywood_core::{EngineOptions, InputError, Limits};

use crate::input;
pub use session::Session;

/// What the command line has chosen.
pub struct Settings {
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
    while let Some(input::Line { text, is_overlong }) = input::line()? {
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
        let (sign, text) = answer.map_or_else(|error| ('?', error.to_string()), |text| ('=', text));
        // An empty line would end the answer.
        let text = text.trim_end().replace("\n\n", "\n");
        io::stdout().write_all(format!("{sign}{id} {text}\n\n").as_bytes())?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}
