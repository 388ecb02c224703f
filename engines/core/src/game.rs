//! A game as a whole: its names, variants, start and engine.

use std::str::FromStr;

use crate::cache::Recipe;
use crate::editor::Editor;
use crate::puzzle::Puzzle;
use crate::random::Generator;
use crate::record::RecordFormat;
use crate::solved::Solution;
use crate::text::quoted;
use crate::training::Trainer;
use crate::{
    Chances, EngineOptions, Error, InputError, Notation, Outcome, Score, Search, Seat, epd,
};

/// What `plywood games` says of a game.
#[derive(Debug)]
pub struct About {
    /// The name on the command line.
    pub name: &'static str,
    /// The name in a sentence.
    pub title: &'static str,
    /// The named rule sets, the default first.
    pub variants: &'static [&'static str],
    /// The single switches.
    pub rules: &'static [RuleSwitch],
}

/// A rule that `--rule KEY=VALUE` changes.
#[derive(Debug, serde::Serialize)]
pub struct RuleSwitch {
    /// The key.
    pub name: &'static str,
    /// The value when none is given.
    pub default: &'static str,
    /// What it does.
    pub help: &'static str,
}

/// The variant and the switches that a user chose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The variant, if one was named.
    pub variant: Option<String>,
    /// The switches, as keys and values. The last of a key counts.
    pub rules: Vec<(String, String)>,
}

impl Setup {
    /// Refuses a variant or a switch that the game does not have.
    pub fn check(&self, about: &About) -> Result<(), InputError> {
        let unknown = |kind: &str, name: &str, known: &[&str]| {
            let choices = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            InputError::new(format!(
                "{} has no {kind} {}; it has: {choices}",
                about.name,
                quoted(name)
            ))
        };
        if let Some(variant) = self.variant.as_deref().filter(|name| !about.variants.contains(name))
        {
            return Err(unknown("variant", variant, about.variants));
        }
        let switches: Vec<_> = about.rules.iter().map(|rule| rule.name).collect();
        match self.rules.iter().find(|(key, _)| !switches.contains(&key.as_str())) {
            Some((key, _)) => Err(unknown("rule", key, &switches)),
            None => Ok(()),
        }
    }

    /// The value of a switch, if it was given.
    pub fn rule<T: FromStr<Err: std::fmt::Display>>(
        &self,
        key: &str,
    ) -> Result<Option<T>, InputError> {
        let Some((_, value)) = self.rules.iter().rfind(|(name, _)| name == key) else {
            return Ok(None);
        };
        let refuse =
            |cause| InputError::new(format!("rule {key} cannot be {}: {cause}", quoted(value)));
        value.parse().map(Some).map_err(refuse)
    }
}

/// A game under one set of rules.
pub trait Game: Sized + Send + Sync + 'static {
    /// Its state of play.
    type Position: Notation;

    /// Its names, variants and switches.
    const ABOUT: &'static About;

    /// Its rules and notation, in Markdown.
    const README: &'static str = "";

    /// The game under a setup that has passed [`Setup::check`].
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

    /// Whether `seat` could still win. Running out of time against those who cannot is a draw.
    fn can_win(&self, _position: &Self::Position, _seat: Seat) -> bool {
        true
    }

    /// What a score of the engine means for the side to move, if the game has measured that.
    fn chances(&self, _position: &Self::Position, _score: Score) -> Option<Chances> {
        None
    }

    /// Where a tournament game without a book begins: at one of the starts, if there are several.
    fn random_start(&self, _rng: &mut Generator) -> Self::Position {
        self.start()
    }

    /// The random plies that open a tournament game without a book; 0 if dice vary it enough.
    fn opening_plies(&self) -> usize {
        8
    }

    /// The protocols in which outside programs play this game, such as `uci`.
    fn protocols(&self) -> &'static [&'static str] {
        &[]
    }

    /// The options that an outside program must switch on to play from `start`.
    fn protocol_switches(&self, _start: &Self::Position) -> &'static [&'static str] {
        &[]
    }

    /// The GTP commands that set up `start`, in a game that is played through GTP.
    fn gtp_setup(&self, _start: &Self::Position) -> Vec<String> {
        Vec::new()
    }

    /// How many of the best moves an analysis shows, unless it is asked for a number.
    fn usual_lines(&self) -> usize {
        1
    }

    /// The points whose pieces could not escape capture, in a game whose players may agree on those
    /// in place of playing on. They are sorted by name.
    fn dead_pieces(&self, _position: &Self::Position) -> Option<Vec<String>> {
        None
    }

    /// The result if the players agree that the pieces on these points are dead.
    fn settle(&self, _position: &Self::Position, _dead: &[String]) -> Option<Outcome> {
        None
    }

    /// The game's usual record, if it has one.
    fn record_format(&self) -> Option<&dyn RecordFormat> {
        None
    }

    /// How people paint boards of their own, if they do.
    fn editor(&self) -> Option<&dyn Editor> {
        None
    }

    /// The solver, if the game is a puzzle.
    fn puzzle(&self) -> Option<&dyn Puzzle> {
        None
    }

    /// The exact values of its positions, if tables can hold them under these rules.
    fn solution(&self) -> Option<Box<dyn Solution<Self::Position>>> {
        None
    }

    /// The tables that its engine and solvers build on first use.
    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        Vec::new()
    }

    /// What makes the engine's weights, if it has any.
    fn trainer(&self) -> Option<&dyn Trainer> {
        None
    }
}
