//! All of a player's puzzles.

use std::collections::BTreeSet;

use plywood_core::InputError;
use plywood_core::random::mix;
use serde::{Deserialize, Serialize};

use super::Card;
use crate::board::Board;

const VERSION: u32 = 1;

/// So many right answers in a row make a card learnt.
const LEARNT: u32 = 3;

/// Cards, and the games that they were drawn from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deck {
    version: u32,
    reviewed: BTreeSet<String>,
    /// The cards, in the order in which they came.
    pub cards: Vec<Card>,
}

/// How far practice has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// All cards.
    pub puzzles: usize,
    /// Those that are due.
    pub due: usize,
    /// Those that were answered rightly three times in a row.
    pub learnt: usize,
    /// When the first of the others is due.
    pub next_due: Option<u64>,
}

impl Default for Deck {
    fn default() -> Self {
        Self { version: VERSION, reviewed: BTreeSet::new(), cards: Vec::new() }
    }
}

impl Deck {
    /// The deck in a [text](Self::text), if every card can be played.
    pub fn read(text: &str) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let unreadable = |cause| InputError::new(format!("this is not a deck of puzzles: {cause}"));
        if let Versioned { version: version @ 2.. } =
            serde_json::from_str(text).map_err(unreadable)?
        {
            return Err(InputError::new(format!("format version {version} needs a newer Plywood")));
        }
        let mut deck: Self = serde_json::from_str(text).map_err(unreadable)?;
        for (number, card) in (1..).zip(&mut deck.cards) {
            let check = |board: Board| {
                board.state().after(&card.played)?;
                board.state().display_line(&card.line).map(|_| board.game().about().name)
            };
            card.game = card
                .board()
                .and_then(check)
                .map_err(|error| error.at(format_args!("puzzle {number}")))?
                .to_owned();
        }
        Ok(deck)
    }

    /// As JSON.
    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// What stands for the moves of these seats in the game that led to a board.
    pub fn fingerprint(board: &Board, seats: &[usize]) -> String {
        let text = serde_json::json!([
            board.game().about().name,
            board.record().start,
            board.moves(),
            seats
        ]);
        format!(
            "{:016x}",
            text.to_string().bytes().fold(0, |hash, byte| mix(hash ^ u64::from(byte)))
        )
    }

    /// Whether the cards of the moves with this fingerprint have been added.
    pub fn has_drawn_from(&self, fingerprint: &str) -> bool {
        self.reviewed.contains(fingerprint)
    }

    /// Adds the cards of some moves, and tells how many were new. An error that was made again is due again.
    pub fn add(&mut self, fingerprint: String, cards: Vec<Card>) -> usize {
        let before = self.cards.len();
        self.reviewed.insert(fingerprint);
        for card in cards {
            match self
                .cards
                .iter_mut()
                .find(|known| known.is_same(&card) && known.player == card.player)
            {
                Some(known) => (known.progress.streak, known.progress.due) = (0, 0),
                None => self.cards.push(card),
            }
        }
        self.cards.len() - before
    }
}

impl Standing {
    /// That of some cards.
    pub fn of<'a>(cards: impl Iterator<Item = &'a Card>, now: u64) -> Self {
        let all: Vec<_> = cards.map(|card| card.progress).collect();
        Self {
            puzzles: all.len(),
            due: all.iter().filter(|it| it.due <= now).count(),
            learnt: all.iter().filter(|it| it.streak >= LEARNT).count(),
            next_due: all.iter().map(|it| it.due).filter(|&due| due > now).min(),
        }
    }
}
