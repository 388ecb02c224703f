//! `plywood analyze --suite`

use plywood_core::epd::Operation;
use plywood_core::text::printable;
use plywood_core::{InputError, Score};
use plywood_view::{AnyState, MoveText};
use serde_json::json;

use super::Analyst;
use super::analysis::{Analysis, Line};
use crate::batch::Batch;
use crate::warned::Warned;
use crate::{Exit, output};

/// What a line of the suite asks for. All of it must hold.
#[derive(Default)]
struct Expectation {
    best: Vec<MoveText>,
    avoid: Vec<MoveText>,
    /// In the mover's moves; negative if the mover gets mated.
    mate: Option<i32>,
}

#[derive(serde::Serialize)]
struct Attempt {
    #[serde(flatten)]
    analysis: Analysis,
    id: Option<String>,
    expected: String,
    ok: bool,
    warnings: Vec<String>,
}

pub fn run(analyst: &Analyst<'_>, batch: &Batch<'_>) -> anyhow::Result<Exit> {
    let (mut solved, mut total) = (0, 0);
    let read = |line: &str, warnings: &mut _| {
        let (state, operations) = analyst.game.read_epd(line, warnings)?;
        let id = operations.iter().find(|operation| operation.opcode == "id");
        let id = id.map(|id| id.operands.join(" "));
        Ok((id, Expectation::read(&state, &operations)?, state))
    };
    let work = |input: Warned<(_, Expectation, _)>| {
        let Warned { value: (id, expectation, state), warnings } = input;
        let Warned { value: analysis, warnings } =
            analyst.analyze(&state, expectation.mate.map(i32::unsigned_abs))?.warned(warnings);
        let ok = analysis.lines.first().is_some_and(|line| expectation.is_met_by(line));
        Ok(Attempt { analysis, id, expected: expectation.to_string(), ok, warnings })
    };
    let exit = batch.run(read, work, |line, attempt| {
        solved += u64::from(attempt.ok);
        total += 1;
        Ok(if batch.json { output::json(&attempt) } else { output::line(attempt.describe(line)) }?)
    })?;
    if batch.json {
        output::json(&json!({ "solved": solved, "total": total }))?;
    } else {
        output::line(format_args!("Solved {solved} of {total}"))?;
    }
    Ok(exit)
}

impl Attempt {
    fn describe(&self, line: usize) -> String {
        let name = self.id.as_deref().map_or_else(|| format!("line {line}"), printable);
        let found = match self.analysis.lines.first() {
            Some(best) => format!("{} ({})", best.step.mv.display(), best.score),
            None => self.analysis.without_lines(),
        };
        if self.ok {
            format!("ok      {name}: {found}")
        } else {
            format!("MISSED  {name}: {found}, expected {}", self.expected)
        }
    }
}

impl Expectation {
    fn read(state: &AnyState, operations: &[Operation]) -> Result<Self, InputError> {
        let mut expectation = Self::default();
        for operation in operations {
            let operands = operation.operands.join(" ");
            let moves =
                || state.read_choices(&operands).map_err(|error| error.at(&operation.opcode));
            match (operation.opcode.as_str(), operands.strip_prefix('#')) {
                // Collections of mates write the distance as `bm #3`.
                ("bm", Some(distance)) => {
                    expectation.mate = Some(
                        Operation { operands: vec![distance.to_owned()], ..operation.clone() }
                            .number()?,
                    );
                }
                ("bm", None) => expectation.best.extend(moves()?),
                ("am", _) => expectation.avoid.extend(moves()?),
                ("dm", _) => expectation.mate = Some(operation.number()?),
                _ => {}
            }
        }
        if expectation.best.is_empty()
            && expectation.avoid.is_empty()
            && expectation.mate.unwrap_or(0) == 0
        {
            return Err(InputError::new(
                "no bm, am or dm says what to expect; --file analyses positions without them",
            ));
        }
        Ok(expectation)
    }

    fn is_met_by(&self, line: &Line) -> bool {
        // A suite gives the shortest mate that is known, so a shorter one counts too.
        let mates_in_time = |wanted: i32| matches!(line.score, Score::Mate(found) if found.signum() == wanted.signum() && found.unsigned_abs() <= wanted.unsigned_abs());
        (self.best.is_empty() || self.best.contains(&line.step.mv))
            && !self.avoid.contains(&line.step.mv)
            && self.mate.is_none_or(mates_in_time)
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = |moves: &[MoveText]| {
            moves.iter().map(MoveText::display).collect::<Vec<_>>().join(" or ")
        };
        let parts = [
            (!self.best.is_empty()).then(|| names(&self.best)),
            (!self.avoid.is_empty()).then(|| format!("not {}", names(&self.avoid))),
            self.mate.map(|moves| Score::Mate(moves.max(-i32::MAX)).to_string()),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
