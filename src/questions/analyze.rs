//! The best moves of a position.

use std::time::Duration;

use plywood_core::{
    Chances, Error, ErrorKind, InputError, Insights, Limits, Line, MAX_DEPTH, Outcome, Report,
    Request, Score, Turn,
};
use plywood_view::{AnyEngine, AnyGame};
use serde::{Deserialize, Serialize};

use super::settings::{SearchSettings, cores, search_setters, setters, within};
use super::show::{PositionText, Step};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;
use crate::words;

const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_HASH_MIB: usize = 64;

/// Asks for the best moves. By default it searches for 2 s, on all cores, with 64 MiB of hash.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Analyze {
    /// The engine and its limits.
    #[serde(flatten)]
    pub search: SearchSettings,
    /// How many of the best moves get a line; by default 1, or a few in a game with dice.
    pub lines: Option<usize>,
    /// Look only for a forced win in at most so many moves, and prove the shortest.
    pub mate: Option<u32>,
    /// Play each of the best moves out so many times, in a game with dice.
    pub rollout: Option<u32>,
    /// End each game of a rollout after so many turns, and evaluate it there.
    pub truncate: Option<u32>,
    /// The moves to choose among, as a typed list; by default all.
    pub only: Option<String>,
}

/// The answer to [`Analyze`]. Scores are seen by the side to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The position.
    #[serde(flatten)]
    pub position: PositionText,
    /// The name of the seat to move, or `chance`.
    pub to_move: &'static str,
    /// How the game has ended, if it has.
    pub result: Option<Outcome>,
    /// The move to play, if a player has one.
    pub best: Option<String>,
    /// The depth that was completed.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The best lines, best first.
    pub lines: Vec<ScoredLine>,
    /// Only where a search for a mate found none: the most moves in which there is proven to be none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_mate_in: Option<u32>,
    /// The chances of the position: those of the best line, or those before the roll.
    #[serde(skip)]
    pub chances: Option<Chances>,
    /// What only this game's engine can tell.
    #[serde(flatten)]
    pub insights: Insights,
}

/// A move with its score, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoredLine {
    /// The move, and where it leads.
    #[serde(flatten)]
    pub step: Step,
    /// Its value.
    pub score: Score,
    /// The equity that it gives up against the best line, in a game that is played for points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    /// What the score means, if the game has measured that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<Chances>,
    /// The move and the expected replies.
    pub pv: Vec<String>,
    /// The same as people are shown it.
    pub text: String,
}

impl Analyze {
    /// The longest mate that is looked for, in moves.
    pub const MAX_MATE: u32 = MAX_DEPTH / 2;

    setters!(lines: usize, mate: u32, rollout: u32, truncate: u32);
    search_setters!();

    /// Sets the field `only`.
    #[must_use]
    pub fn only(self, moves: &str) -> Self {
        Self { only: Some(moves.to_owned()), ..self }
    }

    /// The engine that answers this question.
    pub fn engine(&self, game: &AnyGame) -> Result<AnyEngine, Error> {
        let mut options = self.search.engine(cores(), USUAL_HASH_MIB)?;
        for (name, count) in [("rollout", self.rollout), ("truncate", self.truncate)] {
            options.named.extend(count.map(|count| (name.to_owned(), count.to_string())));
        }
        game.engine(&options)
    }

    /// Answers with an [engine](Self::engine) that the caller keeps, hash table and all.
    pub fn with_engine(
        &self,
        board: &Board,
        engine: &mut AnyEngine,
        mut watch: Watch<'_, Warned<Analysis>>,
    ) -> Result<Warned<Analysis>, Error> {
        let mut request = Request::new(self.limits()?, watch.signals);
        let lines = self.lines.unwrap_or(board.game().usual_lines());
        request.lines = within("lines", lines, 1..=u16::MAX.into())?;
        if let Some(list) = &self.only {
            request.only = read_only(board, list).map_err(|error| error.at("only"))?;
        }
        let (has_listener, seeks_mate) = (watch.has_listener(), self.mate.is_some());
        let mut tell = |report: &Report<String>| {
            if let Ok(analysis) = Analysis::of_report(board, report.clone(), seeks_mate) {
                watch.tell(analysis);
            }
        };
        let report = engine.search(board.state(), &request, has_listener.then_some(&mut tell))?;
        Ok(Analysis::of_report(board, report, seeks_mate)?)
    }

