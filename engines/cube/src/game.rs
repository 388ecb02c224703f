//! The cube among Plywood's games.

use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::epd::{self, Operation};
use plywood_core::primer::Primer;
use plywood_core::puzzle::{Puzzle, Solid, SolveOptions, Solver};
use plywood_core::random::Generator;
use plywood_core::text::quoted;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup, Signals,
};

use crate::cube::Cube;
use crate::engine::Engine;
use crate::notation::{self, read_cube, read_moves};
use crate::solver::CubeSolver;
use crate::state::State;
use crate::stickers::Stickers;
use crate::tables::Tables;

/// The Rubik's cube, with three layers.
#[derive(Clone)]
pub struct RubiksCube {
    tables: Arc<Tables>,
}

impl RubiksCube {
    /// A cube whose solvers keep their tables in `cache`.
    pub fn with_cache(cache: Cache) -> Self {
        Self { tables: Arc::new(Tables::new(cache)) }
    }
}

impl Game for RubiksCube {
    type Position = State;

    const ABOUT: &'static About =
        &About { name: "cube", title: "the Rubik's cube", variants: &["standard"], rules: &[] };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        Ok(Self::with_cache(Cache::default()))
    }

    fn seats(&self) -> &[&'static str] {
        &["solver"]
    }

    fn start(&self) -> State {
        State::SOLVED
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<State, InputError> {
        notation::read_position(text, warnings)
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
        Ok(Box::new(Engine::new(Arc::clone(&self.tables), options)?))
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self::with_cache(cache)
    }

    fn capabilities(&self) -> Capabilities<State> {
        Capabilities {
            puzzle: Some(Box::new(self.clone())),
            editor: Some(Box::new(self.clone())),
            tables: Tables::recipes,
            missing_lines: notation::missing_lines,
            primer: Primer::new(include_str!("../GUIDE.md")),
            ..Capabilities::default()
        }
    }
}

impl Puzzle for RubiksCube {
    fn solver(&self, options: &SolveOptions) -> Result<Box<dyn Solver>, InputError> {
        Ok(Box::new(CubeSolver::new(Arc::clone(&self.tables), options)?))
    }

    fn random_state(&self, rng: &mut Generator) -> String {
        Stickers::from(&Cube::random(rng)).to_string()
    }

    fn scramble_to(&self, state: &str, signals: &Signals) -> Result<String, Error> {
        let mut options = SolveOptions::default();
        options.target = Some(state.to_owned());
        Ok(self.solver(&options)?.solve("", "", signals, &mut |_| {})?.moves)
    }

    fn solid(&self, state: &str, moves: &str) -> Result<Solid, InputError> {
        Ok(crate::solid::solid(&read_cube(state)?.state, &read_moves(moves)?))
    }
}
