//! The solution of a puzzle as text.

use plywood::PuzzleSolution;
use plywood::words::{capitalised, counted};
use plywood_core::puzzle::{Stage, Step};

use crate::board;
use crate::output::{BOLD, FAINT};

/// Each stage with its steps and pictures, then the moves, then what is known of them.
pub fn in_full(solved: &PuzzleSolution) -> String {
    if solved.length == 0 {
        return "Already solved: 0 moves".to_owned();
    }
    let stages: String = (1..).zip(&solved.stages).map(teach).collect();
    let (moves, verdict, seconds) = (&solved.solution, verdict(solved), solved.seconds);
    format!("{stages}{BOLD}{moves}{BOLD:#}\n{FAINT}{verdict}, in {seconds:.3} s{FAINT:#}")
}

/// The moves, with the rest as a comment, so that the line can be read back.
pub fn on_one_line(solved: &PuzzleSolution) -> String {
    format!("{} // {}", solved.solution, verdict(solved)).trim_start().to_owned()
}

fn verdict(solved: &PuzzleSolution) -> String {
    let moves = counted(solved.length, "move");
    if solved.optimal {
        format!("{moves}, the shortest")
    } else if solved.stages.is_empty() {
        format!("{moves} (the shortest has at least {})", solved.at_least)
    } else {
        moves
    }
}

fn teach((number, stage): (usize, &Stage)) -> String {
    let heading =
        format!("{BOLD}{number}. {}{BOLD:#}\nGoal: {}\n\n", capitalised(stage.name), stage.goal);
    if stage.steps.is_empty() {
        let moves = if stage.moves.is_empty() { "Nothing to do." } else { &stage.moves };
        return format!("{heading}{moves}\n\n");
    }
    let steps = stage.steps.iter().map(|Step { hold, look, why, moves, picture, .. }| {
        let picture = board::draw(picture, board::usual_look());
        format!(
            "{hold}\n{look}\n{FAINT}{why}{FAINT:#}\n  {BOLD}{moves}{BOLD:#}\n\n{}\n\n",
            picture.trim_end()
        )
    });
    [heading].into_iter().chain(steps).collect()
}
