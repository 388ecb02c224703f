//! What only some games have.

use crate::arranger::Arranger;
use crate::cache::Recipe;
use crate::coach::Coach;
use crate::editor::Editor;
use crate::learning::Episode;
use crate::picture::Picture;
use crate::primer::Primer;
use crate::puzzle::Puzzle;
use crate::random::Generator;
use crate::record::RecordFormat;
use crate::solved::Solution;
use crate::survey::Survey;
use crate::{Chances, Constant, Error, InputError, Outcome, Score, Seat};

/// A function that a game offers.
macro_rules! offered {
    ($($signature:tt)*) => { Box<dyn Fn$($signature)* + Send + Sync> };
}

/// What a game offers beyond its rules and its engine. Name those that it has, and take the rest
/// from [`Default`].
///
/// `P` is a position, and `S` a solution.
#[expect(clippy::type_complexity, reason = "each signature is best read in its place")]
pub struct Capabilities<P, S = Box<dyn Solution<P>>> {
    /// Its usual record, such as PGN.
    pub records: Option<Box<dyn RecordFormat>>,
    /// How people paint boards of their own.
    pub editor: Option<Box<dyn Editor>>,
    /// How people set up its pieces.
    pub arranger: Option<Box<dyn Arranger>>,
    /// What a newcomer is told.
    pub primer: Primer,
    /// The solver, if it is a puzzle.
    pub puzzle: Option<Box<dyn Puzzle>>,
    /// What makes its engine's weights.
    #[cfg(feature = "train")]
    pub trainer: Option<Box<dyn crate::training::Trainer>>,
    /// The numbers that its engine takes as options, and that games can tune.
    pub constants: Vec<Constant>,
    /// The tables that its engine and solvers build on first use.
    pub tables: fn() -> Vec<Box<dyn Recipe>>,
    /// Opens the exact values of its positions, if tables can hold them under these rules.
    pub solution: offered!(() -> Option<S>),
    /// Draws one of its starts, if it has several.
    pub random_start: Option<offered!((&mut Generator) -> P)>,
    /// The position once chance has played this, in place of whatever it has played already.
    pub set_chance: Option<offered!((&P, &str) -> Result<P, InputError>)>,
    /// Whether a seat could still win. Running out of time against those who cannot is a draw.
    pub can_win: offered!((&P, Seat) -> bool),
    /// What a score of the engine means for the side to move, if the game has measured that.
    pub chances: offered!((&P, Score) -> Option<Chances>),
    /// How outside programs play it.
    pub protocol: Option<Protocol<P>>,
    /// How its players may agree on the result, in place of playing on.
    pub settlement: Option<Settlement<P>>,
    /// Opens the endgame tables of other makers in the folders of a path, for up to so many pieces.
    pub endgames: Option<offered!((&str, u32) -> Result<Endgames<P>, Error>)>,
    /// Its part in reviews.
    pub coach: Coach<P>,
    /// Where the players have gone in these games from a position.
    pub survey: Option<offered!((&P, &[&[String]]) -> Option<Survey>)>,
    /// Begins a game for learners, if it can: [`learning::episode`](crate::learning::episode).
    pub episode: offered!((&P, usize, &mut Generator) -> Option<Box<dyn Episode>>),
    /// The nodes for each move of a study, unless a user sets a limit.
    pub study_nodes: u64,
    /// How many of the best moves an analysis shows, unless it is asked for a number.
    pub usual_lines: usize,
    /// How many more lines are needed, if these of a file begin one position that takes several.
    pub missing_lines: fn(&[&str]) -> Option<usize>,
}

/// The protocol in which outside programs play a game.
pub struct Protocol<P> {
    /// Its name, such as `uci`.
    pub name: &'static str,
    /// The options that a program must switch on, or the commands that it should prefer, to play from a position.
    pub switches: offered!((&P) -> &'static [&'static str]),
    /// The commands that set a position up, where the protocol has no notation for one.
    pub setup: offered!((&P) -> Vec<String>),
    /// Its own way to write positions and moves, if it has one.
    pub spelling: Option<Spelling<P>>,
}

/// From a game's notation to a protocol's, and back.
pub struct Spelling<P> {
    /// The position, as the protocol writes it.
    pub write_position: offered!((&P) -> String),
    /// A position of the protocol, in the game's notation.
    pub read_position: offered!((&str) -> Result<String, InputError>),
    /// A legal move, as the protocol writes it.
    pub write_move: offered!((&P, &str) -> Option<String>),
    /// A move of the protocol in the game's notation, if it is legal.
    pub read_move: offered!((&P, &str) -> Option<String>),
}

/// Each seat's share of the win under perfect play, where tables know it. It fails on a damaged one.
pub type Endgames<P> = offered!((&P) -> Result<Option<[f64; 2]>, InputError>);

