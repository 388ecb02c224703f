//! An analysis as text.

use std::time::Duration;

use plywood::words::capitalised;
use plywood::{Analysis, Outcome, Score, ScoredLine};
use plywood_core::Remark;

use crate::cli::columns;
use crate::cli::output::{self, BOLD, FAINT};

/// The heading of [`loss_and_chances`].
const CHANCES_HEADING: &str = " Loss    Win  Gam.  Back   Lose  Gam.  Back";

/// What follows the board. `mate` is the length of the mate that was sought, if one was.
pub fn full(analysis: &Analysis, mate: Option<u32>) -> String {
    let effort = output::rate(analysis.nodes, "nodes", Duration::from_secs_f64(analysis.seconds));
    let effort = format!("{FAINT}Depth {}: {effort}{FAINT:#}", analysis.depth);
    let Some(best) = analysis.lines.first() else {
        let no_mate = |_| format!("\n{}\n{effort}", without_lines(analysis, mate));
        return analysis.no_mate_in.map_or(String::new(), no_mate);
    };
    let (mover, best) = (capitalised(analysis.to_move), best.step.mv.display());
    let heading = match analysis.best {
        Some(_) => format!("Best move: {BOLD}{best}{BOLD:#}. Scores are from {mover}'s view."),
        None => "The best rolls. Scores are from the view of the side that rolls.".to_owned(),
    };
    format!("\n{heading}\n{}\n{effort}", lines_and_remarks(analysis))
}

/// The position and its lines, with no board.
pub fn brief(analysis: &Analysis, mate: Option<u32>) -> String {
    let others = analysis.position.others.values().map(String::as_str);
    let position = Vec::from_iter([analysis.position.full()].into_iter().chain(others)).join("  ");
    let depth = analysis.depth;
    if analysis.lines.is_empty() {
        return format!("{position}\n  {}", without_lines(analysis, mate));
    }
    let (mover, lines) = (capitalised(analysis.to_move), lines_and_remarks(analysis));
    format!("{position}  {FAINT}depth {depth}, from {mover}'s view{FAINT:#}\n{lines}")
}

/// Why there is no line.
pub fn without_lines(analysis: &Analysis, mate: Option<u32>) -> String {
    let Some(moves) = analysis.no_mate_in else {
        let unfinished =
            if analysis.to_move == "chance" { "the match goes on" } else { "no legal moves" };
        let reason = analysis.result.as_ref().map_or(unfinished, Outcome::reason);
        return format!("The game is over: {reason}");
    };
    let cut = if Some(moves) < mate { "; the search ended before it could go deeper" } else { "" };
    format!("{} has no mate in {moves} or fewer moves{cut}", capitalised(analysis.to_move))
}

/// One line on a search that is still running.
pub fn progress(analysis: &Analysis) -> String {
    let line = analysis.lines.first().map(|line| format!("{}  {}", line.score, line.text));
    format!("depth {}  {}", analysis.depth, line.unwrap_or_default())
}

fn lines_and_remarks(Analysis { lines, insights, chances, .. }: &Analysis) -> String {
    let heading = lines.iter().any(|line| line.loss.is_some());
    let is_match = lines.iter().any(|line| match_win(line).is_some());
    let titles =
        ["Equity", &format!("{CHANCES_HEADING}{}", if is_match { "   Match" } else { "" })];
    let heading = heading.then(|| titles.map(|text| format!("{FAINT}{text}{FAINT:#}")));
    let row = |line: &ScoredLine| {
        [format!("{BOLD}{}{BOLD:#}", line.score), loss_and_chances(line) + &line.text]
    };
    let mut text = columns::align("  {:>}  {:<}", heading.into_iter().chain(lines.iter().map(row)));
    text.extend(insights.remarks().map(|Remark { before, gist, after }| {
        if gist.is_empty() {
            before + &after
        } else {
            format!("{before}{BOLD}{gist}{BOLD:#}{after}")
        }
    }));
    text.extend(chances.map(|chances| {
        let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(|p| 100.0 * p);
        if is_match {
            return format!("Chances in the match: win {win:.1}%, loss {loss:.1}%");
        }
        format!("Chances: win {win:.1}%, draw {draw:.1}%, loss {loss:.1}%")
    }));
    text.join("\n")
}

/// The chances are in percent. Only a game that is played for points has these.
fn loss_and_chances(line: &ScoredLine) -> String {
    let (Score::Equity { probabilities, .. }, Some(loss)) = (line.score, line.loss) else {
        return String::new();
    };
    let [won, lost] = probabilities
        .percentages()
        .map(|side| side.map(|chance| format!("{chance:5.1}")).join(" "));
    let in_match = match_win(line).map(|chance| format!("{:6.2}  ", 100.0 * chance));
    format!("{loss:.3}  {won}  {lost}  {}", in_match.unwrap_or_default())
}

fn match_win(line: &ScoredLine) -> Option<f64> {
    if let Score::Equity { match_win, .. } = line.score { match_win } else { None }
}
