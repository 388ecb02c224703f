//! The review of a whole game.

use std::time::Duration;

use plywood_core::{Error, InputError};
use plywood_view::review;
use serde::Serialize;

use super::Allowance;
use crate::board::Board;
use crate::page::document::Judgement;
use crate::page::outlook::Outlook;
use crate::page::ply::Ply;
use crate::page::query::Query;
use crate::page::reply::{WithPage, json};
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
    /// In a game with dice and a doubling cube, a line for each seat with its PR and its luck.
    ratings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reviewed {
    /// Its place in the game, from 1.
    ply: usize,
    judged: Judgement,
    /// For an error, what should have been played.
    better: Vec<Ply>,
}

pub fn review(
    query: &Query,
    allowance: Allowance,
    mut watch: Watch<'_, String>,
) -> Result<String, Error> {
    let (board, mut search) = (query.whole_game()?, allowance.for_search(query.limits(0.1)?));
    let most = MOST_TIME / board.record().moves.len().max(1) as u32;
    let is_cut = query.asked.time.is_some() && search.time > Some(most);
    search.time = search.time.min(Some(most));
    let signals = watch.signals;
    let mut tell = |done| {
        json(&board.warned(ReviewProgress { done })).into_iter().for_each(|news| watch.tell(news));
    };
    let mut answer = board.ask_with(&Review { search }, Watch::new(signals).telling(&mut tell))?;
    answer
        .warnings
        .extend(is_cut.then(|| format!("a move of so long a game gets only {most:.0?}")));
    json(&WithPage { page: ReviewView::new(&board, &answer)?, answer })
}

impl ReviewView {
    fn new(board: &Board, review: &review::Review) -> Result<Self, InputError> {
        let game = board.game();
        let reviewed = |judged: &review::Judged| {
            let outlook = Outlook::new(game, judged.seat);
            let [best, score] = [judged.best_score, judged.score].map(|score| outlook.score(score));
            let better = match judged.grade {
                Some(_) => Ply::line(&game.replay(board.record(), judged.ply - 1)?, &judged.line)?,
                None => Vec::new(),
            };
            let judgement = Judgement {
                expectation: (judged.expectation * 1e3).round() / 1e3,
                grade: judged.grade.map(|grade| grade.name().to_lowercase()),
                verdict: judged.grade.map(|grade| grade.verdict(best, &score)),
                score,
            };
            Ok(Reviewed { ply: judged.ply, judged: judgement, better })
        };
        Ok(Self {
            moves: review.moves.iter().map(reviewed).collect::<Result<_, InputError>>()?,
            accuracy: review.players.iter().map(|player| player.accuracy).collect(),
            ratings: review.ratings().collect(),
        })
    }
}
