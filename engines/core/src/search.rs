//! The one interface through which every search answers.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use crate::text::quoted;
use crate::{ErrorKind, History, InputError, Insights, Limits, Position, Score, Signals};

/// The most threads that one job may use.
pub const MAX_THREADS: usize = 1024;

/// An engine: a request in, progress and a report out.
pub trait Search<P: Position>: Send {
    /// Searches until a limit or a stop signal, and tells `progress` of each better answer.
    ///
    /// However tight the limits, the report has a line if the position has a legal move, unless
    /// it is a solved puzzle, or [`Limits::mate`] asked for a win and there is none.
    fn search(
        &mut self,
        history: &History<P>,
        request: &Request<'_, P::Move>,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move>;

    /// Forgets all earlier searches, so that the engine acts like a new one made with this seed.
    fn reset(&mut self, seed: u64);
}

/// What is asked of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a, M> {
    /// When to end.
    pub limits: Limits,
    /// How many of the best moves get a line.
    pub lines: usize,
    /// The legal moves to choose among; empty for all.
    pub only: Vec<M>,
    /// How another thread ends the search.
    pub signals: &'a Signals,
}

impl<'a, M> Request<'a, M> {
    /// Asks for the one best line.
    pub fn new(limits: Limits, signals: &'a Signals) -> Self {
        Self { limits, lines: 1, only: Vec::new(), signals }
    }

    /// The same request, with `only` in place of its own list.
    pub fn with_only<N>(&self, only: Vec<N>) -> Request<'a, N> {
        Request { limits: self.limits.clone(), lines: self.lines, only, signals: self.signals }
    }

    /// The moves of `position` that the search may choose.
    pub fn root_moves<P: Position<Move = M>>(&self, position: &P) -> Vec<M>
    where
        M: Copy + Eq,
    {
        let allowed = |mv: &M| self.only.is_empty() || self.only.contains(mv);
        position.moves().iter().copied().filter(allowed).collect()
    }
}

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The value for the side to move.
    pub score: Score,
    /// The move and the expected replies.
    pub pv: Vec<M>,
    /// How well it is founded, if a tree search found it.
    pub support: Option<Support>,
}

/// What a tree search has behind the score of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Support {
    /// The playouts that began with the move.
    pub visits: u32,
    /// How likely it looked before any.
    pub prior: f64,
    /// A share of the win that it is unlikely to fall below.
    pub least_share: f64,
}

impl<M> Line<M> {
    /// A line of at least one move.
    pub fn new(score: Score, pv: Vec<M>) -> Self {
        Self { score, pv, support: None }
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The best lines, best first.
    pub lines: Vec<Line<M>>,
    /// The depth that was completed.
    pub depth: u32,
    /// The deepest ply that any line reached.
    pub selective_depth: u32,
    /// The positions visited, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_permille: u32,
    /// What it has learnt of the position itself.
    pub insights: Insights,
    /// What the engine had to do without, a sentence each.
    pub warnings: Vec<String>,
    /// A damaged file that the search has met. The lines do not rest on it.
    pub fault: Option<InputError>,
}

impl<M> Report<M> {
    /// A report of these lines.
    pub fn new(lines: Vec<Line<M>>, depth: u32, nodes: u64, elapsed: Duration) -> Self {
        Self {
            lines,
            depth,
            selective_depth: depth,
            nodes,
            elapsed,
            hash_permille: 0,
            insights: Insights::default(),
            warnings: Vec::new(),
            fault: None,
        }
    }

    /// The move to play.
    pub fn best(&self) -> Option<&M> {
        self.lines.first()?.pv.first()
    }

    /// The same report, with each line's moves put into another form.
    pub fn map_lines<N>(&self, mut convert: impl FnMut(&[M]) -> Vec<N>) -> Report<N> {
        let converted =
            |&Line { score, ref pv, support }: &Line<M>| Line { score, pv: convert(pv), support };
        let lines = self.lines.iter().map(converted).collect();
        Report {
            selective_depth: self.selective_depth,
            hash_permille: self.hash_permille,
            insights: self.insights.clone(),
            warnings: self.warnings.clone(),
            fault: self.fault.clone(),
            ..Report::new(lines, self.depth, self.nodes, self.elapsed)
        }
    }
}

/// What an engine is built with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOptions {
    /// Threads for one search.
    pub threads: usize,
    /// Memory for the hash table or tree, in MiB.
    pub hash_mib: usize,
    /// The seed of any random choices.
    pub seed: u64,
    /// Options that only this game's engine knows, as names and values.
    pub named: Vec<(String, String)>,
    /// The contents of a file of weights, in place of the built-in ones.
    pub weights: Option<std::sync::Arc<[u8]>>,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self { threads: 1, hash_mib: 16, seed: 0, named: Vec::new(), weights: None }
    }
}

impl EngineOptions {
    /// The value of a named option. Case does not matter, and the last one counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.named.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The value of a named option, read as a number, a switch or the like.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, InputError> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let refuse =
            |cause| InputError::new(format!("{name} cannot be {}: {cause}", quoted(value)));
        value.to_ascii_lowercase().parse().map(Some).map_err(refuse)
    }

    /// Refuses a named option that is not among `known`.
    pub fn check_names(&self, known: &[&str]) -> Result<(), InputError> {
        let is_known = |key: &str| known.iter().any(|name| name.eq_ignore_ascii_case(key));
        let Some((key, _)) = self.named.iter().find(|(key, _)| !is_known(key)) else {
            return Ok(());
        };
        let choices = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let cause = format!("the engine has no option {}; it has: {choices}", quoted(key));
        Err(InputError::of(ErrorKind::UnknownOption, cause))
    }
}
