//! Any game.

use plywood_core::cache::Cache;
use plywood_core::epd::Operation;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, ErrorKind, Game, InputError, Position, Seat, Setup,
};
use plywood_search::mcts::{Mcts, RandomPlayouts};

use crate::{AnyEngine, AnySolution, AnyState, FirstDefaults};

/// A line in a list of games.
#[derive(Clone, Copy, Debug)]
pub struct GameEntry {
    about: &'static About,
    readme: &'static str,
    other_names: &'static [&'static str],
    first_defaults: FirstDefaults,
    open: fn(&Setup, Cache) -> Result<AnyGame, InputError>,
}

impl GameEntry {
    /// The entry of `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            about: G::ABOUT,
            readme: G::README,
            other_names: G::OTHER_NAMES,
            first_defaults: FirstDefaults::of::<G>(),
            open: |setup, cache| Ok(AnyGame::new(G::new(setup)?, setup, cache)),
        }
    }

    /// The game's names, variants and switches.
    pub fn about(&self) -> &'static About {
        self.about
    }

    /// See [`Game::README`].
    pub fn readme(&self) -> &'static str {
        self.readme
    }

    /// Whether this is one of its names, in any case and with any signs between the words.
    pub fn is_named(&self, name: &str) -> bool {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let mut names = [&self.about.name, &self.about.title].into_iter().chain(self.other_names);
        names.any(|own| letters(own) == letters(name))
    }

    /// Its switches whose defaults have changed.
    pub fn first_defaults(&self) -> FirstDefaults {
        self.first_defaults
    }

    /// The game under these rules, with its tables in the default cache.
    pub fn open(&self, setup: &Setup) -> Result<AnyGame, InputError> {
        self.open_with(setup, Cache::default())
    }

    /// The game under these rules, with its tables in `cache`.
    pub fn open_with(&self, setup: &Setup, cache: Cache) -> Result<AnyGame, InputError> {
        setup.check(self.about)?;
        (self.open)(setup, cache)
    }
}

/// A [`Game`] of any type.
pub struct AnyGame {
    about: &'static About,
    setup: Setup,
    first_defaults: FirstDefaults,
    seats: Vec<&'static str>,
    sides: Vec<usize>,
    start: AnyState,
    bench_suite: &'static str,
    opening_plies: usize,
    cache: Cache,
    pub(crate) capabilities: Capabilities<AnyState, AnySolution>,
    game: Box<dyn ErasedGame>,
}

impl AnyGame {
    fn new<G: Game>(game: G, setup: &Setup, cache: Cache) -> Self {
        let game = game.with_tables_in(cache.clone());
        let (seats, start) = (game.seats().to_vec(), game.start());
        Self {
            about: G::ABOUT,
            setup: setup.clone(),
            first_defaults: FirstDefaults::of::<G>(),
            sides: (0..seats.len()).map(|seat| start.side(Seat(seat as u8))).collect(),
            seats,
            start: AnyState::new(start),
            bench_suite: game.bench_suite(),
            opening_plies: game.opening_plies(),
            cache,
            capabilities: game.capabilities().wrapped(
                AnyState::new,
                AnyState::position_as,
                AnySolution::new,
            ),
            game: Box::new(game),
        }
    }

    /// The game's names, variants and switches.
    pub fn about(&self) -> &'static About {
        self.about
    }

    /// The variant and the switches that it was opened with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same as a file must state them.
    pub fn setup_to_store(&self) -> Setup {
        self.first_defaults.to_store(self.setup.clone())
    }

    /// Its switches whose defaults have changed.
    pub fn first_defaults(&self) -> FirstDefaults {
        self.first_defaults
    }

    /// The names of the seats.
    pub fn seats(&self) -> &[&'static str] {
        &self.seats
    }

    /// The seat with this name, or with this number from 1.
    pub fn seat_named(&self, name: &str) -> Result<Seat, InputError> {
        let fits = |&(number, seat): &(u8, &&str)| {
            seat.eq_ignore_ascii_case(name.trim()) || name.trim().parse() == Ok(number)
        };
        (1..).zip(&self.seats).find(fits).map(|(number, _)| Seat(number - 1)).ok_or_else(|| {
            let (name, seats) = (plywood_core::text::quoted(name), self.seats.join(", "));
            InputError::new(format!("there is no seat {name}; they are: {seats}"))
        })
    }

    /// See [`Position::side`].
    pub fn side(&self, seat: Seat) -> usize {
        self.sides.get(seat.index()).copied().unwrap_or(seat.index())
    }

    /// How many sides the seats play for.
    pub fn count_sides(&self) -> usize {
        self.sides.iter().max().map_or(0, |last| last + 1)
    }

    /// The usual first position.
    pub fn start(&self) -> AnyState {
        self.start.clone()
    }

    /// See [`Game::bench_suite`].
    pub fn bench_suite(&self) -> &'static str {
        self.bench_suite
    }

    /// See [`Game::opening_plies`].
    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// Where its tables are kept.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Reads a position. Whatever had to be repaired is told in `warnings`.
    pub fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<AnyState, InputError> {
        self.game.read_position(text, warnings).map_err(bad_position)
    }

    /// Reads a line of a file: a position, and any operations after it.
    pub fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(AnyState, Vec<Operation>), InputError> {
        self.game.read_epd(line, warnings).map_err(bad_position)
    }

    /// The game's engine. Beside its own options it takes `level` (1 to 10), `tables` (whether it
    /// plays from the solved tables that are there) and `variety` (how much worse than the best its
    /// first moves may be, in hundredths of a man).
    pub fn engine(&self, options: &EngineOptions) -> Result<AnyEngine, Error> {
        self.game.engine(options)
    }

    /// A Monte Carlo tree search that knows nothing of the game but its rules.
    pub fn mcts(&self, options: &EngineOptions) -> Result<AnyEngine, Error> {
        self.game.mcts(options)
    }
}

fn bad_position(error: InputError) -> InputError {
    error.with_kind(ErrorKind::BadPosition)
}

/// What needs the game's own types at every call.
trait ErasedGame: Send + Sync {
    fn read_position(&self, text: &str, warnings: &mut Vec<String>)
    -> Result<AnyState, InputError>;
    fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(AnyState, Vec<Operation>), InputError>;
    fn engine(&self, options: &EngineOptions) -> Result<AnyEngine, Error>;
    fn mcts(&self, options: &EngineOptions) -> Result<AnyEngine, Error>;
}

impl<G: Game> ErasedGame for G {
    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<AnyState, InputError> {
        Game::read_position(self, text, warnings).map(AnyState::new)
    }

    fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(AnyState, Vec<Operation>), InputError> {
        let (position, operations) = Game::read_epd(self, line, warnings)?;
        warnings.extend(plywood_core::epd::unknown_operations(&operations));
        Ok((AnyState::new(position), operations))
    }

    fn engine(&self, options: &EngineOptions) -> Result<AnyEngine, Error> {
        crate::options::engine(self, options).map(AnyEngine::new)
    }

    fn mcts(&self, options: &EngineOptions) -> Result<AnyEngine, Error> {
        options.check_names(&[])?;
        let search = Mcts::new(|| RandomPlayouts::new(Game::seats(self).len()), options)?;
        Ok(AnyEngine::new::<G::Position>(Box::new(search)))
    }
}