    fn limits(&self) -> Result<Limits, InputError> {
        let mut limits = self.search.limits()?;
        limits.mate =
            self.mate.map(|moves| within("mate", moves, 1..=Self::MAX_MATE)).transpose()?;
        let is_endless = limits.is_unbounded() && self.rollout.is_none();
        Ok(if is_endless { Limits::time(USUAL_TIME) } else { limits })
    }
}

impl Question for Analyze {
    type Answer = Analysis;
    /// Each better answer.
    type Progress = Warned<Analysis>;

    fn answer(
        &self,
        board: &Board,
        watch: Watch<'_, Self::Progress>,
    ) -> Result<Warned<Analysis>, Error> {
        self.with_engine(board, &mut self.engine(board.game())?, watch)
    }
}

impl Analysis {
    pub(crate) fn of_report(
        board: &Board,
        report: Report<String>,
        sought_mate: bool,
    ) -> Result<Warned<Self>, InputError> {
        let (game, state) = (board.game(), board.state());
        let lines = scored_lines(board, report.lines)?;
        let found_no_mate = sought_mate && lines.is_empty() && state.count_moves() > 0;
        if found_no_mate && report.nodes == 0 && report.depth == 0 {
            let name = game.about().name;
            let cause = format!("the engine of {name} proves no wins; leave out --mate");
            return Err(InputError::of(ErrorKind::Unsupported, cause));
        }
        let best = lines.first().filter(|_| state.turn() != Turn::Chance);
        let value = report.insights.value_before_chance().or(best.map(|line| line.score));
        let mut analysis = board.warned(Self {
            position: PositionText::of(state),
            to_move: words::mover(game, state),
            result: state.outcome(),
            best: best.map(|line| line.step.mv.text.clone()),
            depth: report.depth,
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            lines,
            no_mate_in: found_no_mate.then(|| report.depth.div_ceil(2)),
            chances: value.and_then(|score| game.chances(state, score)),
            insights: report.insights,
        });
        analysis.warnings.extend(report.warnings);
        Ok(analysis)
    }
}

/// A move may have several words, so commas between them come first.
fn read_only(board: &Board, list: &str) -> Result<Vec<String>, InputError> {
    let mut only = Vec::new();
    for part in list.split([',', ';']) {
        for mv in board.state().read_choices(part)? {
            only.extend((!only.contains(&mv.text)).then_some(mv.text));
        }
    }
    Some(only).filter(|only| !only.is_empty()).ok_or(InputError::new("it names no move"))
}

fn scored_lines(board: &Board, lines: Vec<Line<String>>) -> Result<Vec<ScoredLine>, InputError> {
    let (state, best) = (board.state(), lines.first().map(|line| line.score));
    let (mut scored, probabilities) = (Vec::new(), state.probabilities());
    for Line { score, pv, .. } in lines {
        let Some(first) = pv.first() else { continue };
        scored.push(ScoredLine {
            step: Step::new(state, state.read_move(first)?, &probabilities)?,
            score,
            loss: best.and_then(|best| lost_equity(best, score)),
            chances: board.game().chances(state, score),
            text: state.display_line(&pv)?,
            pv,
        });
    }
    Ok(scored)
}

fn lost_equity(best: Score, score: Score) -> Option<f64> {
    match (best, score) {
        (Score::Equity { equity: best, .. }, Score::Equity { equity, .. }) => {
            Some(((best - equity) * 1e6).round() / 1e6)
        }
        _ => None,
    }
}
