//! A game as a whole: its names, variants, start and engine.

use crate::cache::Cache;
use crate::{About, Capabilities, EngineOptions, Error, InputError, Notation, Search, Setup, epd};

/// A game under one set of rules.
pub trait Game: Sized + Send + Sync + 'static {
    /// Its state of play.
    type Position: Notation;

    /// Its names, variants and switches.
    const ABOUT: &'static About;

    /// Its rules and notation, in Markdown.
    const README: &'static str = "";

    /// Its other usual names.
    const OTHER_NAMES: &'static [&'static str] = &[];

    /// The switches whose defaults have changed, each with its first default. A stored game that
    /// does not state such a switch was played by that.
    const FIRST_DEFAULTS: &'static [(&'static str, &'static str)] = &[];

    /// The game under these rules. [`Setup::variant_of`] refuses those that it does not have.
    fn new(setup: &Setup) -> Result<Self, InputError>;

    /// The names of the seats, in lower case.
    fn seats(&self) -> &[&'static str];

    /// The usual first position.
    fn start(&self) -> Self::Position;

    /// Reads a position. Whatever had to be repaired is told in `warnings`.
    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self::Position, InputError>;

    /// The game's strongest engine.
    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Self::Position>>, Error>;

    /// The workload of `plywood bench`: EPD lines, each with its depth as `acd`.
    fn bench_suite(&self) -> &'static str;

    /// Reads a line of a file: a position, and any operations after it.
    fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(Self::Position, Vec<epd::Operation>), InputError> {
        let (position, operations) = epd::split_at_first_operation(line);
        Ok((self.read_position(position, warnings)?, epd::read_operations(operations)?))
    }

    /// The random plies that open a tournament game without a book; 0 if dice vary it enough.
    fn opening_plies(&self) -> usize {
        8
    }

    /// The same game with its tables, if it has any, in `cache` and not in the default one.
    #[must_use]
    fn with_tables_in(self, _cache: Cache) -> Self {
        self
    }

    /// What it offers beyond all this.
    fn capabilities(&self) -> Capabilities<Self::Position> {
        Capabilities::default()
    }
}
