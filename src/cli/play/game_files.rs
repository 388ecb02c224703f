//! Keeping the game on disk: after each move, and as copies on request.

use std::path::{Path, PathBuf};

use plywood_core::Error;
use plywood_core::files::{Held, Output};
use plywood_view::AnyGame;

use super::saves::{self, Saved};
use crate::cli::output;

pub struct GameFiles {
    file: Option<Held>,
    /// Why that file lags behind the game, if it does.
    failure: Option<Error>,
    copies: Vec<Copied>,
}

/// What `save` has written.
struct Copied {
    path: PathBuf,
    text: String,
    /// The same as a saved game.
    state: String,
}

impl GameFiles {
    /// A game that has no file gets one with its first move.
    pub fn new(file: Option<Held>) -> Self {
        Self { file, failure: None, copies: Vec::new() }
    }

    /// A failure is told once and ends nothing: the disk may have room again, or `save` find some.
    pub fn keep(&mut self, saved: &Saved) {
        let written = match self.file.as_mut().filter(|file| file.is_in_place()) {
            Some(file) => file.rewrite(&saved.text()),
            None => saves::create(saved).map(|file| self.file = Some(file)),
        };
        if let (Err(cause), None) = (&written, &self.failure) {
            output::warning(format_args!("the game is not being saved: {cause}; try `save PATH`"));
        }
        self.failure = written.err();
    }

    /// Where the game can be found as it stands, unless nothing has been played.
    pub fn finish(&mut self, saved: &Saved) -> Result<Option<PathBuf>, Error> {
        if self.failure.is_some() || self.file.as_ref().is_some_and(|file| !file.is_in_place()) {
            self.keep(saved);
        }
        let Some(failure) = self.failure.take() else {
            return Ok(self.file.as_ref().map(|file| file.path().to_owned()));
        };
        let copy = self.copies.iter().rfind(|copy| copy.state == saved.text());
        copy.map(|copy| Some(copy.path.clone())).ok_or(failure)
    }

    /// Writes the game's usual record if the name ends like one, and else a saved game.
    pub fn copy(
        &mut self,
        game: &AnyGame,
        saved: &Saved,
        typed: &str,
        force: bool,
    ) -> Result<PathBuf, Error> {
        let is_free = |path: &PathBuf| !path.exists() || self.has_written(path);
        let numbered = |number| PathBuf::from(format!("{}-{number}.json", game.about().name));
        let path = match typed.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None if typed.is_empty() => (1..).map(numbered).find(is_free).unwrap_or_default(),
            None => PathBuf::from(typed),
        };
        let (extension, state) = (path.extension().unwrap_or_default(), saved.text());
        let text = match game.record_format() {
            Some(usual) if extension.eq_ignore_ascii_case(usual.extension()) => {
                usual.write(&saved.record())?
            }
            _ => state.clone(),
        };
        let file = Output::claim(&path, force || self.has_written(&path))?;
        file.write(|out| out.write_all(text.as_bytes()))?;
        self.copies.push(Copied { path: path.clone(), text, state });
        Ok(path)
    }

    /// Whether the file is a copy that nobody has changed since.
    fn has_written(&self, path: &Path) -> bool {
        let copy = self.copies.iter().rfind(|copy| copy.path == path);
        copy.is_some_and(|copy| {
            std::fs::read(path).is_ok_and(|found| found == copy.text.as_bytes())
        })
    }
}
