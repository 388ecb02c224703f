//! Tournaments, in which Python's functions can play.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use plywood::base::threads::STACK_BYTES;
use plywood::base::{MAX_THREADS, parse_duration};
use plywood::view::AnyState;
use plywood::{Error, InputError, Signals};
use plywood_arena::plan::Bot;
use plywood_arena::{Plan, Tournament, Watcher};
use pyo3::prelude::*;

use crate::board::Board;
use crate::calls::{from_json, interruptible, raise, to_json};

#[derive(FromPyObject)]
pub enum Entrant {
    Described(String),
    Function(String, Py<PyAny>),
}

#[derive(serde::Deserialize)]
struct Settings {
    games: u64,
    seed: u64,
    threads: Option<usize>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<f64>,
    tc: Option<String>,
    sprt: Option<String>,
    openings: Option<PathBuf>,
    max_plies: Option<usize>,
    out: Option<PathBuf>,
}

/// What the threads of a tournament tell the caller.
#[derive(Default)]
struct News {
    signals: Signals,
    warnings: Mutex<Vec<String>>,
    /// The first exception of a function, which ends the tournament.
    exception: OnceLock<PyErr>,
}

impl Watcher for News {
    fn warn(&self, text: &str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(text.to_owned());
    }

    fn progress(&self, _: u64, _: u64, _: &str) {}
}

/// The summary as JSON, and the warnings.
#[pyfunction]
pub fn tournament(
    py: Python<'_>,
    board: &Board,
    entrants: Vec<Entrant>,
    settings: &str,
) -> PyResult<(String, Vec<String>)> {
    let (board, news, settings) = (&board.0, Arc::default(), from_json::<Settings>(settings)?);
    let bots = entrants.into_iter().map(|entrant| entrant.into_bot(board, &news));
    let plan = settings.plan(bots.collect::<Result<_, _>>().map_err(raise)?).map_err(raise)?;
    let summary = interruptible(py, &news.signals, || {
        let (entry, pool) = (plywood::find_game(board.game().about().name)?, settings.pool(&plan)?);
        let ready = Tournament::prepare(entry, board.game().setup(), plan, &news.signals, &*news)?;
        pool.install(|| ready.run(settings.out.as_deref()))
    });
    if let Some(exception) = news.exception.get() {
        return Err(exception.clone_ref(py));
    }
    let warnings = news.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone();
    Ok((to_json(&summary?)?, warnings))
}

impl Entrant {
    fn into_bot(self, board: &plywood::Board, news: &Arc<News>) -> Result<Bot, InputError> {
        let (name, function) = match self {
            Self::Described(text) => return text.parse(),
            Self::Function(name, function) => (name, function),
        };
        let (board, news) = (board.clone(), Arc::clone(news));
        Bot::function(&name, move |state: &AnyState| {
            let board = Board::from(board.following(state));
            Python::attach(|py| function.call1(py, (board,))?.extract(py)).map_err(|exception| {
                news.exception.get_or_init(|| exception);
                news.signals.stop();
                "an exception".to_owned()
            })
        })
    }
}

impl Settings {
    fn plan(&self, bots: Vec<Bot>) -> Result<Plan, InputError> {
        let mut plan = Plan::new(bots, self.games);
        (plan.seed, plan.allowance.depth, plan.allowance.nodes) =
            (self.seed, self.depth, self.nodes);
        plan.allowance.time =
            self.time.map(|time| parse_duration(&time.to_string())).transpose()?;
        plan.allowance.clock = self.tc.as_deref().map(str::parse).transpose()?;
        plan.sprt = self.sprt.as_deref().map(str::parse).transpose()?;
        plan.openings.book.clone_from(&self.openings);
        plan.adjudication.max_plies = self.max_plies;
        Ok(plan)
    }

    /// By default the searches together fill the cores.
    fn pool(&self, plan: &Plan) -> Result<rayon::ThreadPool, Error> {
        let games = self.threads.unwrap_or((plywood::cores() / plan.width()).max(1));
        if !(1..=MAX_THREADS).contains(&games) {
            return Err(
                InputError::new(format!("threads is 1 to {MAX_THREADS}, not {games}")).into()
            );
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(games).stack_size(STACK_BYTES);
        pool.build().map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))
    }
}
