//! A client for the command line of GNU Backgammon.

use plywood_core::InputError;

use super::process::Process;
use super::{Fault, Launch, Patience};

/// No window, no sound, and none of the user's settings.
const ARGUMENTS: [&str; 3] = ["-t", "-q", "-r"];

/// It only gives hints. Each ID tells it the score of a match, and whether the Jacoby rule holds.
const SETTINGS: &str = "set sound enable off\nset confirm default no\nset confirm new off\n\
    set display off\nset automatic game off\nset automatic roll off\nset player 0 human\nset player 1 human\n\
    set jacoby off\n";

/// Its answer marks the end of the answers before it.
const SENTINEL: &str = "show version\n";

/// A running program. It is ended when this is dropped.
pub struct Gnubg {
    pub process: Process,
}

/// What a hint recommends.
#[derive(Debug, PartialEq, Eq)]
pub enum Hint {
    Play(String),
    Cube {
        doubles: bool,
        /// The move that answers a double.
        answer: &'static str,
    },
    /// It would not set the position up, and said this.
    Refusal(String),
}

impl Gnubg {
    pub fn spawn(launch: &Launch<'_>) -> Result<Self, InputError> {
        Ok(Self { process: Process::start(launch, &ARGUMENTS)? })
    }

    /// Starts a session, after `set` commands of our own. Returns its complaint about one, if any.
    pub fn begin(
        &mut self,
        settings: &[String],
        patience: Patience<'_>,
    ) -> Result<Option<String>, Fault> {
        let own: String = settings.iter().map(|setting| format!("set {setting}\n")).collect();
        self.process.ask(&format!("{SETTINGS}{own}new session\nnew game\n{SENTINEL}"))?;
        let (mut complaint, mut has_session) = (None, false);
        loop {
            let line = self.process.read_line(patience)?;
            has_session |= line.starts_with("A new session");
            if line.starts_with("Unknown keyword") || line.starts_with("You must") {
                complaint.get_or_insert(line.into_owned());
            } else if has_session && line.starts_with("GNU Backgammon") && !line.contains("ID") {
                return Ok(complaint);
            }
        }
    }

    /// Its advice in a position, given as a Position ID and a Match ID.
    pub fn hint(&mut self, position: &str, patience: Patience<'_>) -> Result<Hint, Fault> {
        self.process.ask(&format!("set gnubgid {position}\nhint 1\n"))?;
        loop {
            if let Some(hint) = read_hint(&self.process.read_line(patience)?) {
                return Ok(hint);
            }
        }
    }
}

pub(super) fn read_hint(line: &str) -> Option<Hint> {
    if let Some(action) = line.strip_prefix("Proper cube action: ") {
        let doubles =
            ["Double", "Redouble", "Optional"].iter().any(|word| action.starts_with(word));
        let answer = ["pass", "beaver"].into_iter().find(|word| action.contains(word));
        return Some(Hint::Cube { doubles, answer: answer.unwrap_or("take") });
    }
    if line.starts_with("Illegal") || line.starts_with("No valid IDs") {
        return Some(Hint::Refusal(line.to_owned()));
    }
    if line == "There are no legal moves." {
        return Some(Hint::Play("pass".to_owned()));
    }
    let play = line.strip_prefix("1. Cube")?.split_once("-ply")?.1.split_once("Eq.:")?.0;
    Some(Hint::Play(play.trim().to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_are_found_among_other_lines() {
        let play = read_hint("1. Cubeless 0-ply   bar/23*(3) 8/6      Eq.: +0.159");
        assert_eq!(play, Some(Hint::Play("bar/23*(3) 8/6".to_owned())));
        for (action, doubles, answer) in [
            ("No double, take (23.6%)", false, "take"),
            ("No double, beaver (23.6%)", false, "beaver"),
            ("Redouble, take", true, "take"),
            ("Double, pass", true, "pass"),
            ("Too good to double, pass (3.1%)", false, "pass"),
        ] {
            assert_eq!(
                read_hint(&format!("Proper cube action: {action}")),
                Some(Hint::Cube { doubles, answer })
            );
        }
        assert_eq!(read_hint("1. No double           +0.105"), None);
    }
}
