//! The deck of `plywood practice --serve`, so that the page and the terminal share its progress.

use std::sync::{Arc, Mutex};

use axum::response::Response;
use plywood::page::{Cards, Query};

use super::refusal::{Refusal, json};
use crate::cli::batch::lock;
use crate::cli::deck_file::DeckFile;

/// A server without one gives no cards and keeps none.
#[derive(Clone)]
pub struct SharedDeck(Arc<Mutex<Option<DeckFile>>>);

impl SharedDeck {
    pub fn new(file: Option<DeckFile>) -> Self {
        Self(Arc::new(Mutex::new(file)))
    }

    /// Keeps the progress of the query's card, if that is one of the deck's; or else gives all cards.
    pub fn exchange(&self, query: &Query) -> Result<Response, Refusal> {
        let mut cards = Vec::new();
        match (&mut *lock(&self.0), query.card()) {
            (Some(file), Ok(card)) => {
                let place = file
                    .cards()
                    .find(|(_, own)| own.is_same(card) && own.player == card.player)
                    .map(|it| it.0);
                place.map(|place| file.record(place, card.progress)).transpose()?;
            }
            (Some(file), Err(_)) => cards.extend(file.cards().map(|(_, card)| card.clone())),
            (None, _) => {}
        }
        json(&Cards { cards })
    }
}
