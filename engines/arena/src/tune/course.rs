//! The way that the values have come, in one chain or in several.

use std::path::Path;

use plywood_core::files::{create_folder, write_atomically};
use plywood_core::{Error, InputError};

use super::store::Chain;
use super::{Parameter, page};
use crate::plan::Bot;

const VALUES: &str = "values.txt";
const PAGE: &str = "values.html";

/// A path is drawn through about so many points.
const POINTS: usize = 200;

/// What a tuning has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Course {
    /// The parameters as they were given.
    pub start: Vec<Parameter>,
    /// The same at the values that they have reached.
    pub tuned: Vec<Parameter>,
    /// The games that those rest on.
    pub games: u64,
    /// Whether all games have been played.
    pub finished: bool,
    /// The values at even distances, from the start to the end.
    pub(super) path: Vec<Vec<f64>>,
}

impl Course {
    /// The mean of the chains that shards have left in these folders.
    pub fn merged<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self, Error> {
        let chains = Chain::read_all(folders)?;
        let unfinished = || InputError::new("a shard has not played all its games").into();
        Some(Self::of(&chains)).filter(|course| course.finished).ok_or_else(unfinished)
    }

    /// Of one chain or more.
    pub(super) fn of(chains: &[Chain]) -> Self {
        let start = chains[0].spsa.parameters.clone();
        let mut path = vec![vec![0.0; start.len()]; POINTS + 1];
        for chain in chains {
            let (mut points, pairs) =
                (path.iter_mut().enumerate().peekable(), chain.leads().count());
            for (played, values) in chain.spsa.path(chain.leads()).enumerate() {
                while let Some((_, means)) = points.next_if(|(at, _)| at * pairs / POINTS == played)
                {
                    means
                        .iter_mut()
                        .zip(&values)
                        .for_each(|(mean, value)| *mean += value / chains.len() as f64);
                }
            }
        }
        Self {
            tuned: start.iter().zip(&path[POINTS]).map(|(it, &value)| it.at(value)).collect(),
            games: chains.iter().map(|chain| 2 * chain.leads().count() as u64).sum(),
            finished: chains.iter().all(|chain| chain.leads().count() == chain.spsa.pairs),
            start,
            path,
        }
    }

    /// The bot with the new values, and with the old.
    pub fn rivals(&self, bot: &Bot) -> Vec<Bot> {
        let start: Vec<_> = self.start.iter().map(|it| it.at(it.value)).collect();
        vec![super::set(bot, "tuned", &self.tuned), super::set(bot, "start", &start)]
    }

    /// Writes the new values as a list that a later tuning can start from, and draws their paths.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        create_folder(folder)?;
        write_atomically(&folder.join(VALUES), |out| {
            self.tuned.iter().try_for_each(|parameter| writeln!(out, "{parameter}"))
        })?;
        write_atomically(&folder.join(PAGE), |out| out.write_all(page::draw(self).0.as_bytes()))
    }

    /// Refuses a folder in which [`write`](Self::write) would replace files of someone else's.
    pub fn check_room(folder: &Path) -> Result<(), InputError> {
        let is_ours = Chain::is_in(folder) || folder.join(super::MATCH_FOLDER).is_dir();
        match [VALUES, PAGE].into_iter().find(|name| !is_ours && folder.join(name).exists()) {
            Some(name) => Err(InputError::new(format!(
                "{} holds a {name} that is not from a tuning; give another --out",
                folder.display()
            ))),
            None => Ok(()),
        }
    }
}
