//! The exact value of a position of a game, and of each move.

use std::sync::{PoisonError, RwLock};
use std::time::Instant;

use plywood_core::cache::Cache;
use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Error, InputError, Signals};
use plywood_view::{AnyGame, AnySolution, AnyState, Verdict};
use serde_json::{Value, json};

use crate::board;
use crate::commands::tables::{self, Campaign, Cost};
use crate::output::{BOLD, FAINT, capitalised};
use crate::warned::Warned;

/// Looks values up, and builds the tables that are missing if they are small.
pub struct Oracle<'a> {
    pub game: &'a AnyGame,
    pub solution: RwLock<AnySolution>,
    /// The flags that set the rules, for the command that builds large tables.
    pub rule_flags: String,
    pub memory_mib: Option<usize>,
    pub signals: &'a Signals,
}

impl Oracle<'_> {
    /// The answer as it is printed: as JSON, in full, or on one line.
    pub fn answer(
        &self,
        input: &Warned<AnyState>,
        json: bool,
        in_full: bool,
    ) -> Result<String, Error> {
        let (state, started) = (&input.value, Instant::now());
        let verdict = self.verdict(state)?;
        Ok(if json {
            let answer = as_json(self.game, state, &verdict, started.elapsed().as_secs_f64());
            json!(input.answer(answer)).to_string()
        } else if in_full {
            describe(self.game, state, &verdict)?
        } else {
            let best = verdict.moves.first().map(|(mv, _)| format!(", by {}", mv.display()));
            format!("{}  {}{}", state.position(), in_words(verdict.value), best.unwrap_or_default())
        })
    }

    fn verdict(&self, state: &AnyState) -> Result<Verdict, Error> {
        let mut built = Vec::new();
        loop {
            let solution = || self.solution.read().unwrap_or_else(PoisonError::into_inner);
            let proven = solution().prove(state, self.signals);
            match proven {
                Ok(verdict) => return Ok(verdict),
                Err(Unsolved::Unbuilt { table, fault }) if !built.contains(&table) => {
                    self.build(&table, &fault.to_string())?;
                    built.push(table);
                }
                Err(cause @ Unsolved::Beyond(_)) => {
                    let name = self.game.about().name;
                    return Err(
                        InputError::new(format!("{cause}; use `plywood analyze {name}`")).into()
                    );
                }
                Err(cause @ Unsolved::Unfinished) if !self.signals.is_stopped() => {
                    return Err(Error::Failed(format!(
                        "{cause}: too many lines lead to a repetition or to the end of a count of plies"
                    )));
                }
                Err(cause) => return Err(Error::Failed(cause.to_string())),
            }
        }
    }

    fn build(&self, table: &str, fault: &str) -> Result<(), Error> {
        let (known, cache) = (tables::of_game(self.game), Cache::from_environment());
        let needed = tables::with_needs(&known, |known| known.spec.name == table);
        let mut cost = Cost::of_missing(needed.iter().map(|known| &known.spec), &cache);
        // Damage that lies past the header has not been counted yet.
        cost.0.extend(needed.last().map(|known| &known.spec).filter(|spec| !cost.0.contains(spec)));
        if !cost.is_small() {
            let flags = &self.rule_flags;
            let family = needed.last().and_then(|known| known.spec.family.as_ref());
            let all = family.map(|family| {
                format!(
                    ". A position may need more; `plywood tables build {family}{flags}` builds all"
                )
            });
            return Err(Error::Failed(format!(
                "table {table} is {fault}. Run `plywood tables build {table}{flags}`, which builds {cost}{}",
                all.unwrap_or_default()
            )));
        }
        cost.check(self.memory_mib, &cache)?;
        let _campaign = Campaign::begin(&cost);
        needed.iter().try_for_each(|known| cache.build(&*known.recipe, self.signals))?;
        if let Some(reopened) = self.game.solution() {
            *self.solution.write().unwrap_or_else(PoisonError::into_inner) = reopened;
        }
        Ok(())
    }
}

pub fn in_words(value: Exact) -> String {
    match value.plies() {
        Some(1) => format!("{} in 1 ply", value.name()),
        Some(plies) => format!("{} in {plies} plies", value.name()),
        None => value.name().to_owned(),
    }
}

pub fn as_json(game: &AnyGame, state: &AnyState, verdict: &Verdict, seconds: f64) -> Value {
    let valued = |(mv, value): &(plywood_view::MoveText, Exact)| json!({ "move": mv.text, "value": value.name(), "plies": value.plies() });
    let unproven = |(mv, value): &(plywood_view::MoveText, Exact)| json!({ "move": mv.text, "value": null, "plies": null, "draw_or": value.name() });
    let moves = verdict.moves.iter().map(valued).chain(verdict.unproven.iter().map(unproven));
    json!({
        "position": state.position(),
        "to_move": board::mover(game, state),
        "result": state.outcome(),
        "value": verdict.value.name(),
        "plies": verdict.value.plies(),
        "moves": moves.collect::<Value>(),
        "pv": verdict.line,
        "seconds": seconds,
    })
}

fn describe(game: &AnyGame, state: &AnyState, verdict: &Verdict) -> Result<String, InputError> {
    let mut lines = vec![board::describe(game, state)];
    if verdict.moves.is_empty() {
        return Ok(lines.concat());
    }
    let mover = capitalised(board::mover(game, state));
    lines.push(format!(
        "\nWith perfect play, for {mover}: {BOLD}{}{BOLD:#}",
        in_words(verdict.value)
    ));
    let width = verdict.moves.iter().map(|&(_, value)| in_words(value).len()).max().unwrap_or(0);
    for equals in verdict.moves.chunk_by(|a, b| a.1 == b.1) {
        let names: Vec<_> = equals.iter().map(|(mv, _)| mv.display()).collect();
        lines.push(format!("  {:<width$}  {}", in_words(equals[0].1), names.join(", ")));
    }
    for (mv, value) in &verdict.unproven {
        lines.push(format!(
            "  {FAINT}not proven: {} or draw{FAINT:#}  {}",
            value.name(),
            mv.display()
        ));
    }
    if !verdict.line.is_empty() {
        lines.push(format!("\nBest play: {}", state.display_line(&verdict.line)?));
    }
    Ok(lines.join("\n"))
}
