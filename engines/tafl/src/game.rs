//! Hnefatafl among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::coach::Coach;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, RuleSwitch, Search, Setup,
    built_in,
};
use plywood_search::fitted::Fitted;

use crate::board::Board;
use crate::evaluation::Judge;
use crate::notation;
use crate::position::{Position, Rules};

const LARGE: &str = "3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3 t";
const SMALL: &str = "3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3 t";

/// Hnefatafl, or one of its variants.
#[derive(Clone, Copy, Debug)]
pub struct Tafl {
    fitted: Fitted<Judge>,
}

impl Game for Tafl {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "tafl",
        title: "Hnefatafl",
        variants: &["copenhagen", "fetlar", "brandubh"],
        rules: &[RuleSwitch {
            name: "weak-king",
            default: "false",
            help: "Two attackers capture the king, except on the throne or next to it",
        }],
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["hnefatafl"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, weak_king) =
            (setup.variant_of(Self::ABOUT)?, setup.rule("weak-king")?.unwrap_or(false));
        let (board, start, weights) = match variant {
            "fetlar" => (Board::LARGE, LARGE, built_in!("weights/fetlar.weights")),
            "brandubh" if weak_king => {
                (Board::SMALL, SMALL, built_in!("weights/brandubh-weak-king.weights"))
            }
            "brandubh" => (Board::SMALL, SMALL, built_in!("weights/brandubh.weights")),
            _ => (Board::LARGE, LARGE, built_in!("weights/copenhagen.weights")),
        };
        let rules = Rules { board, is_copenhagen: variant != "fetlar", weak_king };
        Ok(Self { fitted: Fitted::new(notation::read(start, rules, &mut Vec::new())?, weights) })
    }

    fn seats(&self) -> &[&'static str] {
        &["attackers", "defenders"]
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read(text, self.fitted.start().rules, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        4
    }

    fn capabilities(&self) -> Capabilities<Position> {
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted)),
            arranger: Some(Box::new(RanksAndSide("tT"))),
            primer: Primer::new(include_str!("../GUIDE.md")).with_pieces([
                (0, "attacker", notation::ATTACKER),
                (1, "defender", notation::DEFENDER),
                (1, "king", notation::KING),
            ]),
            coach: Coach::counting(["man", "men"], |at, seat| {
                [at.attackers, at.defenders][seat.index()].count_ones()
            }),
            study_nodes: 1600,
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
