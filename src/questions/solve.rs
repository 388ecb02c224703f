//! The exact value of a position of a game, and of each move.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Error, ErrorKind, InputError, Outcome, Signals};
use plywood_view::{AnyGame, AnySolution, MoveText, Verdict};
use serde::{Deserialize, Serialize, Serializer};
use web_time::Instant;

use super::settings::setters;
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::tables::{MissingTable, are_small};
use crate::warned::Warned;
use crate::words;

/// Asks for the value of a position under perfect play. Small tables are built on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// Whether to build large tables too, which may take hours and many GiB.
    pub build_large: bool,
}

/// The answer to [`Solve`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExactValue {
    /// The position.
    pub position: String,
    /// The name of the seat to move.
    pub to_move: &'static str,
    /// How the game has ended, if it has.
    pub result: Option<Outcome>,
    /// The values. In JSON they are `value`, `plies`, `moves` and `pv`.
    #[serde(flatten, serialize_with = "serialize_verdict")]
    pub verdict: Verdict,
    /// The time taken.
    pub seconds: f64,
}

impl Solve {
    setters!(build_large: bool);
}

impl Question for Solve {
    type Answer = ExactValue;
    type Progress = ();

    fn answer(&self, board: &Board, watch: Watch<'_, ()>) -> Result<Warned<ExactValue>, Error> {
        let lookup = ValueLookup::open(board.game()).ok_or_else(|| {
            let cause = format!("{} has no solver under these rules", board.game().about().name);
            InputError::of(ErrorKind::Unsupported, cause)
        })?;
        lookup.value(board, watch.signals, &|missing| {
            if self.build_large || are_small(&missing.unbuilt) {
                return missing.build(watch.signals);
            }
            let MissingTable { name, fault, .. } = missing;
            Err(Error::Failed(format!("table {name} is {fault}, and large; ask with build_large")))
        })
    }
}

/// The solved tables of a game, opened once for any number of positions and threads.
pub struct ValueLookup(RwLock<AnySolution>);

impl ValueLookup {
    /// That of a game, if tables can hold it under its rules.
    pub fn open(game: &AnyGame) -> Option<Self> {
        game.solution().map(|solution| Self(solution.into()))
    }

    /// Answers [`Solve`]. `provide` builds a table that is missing, or refuses to; tables without
    /// distances then answer, if they are there.
    pub fn value(
        &self,
        board: &Board,
        signals: &Signals,
        provide: &dyn Fn(&MissingTable<'_>) -> Result<(), Error>,
    ) -> Result<Warned<ExactValue>, Error> {
        let (game, started, mut built) = (board.game(), Instant::now(), Vec::new());
        loop {
            let solution = || self.0.read().unwrap_or_else(PoisonError::into_inner);
            let proven = solution().prove(board.state(), signals);
            match proven {
                Ok(verdict) => return Ok(ExactValue::new(board, verdict, started.elapsed())),
                Err(Unsolved::Unbuilt { table, fault }) if !built.contains(&table) => {
                    if let Err(refusal) = provide(&MissingTable::new(game, &table, &fault)) {
                        let verdict = solution().results(board.state(), signals).ok_or(refusal)?;
                        return Ok(ExactValue::new(board, verdict, started.elapsed()));
                    }
                    built.push(table);
                    if let Some(reopened) = game.solution() {
                        *self.0.write().unwrap_or_else(PoisonError::into_inner) = reopened;
                    }
                }
                Err(cause) => return Err(explain(&cause, game, signals)),
            }
        }
    }
}

fn explain(cause: &Unsolved, game: &AnyGame, signals: &Signals) -> Error {
    match cause {
        Unsolved::Beyond(_) => {
            let advice = format!("{cause}; use `plywood analyze {}`", game.about().name);
            InputError::of(ErrorKind::Unsupported, advice).into()
        }
        Unsolved::Unfinished if signals.is_stopped() => Error::Interrupted(cause.to_string()),
        Unsolved::Unfinished => Error::Failed(format!(
            "{cause}: too many lines lead to a repetition or to the end of a count of plies"
        )),
        _ => Error::Failed(cause.to_string()),
    }
}

impl ExactValue {
    pub(crate) fn new(board: &Board, verdict: Verdict, elapsed: Duration) -> Warned<Self> {
        board.warned(Self {
            position: board.state().position(),
            to_move: words::mover(board.game(), board.state()),
            result: board.state().outcome(),
            verdict,
            seconds: elapsed.as_secs_f64(),
        })
    }
}

fn serialize_verdict<S: Serializer>(verdict: &Verdict, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields<'a> {
        value: Option<&'static str>,
        plies: Option<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        draw_or: Option<&'static str>,
        moves: Vec<ValuedMove<'a>>,
        pv: &'a [String],
    }

    let Verdict { value, is_proven, moves, unproven, line, .. } = verdict;
    let moves =
        moves.iter().map(ValuedMove::proven).chain(unproven.iter().map(ValuedMove::unproven));
    Fields {
        value: is_proven.then(|| value.name()),
        plies: value.plies().filter(|_| *is_proven),
        draw_or: (!is_proven).then(|| value.name()),
        moves: moves.collect(),
        pv: line,
    }
    .serialize(out)
}

#[derive(Serialize)]
struct ValuedMove<'a> {
    #[serde(rename = "move")]
    mv: &'a str,
    value: Option<&'static str>,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_or: Option<&'static str>,
}

impl<'a> ValuedMove<'a> {
    fn proven((mv, value): &'a (MoveText, Exact)) -> Self {
        Self { mv: &mv.text, value: Some(value.name()), plies: value.plies(), draw_or: None }
    }

    fn unproven((mv, value): &'a (MoveText, Exact)) -> Self {
        Self { mv: &mv.text, value: None, plies: None, draw_or: Some(value.name()) }
    }
}
