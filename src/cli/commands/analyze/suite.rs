//! `plywood analyze --suite`

use plywood::{Analysis, Analyze, Board, ScoredLine, Warned};
use plywood_core::epd::{self, Operation};
use plywood_core::text::printable;
use plywood_core::{Error, InputError, Score};
use plywood_view::{AnyState, MoveText};

use super::print;
use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::output;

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
    #[serde(skip)]
    mate_sought: Option<u32>,
}

#[derive(Default, serde::Serialize)]
struct Tally {
    solved: u64,
    total: u64,
}

/// The least that a suite must score.
#[derive(Clone, Copy, Debug)]
pub enum PassMark {
    Solved(u64),
    Percent(f64),
}

impl std::str::FromStr for PassMark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = match text.strip_suffix('%') {
            Some(share) => {
                share.parse().ok().filter(|it| (0.0..=100.0).contains(it)).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Solved),
        };
        read.ok_or("write a number of positions, or a share up to 100%")
    }
}

impl PassMark {
    fn needed_of(self, total: u64) -> u64 {
        match self {
            Self::Solved(count) => count,
            // A share that is just met must not fail by rounding.
            Self::Percent(share) => (share * total as f64 / 100.0 - 1e-9).ceil() as u64,
        }
    }
}

/// With `takes_mates`, a line's `dm` sets the length of the mate to seek.
pub fn run(
    start: &Board,
    question: &Analyze,
    takes_mates: bool,
    pass_mark: Option<PassMark>,
    analyze: impl Fn(&Board, &Analyze) -> Result<Warned<Analysis>, Error> + Sync,
    batch: &Batch<'_>,
) -> anyhow::Result<Exit> {
    let read = |board: Board, operations: &[Operation]| {
        let task = (epd::id(operations), Expectation::read(board.state(), operations)?);
        Ok((board, task))
    };
    let work = |board: &Board, (id, expectation): (_, Expectation)| {
        let mut question = question.clone();
        if let Some(moves) = expectation.mate.filter(|_| takes_mates) {
            question.mate = Some(moves.unsigned_abs().clamp(1, Analyze::MAX_MATE));
        }
        Ok(analyze(board, &question)?.map(|analysis| {
            let ok = analysis.lines.first().is_some_and(|line| expectation.is_met_by(line));
            Attempt {
                analysis,
                id,
                expected: expectation.to_string(),
                ok,
                mate_sought: question.mate,
            }
        }))
    };
    let mut tally = Tally::default();
    let exit = batch.run(start, read, work, |line, attempt| {
        tally.solved += u64::from(attempt.ok);
        tally.total += 1;
        Ok(output::answer(&attempt, batch.json, || attempt.describe(line))?)
    })?;
    output::answer(&tally, batch.json, || format!("Solved {} of {}", tally.solved, tally.total))?;
    let needed = pass_mark.map_or(0, |mark| mark.needed_of(tally.total));
    if tally.solved < needed {
        output::error(format_args!(
            "{} were solved, and --min-solved asks for {needed}",
            tally.solved
        ));
        return Ok(exit.max(Exit::Failed));
    }
    Ok(exit)
}

impl Attempt {
    fn describe(&self, line: usize) -> String {
        let name = self.id.as_deref().map_or_else(|| format!("line {line}"), printable);
        let found = match self.analysis.lines.first() {
            Some(best) => format!("{} ({})", best.step.mv.display(), best.score),
            None => print::without_lines(&self.analysis, self.mate_sought),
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
            let fault =
                "no bm, am or dm says what to expect; --file analyses positions without them";
            return Err(epd::unknown_operations(operations)
                .fold(InputError::new(fault), InputError::adding));
        }
        Ok(expectation)
    }

    fn is_met_by(&self, line: &ScoredLine) -> bool {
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
