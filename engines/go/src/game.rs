//! Go in the list of games.

use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Outcome, Protocol, RuleSwitch,
    Search, Settlement, Setup,
};

use crate::engine::{self, Constants};
use crate::rules::point::{Colour, Point};
use crate::{Position, Rules, count, notation};

/// The game of Go.
#[derive(Clone, Debug)]
pub struct Go {
    start: Position,
    /// What a user asked for, which also replaces what a record says.
    pub(crate) given_komi: Option<f64>,
    pub(crate) given_rules: Option<Rules>,
}

impl Game for Go {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "go",
        title: "Go",
        variants: &["9x9", "13x13", "19x19"],
        rules: &[
            RuleSwitch { name: "komi", default: "7.5", help: "The points that White is given" },
            RuleSwitch {
                name: "handicap",
                default: "0",
                help: "Black starts with 2 to 9 stones, and White moves first",
            },
            RuleSwitch {
                name: "rules",
                default: "chinese",
                help: "chinese, japanese, korean, aga, new-zealand, tromp-taylor or plain",
            },
        ],
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["baduk", "weiqi", "igo"];

    const FIRST_DEFAULTS: &'static [(&'static str, &'static str)] = &[("rules", "plain")];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let size = match setup.variant_of(Self::ABOUT)? {
            "19x19" => 19,
            "13x13" => 13,
            _ => 9,
        };
        let (given_komi, given_rules) = (setup.rule("komi")?, setup.rule("rules")?);
        let empty = Position::new(size, given_komi.unwrap_or(7.5))?
            .with_rules(given_rules.unwrap_or_default());
        let start = match setup.rule("handicap")?.unwrap_or(0) {
            // A handicap of one is the first move.
            0 | 1 => empty,
            stones @ 2..=9 => empty.with_handicap(&empty.handicap_points(stones)?)?,
            stones => {
                return Err(InputError::new(format!(
                    "a handicap is 9 stones at most, not {stones}"
                )));
            }
        };
        Ok(Self { start, given_komi, given_rules })
    }

    fn seats(&self) -> &[&'static str] {
        &["black", "white"]
    }

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn read_position(
        &self,
        text: &str,
        _warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read_position(text, &self.start)
    }

    /// The engine plays on boards of any size, and on any terms.
    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        Ok(Box::new(engine::new(options)?))
    }

    fn bench_suite(&self) -> &'static str {
        "9/9/9/9/9/9/9/9/9 b - ;acd 40\n9/9/2w1wb3/3wb1b2/2w1b4/3wb1b2/2wb5/9/9 w - ;acd 40\n"
    }

    /// Random stones make no likely opening, and every player of Go varies its games by itself.
    fn opening_plies(&self) -> usize {
        0
    }

    fn capabilities(&self) -> Capabilities<Position> {
        Capabilities {
            records: Some(Box::new(self.clone())),
            constants: Constants::USUAL.list(),
            protocol: Some(Protocol {
                setup: Box::new(gtp_setup),
                switches: Box::new(gtp_switches),
                ..Protocol::new("gtp")
            }),
            settlement: Some(Settlement {
                dead_pieces: Box::new(dead_pieces),
                result: Box::new(settle),
                count: Box::new(count::picture),
            }),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(crate::training::NetTrainer)),
            // Weak play makes little of the first move, and so finds too small a komi.
            study_nodes: if self.start().size() <= 9 { 64 } else { 16 },
            arranger: Some(Box::new(self.clone())),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([
                    (0, "black stone", notation::STONES[0]),
                    (1, "white stone", notation::STONES[1]),
                ])
                .with_choice("handicap", &["0", "2", "3", "4", "5", "6", "7", "8", "9"])
                .with_choice("rules", &Rules::NAMES),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}

fn gtp_setup(start: &Position) -> Vec<String> {
    let mut commands = vec![
        format!("boardsize {}", start.size()),
        "clear_board".to_owned(),
        format!("komi {}", start.komi()),
    ];
    let is_black = |&point: &Point| start.board.at(point) == Colour::Black.stone();
    // Only so does a program learn of the points that the handicap gives White.
    let handicap = if start.terms.compensation() > 0 { start.terms.handicap.into() } else { 0 };
    let mut given: Vec<_> = start.stones().filter(is_black).take(handicap).collect();
    if given.len() > 1 {
        commands.push(
            given
                .iter()
                .fold("set_free_handicap".to_owned(), |text, point| format!("{text} {point}")),
        );
    } else {
        given.clear();
    }
    let play = |point| format!("play {} {point}", if is_black(&point) { "black" } else { "white" });
    commands.extend(start.stones().filter(|point| !given.contains(point)).map(play));
    commands
}

/// Where every stone counts as alive in the end, a program should capture the dead ones.
fn gtp_switches(position: &Position) -> &'static [&'static str] {
    if position.rules().counts_territory() { &[] } else { &["kgs-genmove_cleanup"] }
}

fn dead_pieces(position: &Position) -> Vec<String> {
    let dead = if position.is_over() { position.dead_stones() } else { Vec::new() };
    let mut names: Vec<_> = dead.iter().map(Point::to_string).collect();
    names.sort();
    names
}

fn settle(position: &Position, dead: &[String]) -> Option<Outcome> {
    Some(position.result_without(&count::dead_points(position, dead)?))
}
