//! A solution, for people and for programs.

use std::io;

use plywood_core::puzzle::{Solution, Stage, Step};
use serde_json::{Value, json};

use crate::board;
use crate::output::{self, BOLD, FAINT, capitalised};
use crate::warned::Warned;

/// Each stage with its steps and pictures, then the moves, then what is known of them.
pub fn in_full(solved: &Warned<Solution>, json: bool) -> io::Result<()> {
    let solution = &solved.value;
    if json {
        return output::json(&solved.answer(as_json(solution)));
    }
    if solution.length == 0 {
        return output::line("Already solved: 0 moves");
    }
    for (index, stage) in solution.stages.iter().enumerate() {
        teach(index + 1, stage)?;
    }
    output::line(format_args!("{BOLD}{}{BOLD:#}", solution.moves))?;
    let seconds = solution.elapsed.as_secs_f64();
    output::line(format_args!("{FAINT}{}, in {seconds:.3} s{FAINT:#}", verdict(solution)))
}

/// The moves, with the rest as a comment, so that the line can be read back.
pub fn on_one_line(solved: &Warned<Solution>, json: bool) -> io::Result<()> {
    let solution = &solved.value;
    if json {
        return output::json(&solved.answer(as_json(solution)));
    }
    output::line(format!("{} // {}", solution.moves, verdict(solution)).trim_start())
}

fn verdict(solution: &Solution) -> String {
    let moves = output::counted(solution.length, "move");
    if solution.is_optimal() {
        format!("{moves}, the shortest")
    } else if solution.stages.is_empty() {
        format!("{moves} (the shortest has at least {})", solution.at_least)
    } else {
        moves
    }
}

fn teach(number: usize, stage: &Stage) -> io::Result<()> {
    output::line(format_args!("{BOLD}{number}. {}{BOLD:#}", capitalised(stage.name)))?;
    if stage.steps.is_empty() {
        let moves = if stage.moves.is_empty() { "Nothing to do." } else { &stage.moves };
        return output::line(format_args!("{moves}\n"));
    }
    stage.steps.iter().try_for_each(|Step { hold, look, moves, picture, .. }| {
        let picture = board::draw(picture, board::usual_look());
        output::line(format_args!(
            "{hold}\n{look}\n  {BOLD}{moves}{BOLD:#}\n\n{}\n",
            picture.trim_end()
        ))
    })
}

pub fn as_json(solution: &Solution) -> Value {
    let mut object = json!({
        "facelets": solution.state,
        "solution": solution.moves,
        "length": solution.length,
        "optimal": solution.is_optimal(),
        "at_least": solution.at_least,
        "nodes": solution.nodes,
        "seconds": solution.elapsed.as_secs_f64(),
    });
    if !solution.stages.is_empty() {
        let step =
            |step: &Step| json!({ "hold": step.hold, "look": step.look, "moves": step.moves });
        let stage = |stage: &Stage| {
            let steps: Value = stage.steps.iter().map(step).collect();
            json!({ "name": stage.name, "moves": stage.moves, "steps": steps })
        };
        object["stages"] = solution.stages.iter().map(stage).collect();
    }
    object
}
