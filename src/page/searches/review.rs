//! The review of a whole game.

use std::time::Duration;

use plywood_core::{Error, InputError};
use plywood_view::{Outlook, review};
use serde::Serialize;

use super::Allowance;
use crate::board::Board;
use crate::by_name::to_json;
use crate::page::document::Judgement;
use crate::page::ply::Ply;
use crate::page::query::Query;
use crate::page::reply::WithPage;
use crate::question::Watch;
use crate::questions::Review;

/// The most that the first searches of a review may take together.
const MOST_TIME: Duration = Duration::from_secs(120);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewProgress {
    done: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewView {
    moves: Vec<Reviewed>,
    accuracy: Vec<Option<f64>>,
    /// Lines on each seat: its errors by kind and phase, and with a doubling cube its PR and its luck.
    remarks: Vec<String>,
    /// Those that name the opening.
    tags: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reviewed {
    /// Its place in the game, from 1.
    ply: usize,
    judged: Judgement,
    /// For an error, what should have been played.
    better: Vec<Ply>,
    /// And the play after it that punishes it.
    refutation: Vec<Ply>,
}

pub fn review(
    query: &Query,
    allowance: Allowance,
    mut watch: Watch<'_, String>,
) -> Result<String, Error> {
    let board = query.whole_game()?;
    let mut search = allowance.for_search(query.limits(board.game().coach().time.as_secs_f64())?);
    let most = MOST_TIME / board.record().moves.len().max(1) as u32;
    let is_cut = query.asked.time.is_some() && search.time > Some(most);
    search.time = search.time.min(Some(most));
    let signals = watch.signals;
    let mut tell = |done| {
        to_json(&board.warned(ReviewProgress { done }))
            .into_iter()
            .for_each(|news| watch.tell(news));
    };
    let mut answer =
        board.ask_with(&Review { search, rating: None }, Watch::new(signals).telling(&mut tell))?;
    answer
        .warnings
        .extend(is_cut.then(|| format!("a move of so long a game gets only {most:.0?}")));
    to_json(&WithPage { page: ReviewView::new(&board, &answer)?, answer })
}

impl ReviewView {
    fn new(board: &Board, review: &review::Review) -> Result<Self, InputError> {
        let game = board.game();
        let reviewed = |judged: &review::Judged| {
            let line = |plies, line| match judged.grade {
                Some(_) => Ply::line(&game.replay(board.record(), plies)?, line),
                None => Ok(Vec::new()),
            };
            let judgement = Judgement {
                expectation: (judged.expectation * 1e3).round() / 1e3,
                grade: judged.grade.map(|grade| grade.name().to_lowercase()),
                verdict: judged.verdict(),
                score: Outlook::new(game, judged.seat).score(judged.score),
            };
            let (better, refutation) =
                (line(judged.ply - 1, &judged.line)?, line(judged.ply, &judged.refutation)?);
            Ok(Reviewed { ply: judged.ply, judged: judgement, better, refutation })
        };
        let tags = [("ECO", &review.eco), ("Opening", &review.opening)];
        Ok(Self {
            moves: review.moves.iter().map(reviewed).collect::<Result<_, InputError>>()?,
            accuracy: review.players.iter().map(|player| player.accuracy).collect(),
            remarks: review.remarks().collect(),
            tags: tags
                .into_iter()
                .filter_map(|(name, value)| Some((name.to_owned(), value.clone()?)))
                .collect(),
        })
    }
}
