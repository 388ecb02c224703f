//! What a person can type on their turn.

use plywood::{ChosenMove, words};
use plywood_core::{InputError, Outcome, Seat, Turn};
use plywood_view::{AnyState, Level};

use super::{Player, Session};
use crate::cli::prompt::Prompt;
use crate::cli::{columns, output};

const ORDERS: [(&str, &str); 9] = [
    ("hint", "the engine's choice"),
    ("undo", "take back your last move"),
    ("moves", "list the legal moves"),
    ("save", "save [PATH]: write a copy, as a saved game or as the game's usual record"),
    ("resign", "give up"),
    ("flip", "turn the board around"),
    ("rules", "the rules, and how moves are written"),
    ("help", "this list"),
    ("quit", "leave; --resume goes on later"),
];

/// A longer list of legal moves is left out of an error.
const MOST_LISTED: usize = 12;

impl Session<'_> {
    /// Asks until the game has changed. It returns false if the person leaves.
    pub(super) fn take_orders(&mut self, seat: Seat, prompt: &mut Prompt) -> anyhow::Result<bool> {
        self.draw()?;
        let moves = self.state().legal_moves();
        let mut names: Vec<_> = moves.iter().map(|mv| mv.display().to_owned()).collect();
        names.sort();
        let question = format!("{}> ", words::status(self.game, self.state()));
        if matches!(prompt, Prompt::Pipe(_)) {
            self.say(words::status(self.game, self.state()))?;
        }
        loop {
            let choices = names.iter().cloned().chain(ORDERS.map(|(name, _)| name.to_owned()));
            let Some(line) = prompt.ask(&question, choices.collect())? else { return Ok(false) };
            let (order, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match order.to_lowercase().as_str() {
                "" if moves.len() == 1 => return self.make(&moves[0].text).map(|()| true),
                "" => {}
                "quit" | "exit" => return Ok(false),
                "help" | "?" => self.help(&names)?,
                "rules" => self.say(plywood::find_game(self.game.about().name)?.readme())?,
                "moves" => self.say(names.join(", "))?,
                "hint" => self.hint()?,
                "save" => self.save_copy(rest.trim().trim_matches(['"', '\'']))?,
                "flip" => {
                    self.is_flipped ^= true;
                    return Ok(true);
                }
                "undo" if self.undo() => return Ok(true),
                "undo" => output::error("there is no move to take back"),
                "resign" => {
                    self.resign(seat);
                    return Ok(true);
                }
                _ => match self.state().read_move(line.trim()) {
                    Ok(mv) => return self.make(&mv.text).map(|()| true),
                    Err(fault) => output::error(shortened(&fault, moves.len())),
                },
            }
        }
    }

    fn help(&self, moves: &[String]) -> std::io::Result<()> {
        let example = moves.get(moves.len() / 2).map_or("", String::as_str);
        self.say(format_args!(
            "Type a move, such as {example}. Tab completes it; Enter plays the only move."
        ))?;
        let rows = ORDERS.map(|(name, effect)| [name, effect].map(String::from));
        self.say(columns::align("  {:<}  {:<}", rows).join("\n"))
    }

    fn hint(&mut self) -> anyhow::Result<()> {
        let ChosenMove { text, score, .. } = self.ask_bot(Level::FULL)?;
        Ok(self.say(format_args!("Hint: {text} ({score})"))?)
    }

    fn save_copy(&mut self, typed: &str) -> std::io::Result<()> {
        match self.files.copy(self.game, &self.saved, typed, self.common.force) {
            Ok(path) => self.say(format_args!("Saved as {}", path.display()))?,
            Err(cause) => output::error(cause),
        }
        Ok(())
    }

    /// Goes back to the last choice that a person had.
    fn undo(&mut self) -> bool {
        let is_persons_choice = |state: &AnyState| match state.turn() {
            Turn::Player(seat) => self.saved.players[seat.index()] == Player::Human,
            Turn::Chance => false,
        };
        let earlier = &self.states[..self.saved.moves.len()];
        let Some(ply) = earlier.iter().rposition(is_persons_choice) else { return false };
        self.states.truncate(ply + 1);
        self.saved.moves.truncate(ply);
        self.save();
        true
    }

    fn resign(&mut self, loser: Seat) {
        let seats = 0..self.game.seats().len() as u8;
        let wins = |seat| self.game.side(Seat(seat)) != self.game.side(loser);
        let share = 1.0 / seats.clone().filter(|&seat| wins(seat)).count() as f64;
        let scores = seats.map(|seat| if wins(seat) { share } else { 0.0 });
        self.agreed = Some(Outcome::new(scores, "resignation"));
        self.save();
    }
}

fn shortened(fault: &InputError, legal_moves: usize) -> String {
    let message = fault.to_string();
    match message.rsplit_once("; legal moves: ").filter(|_| legal_moves > MOST_LISTED) {
        Some((reason, _)) => format!("{reason}; type moves to list the legal ones"),
        None => message,
    }
}
