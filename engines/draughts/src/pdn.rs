//! PDN, the usual record of a game.

use plywood_core::record::{Record, RecordFormat};
use plywood_core::tagged::{self, Dialect, Tags};
use plywood_core::text::{Lines, quoted};
use plywood_core::{Game, InputError, Notation, Setup};

use crate::board::Variant;
use crate::{Draughts, Position};

impl Variant {
    /// The standard has no number for German draughts.
    fn game_type(self) -> Option<&'static str> {
        match self {
            Self::German => None,
            Self::English => Some("21"),
            Self::International => Some("20"),
        }
    }

    fn of_title(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| text.to_ascii_lowercase().starts_with(variant.name()))
    }

    fn of_game_type(text: &str) -> Option<Self> {
        let number = text.split(',').next().map(str::trim);
        Self::ALL.into_iter().find(|variant| variant.game_type() == number)
    }
}

impl Draughts {
    /// Refuses a game whose tag names other rules.
    fn check_variant(&self, tag: &str, named: Option<Variant>) -> Result<(), InputError> {
        Err(InputError::new(match named.map(Variant::name) {
            _ if named == Some(self.variant) || ["", "?"].contains(&tag) => return Ok(()),
            Some(name) => format!("this game is {name} draughts; give --variant {name}"),
            None => format!("{} is not German, English or international draughts", quoted(tag)),
        }))
    }
}

impl RecordFormat for Draughts {
    fn extension(&self) -> &'static str {
        "pdn"
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(tagged::read(self, lines))
    }

    fn stated_setup(&self, lines: Lines) -> Setup {
        let tags = tagged::first_tags(self, lines);
        let named = |tag, read: fn(&str) -> Option<Variant>| {
            tags.read(tag, |text| Ok(read(text))).ok()??
        };
        let variant =
            named("GameType", Variant::of_game_type).or(named("Variant", Variant::of_title));
        Setup { variant: variant.map(|variant| variant.name().to_owned()), rules: Vec::new() }
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        tagged::write(self, record)
    }
}

impl Dialect for Draughts {
    const HAS_NUMBERED_SQUARES: bool = true;

    fn player_tags(&self) -> [&'static str; 2] {
        if self.variant.white_starts() { ["White", "Black"] } else { ["Black", "White"] }
    }

    fn read_start(&self, tags: &Tags, warnings: &mut Vec<String>) -> Result<Position, InputError> {
        tags.read("GameType", |tag| self.check_variant(tag, Variant::of_game_type(tag)))?;
        tags.read("Variant", |tag| {
            let (name, named) = (tag.to_ascii_lowercase(), Variant::of_title(tag));
            let is_usual = ["standard", "from position"].contains(&name.as_str());
            self.check_variant(tag, named.or(is_usual.then_some(self.variant)))
        })?;
        let given = tags.read("FEN", |text| self.read_position(text, warnings))?;
        Ok(given.unwrap_or_else(|| self.start()))
    }

    fn write_start(&self, start: &Position) -> Vec<(&'static str, String)> {
        let rules = self.variant.game_type().map_or(("Variant", "German"), |tag| ("GameType", tag));
        let mut tags = vec![(rules.0, rules.1.to_owned())];
        tags.extend((*start != self.start()).then(|| ("FEN", start.write_position())));
        tags
    }

    fn plies_before(&self, start: &Position) -> usize {
        start.seat().into()
    }

    /// International draughts gives two points for a win. `0-0` is a game that both forfeit.
    fn read_result(&self, word: &str) -> Option<Option<[f64; 2]>> {
        match word.replace('–', "-").as_str() {
            "2-0" => Some(Some([1.0, 0.0])),
            "1-1" => Some(Some([0.5, 0.5])),
            "0-2" => Some(Some([0.0, 1.0])),
            "0-0" => Some(None),
            _ => tagged::result(word),
        }
    }

    fn write_result(&self, [first, second]: [f64; 2]) -> &'static str {
        let words = match self.variant {
            Variant::International => ["0-2", "1-1", "2-0"],
            _ => ["0-1", "1/2-1/2", "1-0"],
        };
        words[usize::from(first >= second) + usize::from(first > second)]
    }
}
