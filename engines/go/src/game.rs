//! Go in the list of games.

use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Outcome, Protocol, RuleSwitch,
    Search, Settlement, Setup,
};

use crate::engine::{Constants, Engine};
use crate::rules::point::{Colour, Point};
use crate::{Position, notation};

/// The game of Go, with area scoring.
#[derive(Clone, Debug)]
pub struct Go {
    start: Position,
    /// The komi that a user asked for, which also replaces that of a record.
    pub(crate) given_komi: Option<f64>,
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
        ],
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["baduk", "weiqi", "igo"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let size = match setup.variant_of(Self::ABOUT)? {
            "19x19" => 19,
            "13x13" => 13,
            _ => 9,
        };
        let given_komi = setup.rule("komi")?;
        let empty = Position::new(size, given_komi.unwrap_or(7.5))?;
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
        Ok(Self { start, given_komi })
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
        notation::read_position(text, self.start.size(), self.start.komi)
    }

    /// The engine plays on boards of any size and komi.
    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        Ok(Box::new(Engine::new(options)?))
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
            protocol: Some(Protocol { setup: Box::new(gtp_setup), ..Protocol::new("gtp") }),
            settlement: Some(Settlement {
                dead_pieces: Box::new(dead_pieces),
                result: Box::new(settle),
                count: Box::new(crate::count::picture),
            }),
            study_nodes: 640,
            arranger: Some(Box::new(self.clone())),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([
                    (0, "black stone", notation::STONES[0]),
                    (1, "white stone", notation::STONES[1]),
                ])
                .with_choice("handicap", &["0", "2", "3", "4", "5", "6", "7", "8", "9"]),
            ..Capabilities::default()
        }
    }
}

fn gtp_setup(start: &Position) -> Vec<String> {
    let rules = [
        format!("boardsize {}", start.size()),
        "clear_board".to_owned(),
        format!("komi {}", start.komi),
    ];
    let stone = |point: Point| {
        let is_black = start.board.at(point) == Colour::Black.stone();
        format!("play {} {point}", if is_black { "black" } else { "white" })
    };
    rules.into_iter().chain(start.stones().map(stone)).collect()
}

fn dead_pieces(position: &Position) -> Vec<String> {
    let mut names: Vec<_> = position.dead_stones().iter().map(Point::to_string).collect();
    names.sort();
    names
}

fn settle(position: &Position, dead: &[String]) -> Option<Outcome> {
    let dead: Vec<_> =
        dead.iter().map(|name| position.read_point(name).ok()).collect::<Option<_>>()?;
    Some(position.result_without(&dead, "larger area without the dead stones"))
}
