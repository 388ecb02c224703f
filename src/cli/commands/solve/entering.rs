//! Asking for a real puzzle, one side after another.

use plywood::Board;
use plywood_core::puzzle::{Look, Puzzle};
use plywood_core::text::printable;

use crate::cli::output;
use crate::cli::prompt::Prompt;

pub struct Interview<'a> {
    start: &'a Board,
    puzzle: &'a dyn Puzzle,
    prompt: Prompt,
}

impl<'a> Interview<'a> {
    pub fn new(start: &'a Board, puzzle: &'a dyn Puzzle) -> anyhow::Result<Self> {
        Ok(Self { start, puzzle, prompt: Prompt::new()? })
    }

    /// A state that can be solved, or none if the person has left.
    pub fn state(&mut self) -> anyhow::Result<Option<Board>> {
        let looks = self.puzzle.looks();
        let (mut sides, mut wanted) = (vec![String::new(); looks.len()], Vec::from_iter(&looks));
        output::aside(
            "Type each face row by row, by the initials of its colours, such as WWG RWO BBY.",
        );
        loop {
            for look in &wanted {
                let Some(side) = self.side(look, wanted.len() > 1)? else { return Ok(None) };
                sides[look.place] = side;
            }
            let text = sides.join(" ");
            let fault = match self.start.at(&text) {
                Ok(board) => return Ok(Some(self.held_as_at_first(board))),
                Err(fault) => fault.to_string(),
            };
            let repairs = self.puzzle.repairs(&text);
            output::aside(format_args!(
                "That is no real {}: {}",
                self.start.game().about().name,
                fault.split("; ").next().unwrap_or(&fault)
            ));
            for repair in repairs {
                let Some(answer) =
                    self.ask(&format!("Could it be that {}? [Y/n] ", repair.slip))?
                else {
                    return Ok(None);
                };
                if ["", "y", "yes"].contains(&&*answer) {
                    return Ok(Some(self.held_as_at_first(self.start.at(&repair.state)?)));
                }
            }
            let Some(name) = self.ask("Which face do you want to type again? [all] ")? else {
                return Ok(None);
            };
            let named = looks.iter().find(|look| look.name == name);
            wanted = named.map_or_else(|| looks.iter().collect(), |look| vec![look]);
        }
    }

    /// Whether the person has gone wrong, and wants to enter the puzzle as it is now.
    pub fn goes_on(&mut self) -> anyhow::Result<bool> {
        let answer =
            self.ask("If you go wrong, type `again` to enter it as it is then. Enter ends: ")?;
        Ok(answer.is_some_and(|answer| answer.starts_with('a')))
    }

    fn held_as_at_first(&self, board: Board) -> Board {
        output::aside("Now hold it as you did for the front.");
        board
    }

    fn side(&mut self, look: &Look, is_in_turn: bool) -> anyhow::Result<Option<String>> {
        if is_in_turn {
            output::aside(format_args!("{}.", look.how));
        }
        while let Some(typed) = self.ask(&format!("The {} face: ", look.name))? {
            let words =
                Vec::from_iter(typed.split([' ', ',', '\t']).filter(|word| !word.is_empty()));
            // Whole names, such as `white`, count by their initials.
            let letters = if words.len() == look.stickers { 1 } else { usize::MAX };
            let side = String::from_iter(words.iter().flat_map(|word| word.chars().take(letters)))
                .to_uppercase();
            match side.chars().count() {
                count if count == look.stickers => return Ok(Some(side)),
                count => output::aside(format_args!(
                    "A face has {} stickers, and {} has {count}.",
                    look.stickers,
                    printable(&side)
                )),
            }
        }
        Ok(None)
    }

    fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        if matches!(self.prompt, Prompt::Pipe(_)) {
            output::aside(question.trim_end());
        }
        Ok(self.prompt.ask(question, Vec::new())?.map(|answer| answer.trim().to_lowercase()))
    }
}
