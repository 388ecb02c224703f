//! Agreeing on the dead stones, in a game that ends by passes.

use plywood::words;

use super::{Player, Session};
use crate::cli::prompt::Prompt;

/// The passes that end such a game.
const PASSES: usize = 2;

impl Session<'_> {
    /// Proposes the dead stones to a person. If they disagree, the passes are taken back.
    pub(super) fn propose_dead(&mut self, prompt: &mut Prompt) -> anyhow::Result<()> {
        let has_person = self.saved.players.contains(&Player::Human);
        let proposal = has_person.then(|| words::dead_stones(self.game, self.state()));
        let Some((dead, outcome)) = proposal.flatten() else { return Ok(()) };
        self.draw()?;
        self.say(format_args!("These stones look dead: {dead}"))?;
        loop {
            let answer =
                prompt.ask("Agreed? yes or no> ", ["yes", "no"].map(String::from).into())?;
            match answer.unwrap_or_default().trim().to_lowercase().as_str() {
                "" | "y" | "yes" => self.agreed = Some(outcome),
                "n" | "no" => {
                    let kept = self.saved.moves.len().saturating_sub(PASSES);
                    self.states.truncate(kept + 1);
                    self.saved.moves.truncate(kept);
                    self.say("Play goes on.")?;
                }
                _ => {
                    self.say("Type yes, or no to play on.")?;
                    continue;
                }
            }
            self.save();
            return Ok(());
        }
    }
}
