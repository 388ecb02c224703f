//! Stored games keep the rules that they were played by, even where a default has changed since.

use plywood_core::{About, Game, Setup};

/// A game's [switches whose defaults have changed](Game::FIRST_DEFAULTS). A file that does not
/// state one means its first default, so the present one must be stated.
#[derive(Clone, Copy, Debug)]
pub struct FirstDefaults {
    about: &'static About,
    values: &'static [(&'static str, &'static str)],
}

impl FirstDefaults {
    pub(crate) const fn of<G: Game>() -> Self {
        Self { about: G::ABOUT, values: G::FIRST_DEFAULTS }
    }

    /// `setup`, with the values that `earlier` has for such switches as it does not give.
    pub fn kept_from(self, earlier: &Setup, mut setup: Setup) -> Setup {
        for &(key, _) in self.values {
            if let (None, Some(value)) = (setup.given(key), earlier.given(key)) {
                setup.rules.push((key.to_owned(), value.to_owned()));
            }
        }
        setup
    }

    /// A setup as a file must state it.
    pub fn to_store(self, mut setup: Setup) -> Setup {
        for &(key, first) in self.values {
            match setup.given(key) {
                None => setup.rules.push((key.to_owned(), self.present(key).to_owned())),
                Some(value) if value == first => setup.rules.retain(|it| it.0 != key),
                Some(_) => {}
            }
        }
        setup
    }

    /// The setup that a file means by the one that it states.
    pub fn as_stored(self, mut setup: Setup) -> Setup {
        for &(key, first) in self.values {
            match setup.given(key) {
                None => setup.rules.push((key.to_owned(), first.to_owned())),
                Some(value) if value == self.present(key) => setup.rules.retain(|it| it.0 != key),
                Some(_) => {}
            }
        }
        setup
    }

    fn present(self, key: &str) -> &'static str {
        self.about.rules.iter().find(|rule| rule.name == key).map_or("", |rule| rule.default)
    }
}
