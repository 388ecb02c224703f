//! A deck of puzzles on disk, which one process at a time keeps up to date.

use std::path::{Path, PathBuf};

use plywood::practice::{Card, Deck, Progress, Standing, now};
use plywood_core::files::{Held, create_folder};
use plywood_core::text::Lines;
use plywood_core::{Error, InputError};

use crate::cli::play::saves;

pub struct DeckFile {
    path: PathBuf,
    /// None, until there is something to keep.
    file: Option<Held>,
    pub deck: Deck,
    game: &'static str,
    /// Whose cards are set; by default everybody's.
    player: Option<String>,
}

impl DeckFile {
    /// The deck at `path`, or else the usual one of the game.
    pub fn open(
        path: Option<&Path>,
        game: &'static str,
        player: Option<&str>,
    ) -> Result<Self, Error> {
        let usual = || Some(saves::folder()?.join(format!("practice-{game}.json")));
        let path = path
            .map(Path::to_owned)
            .or_else(usual)
            .ok_or(InputError::new("there is no home folder; give --deck"))?;
        let (mut file, mut deck) = (None, Deck::default());
        if path.exists() {
            let busy = || {
                InputError::new("another `plywood practice` has this deck open").at(path.display())
            };
            file = Some(Held::take(&path)?.ok_or_else(busy)?);
            let lines = Lines::open(&path)?.map(|line| Ok(line.text? + "\n"));
            let read = lines.collect::<Result<String, _>>().and_then(|text| Deck::read(&text));
            deck = read.map_err(|error| error.at(path.display()))?;
        }
        Ok(Self { path, file, deck, game, player: player.map(|name| name.trim().to_lowercase()) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The cards that are set, each with its place in the deck.
    pub fn cards(&self) -> impl Iterator<Item = (usize, &Card)> {
        let is_own = |card: &Card| {
            let is_seat = |name: &str| {
                card.board().is_ok_and(|it| plywood::words::mover(it.game(), it.state()) == name)
            };
            self.player
                .as_ref()
                .is_none_or(|name| card.player.trim().to_lowercase() == *name || is_seat(name))
        };
        self.deck
            .cards
            .iter()
            .enumerate()
            .filter(move |(_, card)| card.game == self.game && is_own(card))
    }

    pub fn standing(&self) -> Standing {
        Standing::of(self.cards().map(|(_, card)| card), now())
    }

    /// Keeps the progress of the card at this place.
    pub fn record(&mut self, place: usize, progress: Progress) -> Result<(), Error> {
        self.deck.cards[place].progress = progress;
        self.save()
    }

    pub fn save(&mut self) -> Result<(), Error> {
        match self.file.as_mut().filter(|file| file.is_in_place()) {
            Some(file) => file.rewrite(&self.deck.text()),
            None => {
                self.path
                    .parent()
                    .filter(|folder| *folder != Path::new(""))
                    .map(create_folder)
                    .transpose()?;
                Held::create(&self.path, &self.deck.text()).map(|file| self.file = Some(file))
            }
        }
    }
}
