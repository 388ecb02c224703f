//! A client for programs that speak the Go Text Protocol.

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::process::Process;
use super::{Fault, Launch, Patience};

/// A running program. It is ended when this is dropped.
pub struct Gtp {
    pub process: Process,
    commands: Vec<String>,
    /// Whether it has answered all that it was asked, and so would hear a `quit`.
    idle: bool,
}

impl Gtp {
    pub fn spawn(launch: &Launch<'_>) -> Result<Self, InputError> {
        Ok(Self { process: Process::start(launch, &[])?, commands: Vec::new(), idle: false })
    }

    /// Learns its commands, unless they are known already.
    pub fn greet(&mut self, patience: Patience<'_>) -> Result<(), Fault> {
        if self.commands.is_empty() {
            let list = self.ask("list_commands", patience)?;
            self.commands = list.split_whitespace().map(String::from).collect();
        }
        Ok(())
    }

    pub fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// The answer to one command. An answer of failure is a [`Fault::Refused`].
    pub fn ask(&mut self, command: &str, patience: Patience<'_>) -> Result<String, Fault> {
        self.idle = false;
        self.process.ask(&format!("{command}\n"))?;
        // Some programs print a banner or their thoughts where only answers belong.
        let mut answer = loop {
            let line = self.process.read_line(patience)?;
            if line.starts_with(['=', '?']) {
                break line.into_owned();
            }
        };
        loop {
            match &*self.process.read_line(patience)? {
                "" => break,
                line => answer.extend(["\n", line]),
            }
        }
        self.idle = true;
        match answer.split_at(1) {
            ("=", text) => Ok(text.trim().to_owned()),
            (_, text) => {
                Err(Fault::Refused(format!("{}: {}", quoted(command), quoted(text.trim()))))
            }
        }
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        if self.idle {
            self.process.dismiss("quit\n");
        }
    }
}
