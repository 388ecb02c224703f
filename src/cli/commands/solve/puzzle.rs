//! The solution of a puzzle as text.

use plywood::PuzzleSolution;
use plywood::words::{capitalised, counted};
use plywood_core::puzzle::{Stage, Step};

use crate::cli::board;
use crate::cli::output::{BOLD, FAINT};

/// Each stage with its steps and pictures, then the moves, then what is known of them.
pub fn in_full(solved: &PuzzleSolution) -> String {
    if let ([place], [0]) = (&solved.places[..], &solved.lengths[..]) {
        return format!("Already done ({place}): 0 moves");
    } else if solved.lengths == [0] {
        return "Already solved: 0 moves".to_owned();
    }
    let stages: String = (1..).zip(&solved.stages).map(teach).collect();
    let (verdict, seconds) = (verdict(solved), solved.seconds);
    let (moves, count) = match solved.solutions.len() {
        1 => (format!("{BOLD}{}{BOLD:#}", solved.solution), place(solved, 0)),
        count => (listed(solved), format!("{count} solutions; the first has ")),
    };
    format!("{stages}{moves}\n{FAINT}{count}{verdict}, in {seconds:.3} s{FAINT:#}")
}

/// The moves, with the rest as a comment, so that a line can be read back.
pub fn in_brief(solved: &PuzzleSolution) -> String {
    if solved.solutions.len() > 1 {
        return listed(solved) + "\n";
    }
    format!("{} // {}{}", solved.solution, place(solved, 0), verdict(solved))
        .trim_start()
        .to_owned()
}

fn listed(solved: &PuzzleSolution) -> String {
    let width = solved.solutions.iter().map(String::len).max().unwrap_or(0);
    let line = |(index, moves): (usize, &String)| {
        let (place, length) = (place(solved, index), counted(solved.lengths[index], "move"));
        format!("{moves:width$} {FAINT}// {place}{length}{FAINT:#}")
    };
    Vec::from_iter(solved.solutions.iter().enumerate().map(line)).join("\n")
}

fn place(solved: &PuzzleSolution, index: usize) -> String {
    solved.places.get(index).map_or(String::new(), |place| format!("{place}: "))
}

fn verdict(solved: &PuzzleSolution) -> String {
    let moves = counted(solved.length, "move");
    if solved.optimal {
        format!("{moves}, the shortest")
    } else if solved.stages.is_empty() && solved.at_least > 1 {
        format!("{moves} (the shortest has at least {})", solved.at_least)
    } else {
        moves
    }
}

fn teach((number, stage): (usize, &Stage)) -> String {
    let case = if stage.case.is_empty() { String::new() } else { format!(" ({})", stage.case) };
    let heading = format!(
        "{BOLD}{number}. {}{BOLD:#}{case}\nGoal: {}\n\n",
        capitalised(stage.name),
        stage.goal
    );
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
