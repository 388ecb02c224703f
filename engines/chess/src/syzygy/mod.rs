//! Syzygy endgame tables.
//!
//! A [`Probe`] turns a position into lookups. Each goes to a [`file`], which is checked on its first
//! use; there the [`table`]'s header picks a part, the part's [`index`] ranks the position, and its
//! [`pairs`] unpack the value. Nothing that a file holds is trusted: a bad read is a [`Miss`].

mod checker;
mod checksum;
mod file;
mod folders;
mod index;
mod material;
mod pairs;
mod probe;
mod reader;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(test, fuzzing))]
pub mod unchecked;
pub mod verdict;

use std::collections::HashMap;
use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError};

use crate::Position;
use checker::Checker;
use file::{TableFile, Trouble};
use material::Material;
pub use probe::{Probe, Wdl};

/// What a file tells: `.rtbw` the results, and `.rtbz` the distances to a capture or pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Results,
    Distances,
}

/// Why the tables give no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// There is no such file.
    Absent,
    /// The file is large, and its check is not over.
    Unchecked,
    /// The file is damaged.
    Damaged,
}

/// The tables of one engine.
pub struct Tablebases {
    files: HashMap<(Material, Kind), Arc<TableFile>>,
    most_pieces: u32,
    checker: Checker,
    /// The parts of the path that are of no use, and why.
    pub skipped: Vec<String>,
    /// The files whose length or first bytes already show damage. They are left out.
    pub damaged: Vec<InputError>,
}

impl Tablebases {
    /// The tables in the folders of `path`. It fails if it names some, and none has any table.
    /// `cache` remembers which large ones have passed their check.
    pub fn open(path: &str, cache: &Cache) -> Result<Self, Error> {
        let (mut files, mut skipped, mut damaged) = (HashMap::new(), Vec::new(), Vec::new());
        for folder in std::env::split_paths(path).filter(|part| !part.as_os_str().is_empty()) {
            for found in
                folders::list(&folder).map_err(|cause| skipped.push(cause)).into_iter().flatten()
            {
                match found {
                    Ok(file) => drop(files.entry(file.key()).or_insert(Arc::new(file))),
                    Err(cause) => damaged.push(cause),
                }
            }
        }
        if files.is_empty() && damaged.is_empty() && !skipped.is_empty() {
            return Err(InputError::new(skipped.join("; ")).into());
        }
        let results = files.keys().filter(|(_, kind)| *kind == Kind::Results);
        let most_pieces = results.map(|(material, _)| material.pieces()).max();
        if most_pieces.is_none() && !files.is_empty() && damaged.is_empty() {
            return Err(InputError::new(format!("{} holds no .rtbw tables", quoted(path))).into());
        }
        let (most_pieces, checker) = (most_pieces.unwrap_or(0), Checker::new(cache));
        Ok(Self { files, most_pieces, checker, skipped, damaged })
    }

    /// The same without the tables of more pieces.
    #[must_use]
    pub fn up_to(self, most_pieces: u32) -> Self {
        Self { most_pieces: self.most_pieces.min(most_pieces), ..self }
    }

    /// Whether there can be a table for `position`.
    #[inline(always)]
    pub fn may_cover(&self, position: &Position) -> bool {
        let board = position.board();
        board.occupied().len() <= self.most_pieces && board.castling.is_empty()
    }

    /// Forgets which files were missed, for a new search.
    pub fn begin(&self) {
        self.files.values().for_each(|file| file.forget_misses());
    }

    /// What is wrong with the path and with the files that were missed: warnings, and damage.
    pub fn troubles(&self) -> (Vec<String>, Option<InputError>) {
        let mut troubles: Vec<_> = self.files.values().filter_map(|file| file.trouble()).collect();
        troubles.sort();
        let (mut warnings, mut fault) = (self.skipped.clone(), None);
        for trouble in troubles {
            match trouble {
                Trouble::Unchecked(text) => warnings.push(text),
                Trouble::Damaged(text) => fault = fault.or(Some(InputError::new(text))),
            }
        }
        (warnings, fault)
    }
}