/// An end by agreement on which pieces are dead.
pub struct Settlement<P> {
    /// The points whose pieces could not escape capture, sorted by name.
    pub dead_pieces: offered!((&P) -> Vec<String>),
    /// The result without the pieces on these points, if all are points.
    pub result: offered!((&P, &[String]) -> Option<Outcome>),
    /// The same as a picture: the dead pieces, whose each point is, and the count in its notes.
    pub count: offered!((&P, &[String]) -> Option<Picture>),
}

impl<P> Protocol<P> {
    /// A protocol that needs neither switches nor setup.
    pub fn new(name: &'static str) -> Self {
        Self { name, switches: Box::new(|_| &[]), setup: Box::new(|_| Vec::new()), spelling: None }
    }
}

impl<P: 'static> Protocol<P> {
    fn wrapped<Q: 'static>(self, unwrap: fn(&Q) -> Option<&P>) -> Protocol<Q> {
        let Self { name, switches, setup, spelling } = self;
        let spelling = spelling.map(|own| Spelling {
            write_position: Box::new(move |at| {
                unwrap(at).map(&own.write_position).unwrap_or_default()
            }),
            read_position: own.read_position,
            write_move: Box::new(move |at, text| (own.write_move)(unwrap(at)?, text)),
            read_move: Box::new(move |at, text| (own.read_move)(unwrap(at)?, text)),
        });
        Protocol {
            name,
            switches: Box::new(move |at| unwrap(at).map_or(&[], &switches)),
            setup: Box::new(move |at| unwrap(at).map(&setup).unwrap_or_default()),
            spelling,
        }
    }
}

impl<P, S> Default for Capabilities<P, S> {
    fn default() -> Self {
        Self {
            records: None,
            editor: None,
            arranger: None,
            primer: Primer::default(),
            puzzle: None,
            #[cfg(feature = "train")]
            trainer: None,
            constants: Vec::new(),
            tables: Vec::new,
            solution: Box::new(|| None),
            random_start: None,
            set_chance: None,
            can_win: Box::new(|_, _| true),
            chances: Box::new(|_, _| None),
            protocol: None,
            settlement: None,
            endgames: None,
            coach: Coach::default(),
            survey: None,
            episode: Box::new(|_, _, _| None),
            study_nodes: 4000,
            usual_lines: 1,
            missing_lines: |_| None,
        }
    }
}

impl<P: 'static, S: 'static> Capabilities<P, S> {
    /// The same for positions in a wrapper `Q`. One that holds no `P` gets empty answers.
    pub fn wrapped<Q: 'static, T: 'static>(
        self,
        wrap: fn(P) -> Q,
        unwrap: fn(&Q) -> Option<&P>,
        wrap_solution: fn(S) -> T,
    ) -> Capabilities<Q, T> {
        let Self { solution, can_win, chances, episode, .. } = self;
        let foreign = || InputError::new("the position is of another game");
        Capabilities {
            records: self.records,
            editor: self.editor,
            arranger: self.arranger,
            primer: self.primer,
            puzzle: self.puzzle,
            #[cfg(feature = "train")]
            trainer: self.trainer,
            constants: self.constants,
            tables: self.tables,
            solution: Box::new(move || solution().map(wrap_solution)),
            random_start: (self.random_start)
                .map(|draw| Box::new(move |rng: &mut Generator| wrap(draw(rng))) as _),
            set_chance: self.set_chance.map(|set| {
                Box::new(move |at: &Q, text: &str| {
                    set(unwrap(at).ok_or_else(foreign)?, text).map(wrap)
                }) as _
            }),
            can_win: Box::new(move |at, seat| unwrap(at).is_some_and(|at| can_win(at, seat))),
            chances: Box::new(move |at, score| chances(unwrap(at)?, score)),
            protocol: self.protocol.map(|protocol| protocol.wrapped(unwrap)),
            endgames: self.endgames.map(|open| {
                Box::new(move |path: &str, most_pieces| {
                    let probe = open(path, most_pieces)?;
                    Ok(Box::new(move |at: &Q| unwrap(at).map_or(Ok(None), &probe)) as Endgames<Q>)
                }) as _
            }),
            settlement: self.settlement.map(|Settlement { dead_pieces, result, count }| {
                Settlement {
                    dead_pieces: Box::new(move |at| {
                        unwrap(at).map(&dead_pieces).unwrap_or_default()
                    }),
                    result: Box::new(move |at, dead| result(unwrap(at)?, dead)),
                    count: Box::new(move |at, dead| count(unwrap(at)?, dead)),
                }
            }),
            coach: self.coach.wrapped(unwrap),
            survey: self.survey.map(|survey| {
                Box::new(move |at: &Q, games: &[&[String]]| survey(unwrap(at)?, games)) as _
            }),
            episode: Box::new(move |at, plies, rng| episode(unwrap(at)?, plies, rng)),
            study_nodes: self.study_nodes,
            usual_lines: self.usual_lines,
            missing_lines: self.missing_lines,
        }
    }
}
