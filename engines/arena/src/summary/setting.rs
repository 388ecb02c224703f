//! What a tournament has played: the game, its rules and the openings.

use std::collections::BTreeMap;
use std::fmt;

use plywood_core::text::printable;
use serde::Serialize;

use crate::event::Event;

/// The game as it was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// The game's name.
    pub game: &'static str,
    /// The variant, which is named even if it is the default.
    pub variant: String,
    /// The switches that were given.
    pub rules: BTreeMap<String, String>,
    /// Where the games began, in words. The scores of the seats hold for those.
    pub openings: String,
    #[serde(skip)]
    title: &'static str,
}

impl Setting {
    pub(crate) fn of(Event { game, setup, plan, .. }: &Event) -> Self {
        let about = game.about();
        let variant = setup.variant.as_deref().or(about.variants.first().copied());
        let openings =
            match (&plan.openings.book, plan.openings.plies.unwrap_or(game.opening_plies())) {
                (Some(_), _) => "the openings of a book",
                (None, 0) => "the start",
                (None, _) => "generated openings",
            };
        Self {
            game: about.name,
            variant: variant.unwrap_or_default().to_owned(),
            rules: setup.rules.iter().cloned().collect(),
            openings: openings.to_owned(),
            title: about.title,
        }
    }
}

/// `Go, variant 9x9, komi=6, from the start`
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, variant {}, ", self.title, self.variant)?;
        if self.rules.is_empty() {
            f.write_str("usual rules, ")?;
        }
        for (key, value) in &self.rules {
            match value.trim().lines().count() {
                0 | 1 => write!(f, "{key}={}, ", printable(value.trim()))?,
                lines => write!(f, "{key} of {lines} lines, ")?,
            }
        }
        write!(f, "from {}", self.openings)
    }
}
