//! The engine when it has an opening book.

use plywood_core::random::{Generator, generator};
use plywood_core::{History, Insight, Notation, Remark, Report, Request, Search};
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::polyglot::Book;
use crate::{Move, Position};

/// A book move is searched this deep, only to give it a score and a line.
const DEPTH: u32 = 6;

/// The stream of a seed that a level's choices do not use.
const STREAM: u64 = 1;

/// The book's moves in the position, the heaviest first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BookMoves(pub Vec<BookMove>);

/// One of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BookMove {
    /// In UCI.
    #[serde(rename = "move")]
    pub mv: String,
    /// In SAN.
    pub san: String,
    /// Its share of the weights, and so of the games in which it is chosen.
    pub share: f64,
}

impl Insight for BookMoves {
    const NAME: &'static str = "book";

    fn remark(&self) -> Remark {
        let moves: Vec<_> =
            self.0.iter().map(|it| format!("{} {:.0}%", it.san, 100.0 * it.share)).collect();
        Remark::plain(format!("Book: {}", moves.join(", ")))
    }
}

pub struct WithBook {
    engine: Box<dyn Search<Position>>,
    book: Book,
    rng: Generator,
}

impl WithBook {
    pub fn new(engine: Box<dyn Search<Position>>, book: Book, seed: u64) -> Self {
        Self { engine, book, rng: generator(seed, STREAM) }
    }
}

impl Search<Position> for WithBook {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let (position, mut narrowed) = (history.position(), request.clone());
        let mut moves = self.book.moves(position);
        moves.retain(|(mv, _)| request.only.is_empty() || request.only.contains(mv));
        let wants_a_move =
            request.lines <= 1 && request.limits.mate.is_none() && !request.limits.is_unbounded();
        if wants_a_move
            && let Ok(&(mv, _)) = moves.choose_weighted(&mut self.rng, |&(_, weight)| weight)
        {
            narrowed.only = vec![mv];
            narrowed.limits.depth = Some(request.limits.depth.unwrap_or(DEPTH).min(DEPTH));
        }
        let mut report = self.engine.search(history, &narrowed, progress);
        let total: u32 = moves.iter().map(|(_, weight)| weight).sum();
        let describe = |&(mv, weight): &(Move, u32)| BookMove {
            mv: position.write_move(mv),
            san: position.display_move(mv),
            share: f64::from(weight) / f64::from(total),
        };
        if total > 0 {
            report.insights.set(BookMoves(moves.iter().map(describe).collect()));
        }
        report
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
        self.rng = generator(seed, STREAM);
    }
}
