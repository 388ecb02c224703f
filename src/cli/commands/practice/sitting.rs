//! Puzzles at the terminal.

use std::collections::VecDeque;
use std::fmt::Display;

use plywood::practice::{Attempt, Card, now};
use plywood::{Board, Review, Signals, words};
use plywood_core::Turn;
use plywood_core::text::printable;
use serde::Serialize;

use super::standing_in_words;
use crate::cli::args::Common;
use crate::cli::board::{self, Look};
use crate::cli::deck_file::DeckFile;
use crate::cli::output::{self, BOLD, FAINT};
use crate::cli::prompt::Prompt;

const HELP: &str = "Type a move, or: hint, show (the solution), skip, quit.";
const ORDERS: [&str; 4] = ["hint", "show", "skip", "quit"];

#[derive(Serialize)]
struct Set<'a> {
    puzzle: usize,
    position: &'a str,
    played: &'a str,
}

#[derive(Serialize)]
struct Answered<'a> {
    puzzle: usize,
    #[serde(flatten)]
    attempt: &'a Attempt,
    due: u64,
}

enum Reply {
    /// A move, or none for the solution.
    Answer(Option<String>),
    Skip,
    Quit,
}

struct Sitting<'a> {
    prompt: Prompt,
    review: &'a Review,
    is_json: bool,
}

/// Sets the puzzles that are due, the longest due first. One that is missed comes again after the others.
pub fn hold(file: &mut DeckFile, review: &Review, common: &Common) -> anyhow::Result<()> {
    let mut sitting = Sitting { prompt: Prompt::new()?, review, is_json: common.json };
    let mut due: Vec<_> = file.cards().filter(|(_, card)| card.progress.due <= now()).collect();
    due.sort_by_key(|(_, card)| card.progress.due);
    let mut queue: VecDeque<_> = due.into_iter().map(|(place, _)| place).collect();
    if !queue.is_empty() {
        sitting.say(format_args!("{} {HELP}", standing_in_words(file)))?;
    }
    while let Some(place) = queue.pop_front().filter(|_| !output::is_closed()) {
        let card = file.deck.cards[place].clone();
        let board = card.board()?;
        sitting.set(place + 1, &card, &board)?;
        let mv = match sitting.ask(&card, &board)? {
            Reply::Answer(mv) => mv,
            Reply::Skip => continue,
            Reply::Quit => break,
        };
        let attempt = card.attempt(mv.as_deref(), sitting.review, &Signals::new())?;
        let progress = card.progress.after(attempt.is_good, now());
        file.record(place, progress)?;
        sitting.tell(&Answered { puzzle: place + 1, attempt: &attempt, due: progress.due })?;
        queue.extend((!attempt.is_good && !queue.is_empty()).then_some(place));
    }
    Ok(output::answer(&file.standing(), common.json, || format!("\n{}", standing_in_words(file)))?)
}

impl Sitting<'_> {
    fn set(&self, puzzle: usize, card: &Card, board: &Board) -> anyhow::Result<()> {
        if self.is_json {
            return Ok(output::json(&Set {
                puzzle,
                position: &card.position,
                played: &card.played,
            })?);
        }
        let (game, state) = (board.game(), board.state());
        let is_flipped = matches!(state.turn(), Turn::Player(seat) if game.sits_on_top(seat));
        let picture = board::draw(&state.picture(), Look { is_flipped, ..board::usual_look() });
        let (source, player) =
            (printable(&card.source), words::capitalised(&printable(&card.player)));
        let (status, played) =
            (words::status(game, state), state.display_line(std::slice::from_ref(&card.played))?);
        self.say(format_args!(
            "\n{BOLD}Puzzle {puzzle}{BOLD:#} {FAINT}{source}{FAINT:#}\n\n{picture}"
        ))?;
        Ok(self.say(format_args!("{status}. {player} played {played} here. Find a better move."))?)
    }

    fn ask(&mut self, card: &Card, board: &Board) -> anyhow::Result<Reply> {
        let state = board.state();
        loop {
            let moves = state.legal_moves().into_iter().map(|mv| mv.display().to_owned());
            let choices = moves.chain(ORDERS.map(String::from)).collect();
            let Some(line) = self.prompt.ask("> ", choices)? else { return Ok(Reply::Quit) };
            match &*line.trim().to_lowercase() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(Reply::Quit),
                "skip" => return Ok(Reply::Skip),
                "show" => return Ok(Reply::Answer(None)),
                "help" | "?" => self.say(HELP)?,
                "hint" => self.say(hint(card, board))?,
                _ => match state.read_move(line.trim()) {
                    Ok(mv) => return Ok(Reply::Answer(Some(mv.text))),
                    Err(fault) => output::error(format_args!("{fault}")),
                },
            }
        }
    }

    fn tell(&self, answered: &Answered<'_>) -> std::io::Result<()> {
        let Attempt { remark, line_text, is_good, .. } = answered.attempt;
        let again = if *is_good { "" } else { " This puzzle will come back." };
        output::answer(answered, self.is_json, || {
            format!("{}\nThe solution: {BOLD}{line_text}{BOLD:#}.{again}", printable(remark))
        })
    }

    fn say(&self, text: impl Display) -> std::io::Result<()> {
        if self.is_json { Ok(()) } else { output::line(text) }
    }
}

/// Where the solution begins.
fn hint(card: &Card, board: &Board) -> String {
    let (state, picture) = (board.state(), board.state().picture());
    let strokes = card.line.first().and_then(|best| state.strokes(best).ok()).unwrap_or_default();
    match strokes.first().and_then(|stroke| picture.index_of(stroke.ends()[0])) {
        Some(point) => format!("Look at {}.", picture.name_of(&picture.points[point])),
        None => "The solution moves no piece.".to_owned(),
    }
}
