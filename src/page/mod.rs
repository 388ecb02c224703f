//! All that the browser's board asks, as JSON in and JSON out, with no tie to HTTP.
//!
//! It keeps nothing: each [`Query`] brings its whole game. A query cannot name a file, a program or
//! an engine's option, and its work has limits, so it may come from a stranger.

mod about;
mod board;
mod document;
mod guide;
mod hand;
mod ply;
mod practice;
mod query;
mod reply;
mod scene;
mod searches;
mod sketch;
mod solutions;
mod standing;
#[cfg(test)]
mod types;

use plywood_core::Error;

use crate::by_name::to_json;
use crate::question::Watch;
use crate::questions::{Show, WriteRecord};
pub use practice::Cards;
pub use query::Query;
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
    Route::new("show", Pace::Quick, |query, _, _| to_json(&query.board()?.ask(&Show)?)),
    Route::new("board", Pace::Quick, |query, _, _| to_json(&board::describe(query)?)),
    Route::new("read", Pace::Quick, |query, _, _| to_json(&query.read_text()?)),
    Route::new("record", Pace::Quick, |query, _, _| {
        to_json(&query.whole_game()?.ask(&WriteRecord)?)
    }),
    Route::new("catalog", Pace::Quick, |_, _, _| to_json(&about::catalog()?)),
    Route::new("about", Pace::Quick, |query, _, _| to_json(&about::describe(query)?)),
    Route::new("guide", Pace::Quick, |query, _, _| to_json(&guide::describe(query)?)),
    Route::new("typed", Pace::Quick, |query, _, _| to_json(&hand::read(query)?)),
    Route::new("objection", Pace::Quick, |query, _, _| to_json(&hand::object(query)?)),
    Route::new("decode", Pace::Quick, |query, _, _| to_json(&document::decode::decode(query)?)),
    Route::new("open", Pace::Quick, |query, _, _| to_json(&document::open(query)?)),
    Route::new("save", Pace::Quick, |query, _, _| to_json(&document::save(query.document()?)?)),
    Route::new("sketch", Pace::Quick, |query, _, _| to_json(&sketch::describe(query)?)),
    Route::new("cards", Pace::Quick, |query, _, _| to_json(&practice::cards(query)?)),
    Route::new("puzzle", Pace::Quick, |query, _, _| to_json(&practice::puzzle(query)?)),
    Route::new("attempt", Pace::Search, practice::attempt),
    Route::new("move", Pace::Search, searches::choose_move),
    Route::new("solve", Pace::Search, |query, _, watch| solutions::solve(query, watch.signals)),
    Route::new("scramble", Pace::Search, |query, _, watch| {
        solutions::scramble(query, watch.signals)
    }),
    Route::new("analyze", Pace::Stream, searches::analysis::analyze),
    Route::new("review", Pace::Stream, searches::review::review),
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
