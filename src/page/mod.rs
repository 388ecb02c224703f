//! All that the browser's board asks, as JSON in and JSON out, with no tie to HTTP.
//!
//! It keeps nothing: each [`Query`] brings its whole game. A query cannot name a file, a program or
//! an engine's option, and its work has limits, so it may come from a stranger.

mod board;
mod query;
mod readme;
mod reply;
mod searches;
mod sketch;
mod solutions;

use plywood_core::Error;

use crate::question::Watch;
use crate::questions::{Show, WriteRecord};
pub use query::Query;
use reply::json;
pub use searches::Allowance;

/// One of the things that a page can ask.
#[derive(Clone, Copy)]
pub struct Route {
    /// Its name, which follows `/api/` in the server.
    pub name: &'static str,
    /// How soon it answers.
    pub pace: Pace,
    answer: Answerer,
}

type Answerer = fn(&Query, Allowance, Watch<'_, String>) -> Result<String, Error>;

/// How a route answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// At once.
    Quick,
    /// After a search.
    Search,
    /// After a search that tells of its progress.
    Stream,
}

/// Every route.
pub const ROUTES: &[Route] = &[
    Route::new("show", Pace::Quick, |query, _, _| json(&query.board()?.ask(&Show)?)),
    Route::new("board", Pace::Quick, |query, _, _| board::describe(query)),
    Route::new("read", Pace::Quick, |query, _, _| json(&query.read_text()?)),
    Route::new("record", Pace::Quick, |query, _, _| json(&query.whole_game()?.ask(&WriteRecord)?)),
    Route::new("rules", Pace::Quick, |query, _, _| readme::as_html(query)),
    Route::new("sketch", Pace::Quick, |query, _, _| sketch::describe(query)),
    Route::new("move", Pace::Search, searches::choose_move),
    Route::new("solve", Pace::Search, |query, _, watch| solutions::solve(query, watch.signals)),
    Route::new("scramble", Pace::Search, |query, _, watch| {
        solutions::scramble(query, watch.signals)
    }),
    Route::new("analyze", Pace::Stream, searches::analyze),
    Route::new("review", Pace::Stream, searches::review),
];

impl Route {
    const fn new(name: &'static str, pace: Pace, answer: Answerer) -> Self {
        Self { name, pace, answer }
    }

    /// The route with this name.
    pub fn named(name: &str) -> Option<Self> {
        ROUTES.iter().copied().find(|route| route.name == name)
    }

    /// The answer as one line of JSON. So is each piece of progress.
    pub fn answer(
        self,
        query: &Query,
        allowance: Allowance,
        watch: Watch<'_, String>,
    ) -> Result<String, Error> {
        (self.answer)(query, allowance, watch)
    }
}
