//! The cube among Plywood's games.

use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::epd::{self, Operation};
use plywood_core::primer::Primer;
use plywood_core::text::quoted;
use plywood_core::{About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup};

use crate::engine::Engine;
use crate::notation::{self, missing_lines};
use crate::pocket;
use crate::size::Size;
use crate::state::State;
use crate::steps::workshop::Workshop;
use crate::tables::Tables;

/// The Rubik's cube, with three layers or with two.
#[derive(Clone)]
pub struct RubiksCube {
    pub(crate) tables: Arc<Tables>,
    pub(crate) size: Size,
}

impl RubiksCube {
    /// A cube with three layers, whose solvers keep their tables in `cache`.
    pub fn with_cache(cache: Cache) -> Self {
        Self { tables: Arc::new(Tables::new(cache)), size: Size::Three }
    }
}

impl Game for RubiksCube {
    type Position = State;

    const ABOUT: &'static About = &About {
        name: "cube",
        title: "the Rubik's cube",
        variants: &["standard", "2x2"],
        rules: &[],
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] =
        &["rubik", "rubiks", "rubiks-cube", "zauberwürfel"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        let size = if setup.variant.as_deref() == Some("2x2") { Size::Two } else { Size::Three };
        Ok(Self { size, ..Self::with_cache(Cache::default()) })
    }

    fn seats(&self) -> &[&'static str] {
        &["solver"]
    }

    fn start(&self) -> State {
        State::SOLVED.of_size(self.size)
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<State, InputError> {
        notation::read_position(text, self.size, warnings)
    }

    /// Moves look like opcodes, so a stray semicolon could hide half a scramble.
    fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(State, Vec<Operation>), InputError> {
        let (position, operations) = epd::split_at_first_operation(line);
        let is_in_comment = position.contains("//") && !position.contains('\n');
        let operations = epd::read_operations(if is_in_comment { "" } else { operations })?;
        let is_stray = |operation: &&Operation| {
            !epd::is_known_opcode(&operation.opcode) || operation.operands.is_empty()
        };
        if let Some(stray) = operations.iter().find(is_stray) {
            let opcode = quoted(&stray.opcode);
            return Err(InputError::new(format!("{opcode} follows a ';' but is no EPD operation")));
        }
        Ok((self.read_position(position, warnings)?, operations))
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<State>>, Error> {
        options.check_names(&[])?;
        Ok(match self.size {
            Size::Two => Box::new(pocket::Engine(Workshop::new(None))),
            Size::Three => Box::new(Engine::new(Arc::clone(&self.tables), options)?),
        })
    }

    fn bench_suite(&self) -> &'static str {
        match self.size {
            Size::Two => "R U' F2 R' U F' R2 U' F R' U2 acd 11;",
            Size::Three => include_str!("../bench.epd"),
        }
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { size: self.size, ..Self::with_cache(cache) }
    }

    fn capabilities(&self) -> Capabilities<State> {
        Capabilities {
            puzzle: Some(Box::new(self.clone())),
            editor: Some(Box::new(self.clone())),
            tables: Tables::recipes,
            missing_lines: match self.size {
                Size::Two => |rows| missing_lines(rows, Size::Two),
                Size::Three => |rows| missing_lines(rows, Size::Three),
            },
            primer: Primer::new(include_str!("../GUIDE.md")),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
