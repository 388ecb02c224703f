//! PDN, the usual record of a game.

use plywood_core::tagged::{self, Dialect, Tags};
use plywood_core::text::{Lines, quoted};
use plywood_core::{Game, InputError, Notation, Setup};

use crate::variant::Variant;
use crate::{Draughts, Position};

/// So much of a file is played through to find its variant.
const SAMPLE_BYTES: usize = 32 << 10;

impl Variant {
    /// The standard has no number for German draughts.
    fn game_type(self) -> Option<&'static str> {
        match self {
            Self::German => None,
            Self::English => Some("21"),
            Self::International => Some("20"),
            Self::Russian => Some("25"),
            Self::Brazilian => Some("26"),
            Self::Italian => Some("22"),
            Self::Pool => Some("23"),
        }
    }

    fn of_title(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| text.to_ascii_lowercase().starts_with(variant.name()))
    }

    fn of_game_type(text: &str) -> Option<Self> {
        let mut fields = text.split(',').map(str::trim);
        let number = fields.next();
        let variant = Self::ALL.into_iter().find(|variant| variant.game_type() == number)?;
        // Pool checkers shares its number with kinds in which White starts, or a1 is light.
        let is_usual = fields.zip(["B", "8", "8", "N1", "0"]).all(|(given, usual)| given == usual);
        (variant != Self::Pool || is_usual).then_some(variant)
    }

    fn of_tags(tags: &Tags) -> Option<Self> {
        let titled = || Self::of_title(tags.known("Variant")?);
        tags.known("GameType").and_then(Self::of_game_type).or_else(titled)
    }

    /// The one whose rules allow the most games. Of equals, it is a common one, and
    /// then one that writes squares so.
    fn likeliest(games: &str, squares: &str) -> Self {
        let is_named = squares.contains(|letter| matches!(letter, 'a'..='j'));
        let fit = |variant: &Self| {
            let rules = Draughts::new(&variant.setup());
            let sound = |rules| tagged::read(&rules, Lines::of_text(games)).flatten().count();
            let is_common = match variant {
                Self::German | Self::English => true,
                other => other.is_international() && !is_named,
            };
            (
                rules.map_or(0, sound),
                is_common,
                variant.has_numbers() != is_named,
                !variant.is_international(),
            )
        };
        Self::ALL.into_iter().rev().max_by_key(fit).unwrap_or(Self::German)
    }

    fn setup(self) -> Setup {
        Setup { variant: Some(self.name().to_owned()), rules: Vec::new() }
    }
}

impl Draughts {
    /// Refuses a game whose tag names other rules.
    fn check_variant(&self, tag: &str, named: Option<Variant>) -> Result<(), InputError> {
        Err(InputError::new(match named.map(Variant::name) {
            _ if named == Some(self.variant) || ["", "?"].contains(&tag) => return Ok(()),
            Some(name) => format!("this game is {name} draughts; give --variant {name}"),
            None => {
                format!("{} is not one of the variants: {}", quoted(tag), Variant::NAMES.join(", "))
            }
        }))
    }
}

impl Dialect for Draughts {
    const EXTENSION: &'static str = "pdn";
    const HAS_NUMBERED_SQUARES: bool = true;
    const CLOCK_TAGS: [&str; 2] = ["TimeControlWhite", "TimeControlBlack"];

    fn is_own(&self, tags: &Tags, first_move: Option<&str>) -> bool {
        let is_numbered = |mv: &str| {
            mv.starts_with(|letter: char| letter.is_ascii_digit()) && self.read_result(mv).is_none()
        };
        Variant::of_tags(tags).is_some() || first_move.is_some_and(is_numbered)
    }

    fn setup_of_file(&self, lines: Lines) -> Setup {
        let mut sample = String::new();
        for text in lines.map_while(|line| line.text.ok()) {
            sample.extend([&text, "\n"]);
            if sample.len() > SAMPLE_BYTES {
                break;
            }
        }
        let (tags, first_move) = tagged::first_game(self, Lines::of_text(&sample));
        let squares = tags.known("FEN").or(first_move.as_deref()).unwrap_or_default();
        Variant::of_tags(&tags).unwrap_or_else(|| Variant::likeliest(&sample, squares)).setup()
    }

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

    fn other_start(&self, tags: &Tags) -> Option<Position> {
        let pieces = tags.known("FEN")?.trim_start().strip_prefix('?')?;
        let side = if self.variant.white_starts() { 'B' } else { 'W' };
        self.read_position(&format!("{side}{pieces}"), &mut Vec::new()).ok()
    }

    fn assumption(&self, tags: &Tags) -> Option<String> {
        let is_named = tags.known("GameType").is_some_and(|tag| !tag.is_empty());
        (!is_named && Variant::of_tags(tags).is_none()).then(|| {
            let name = self.variant.name();
            format!("without a GameType, this is read as {name} draughts; --variant names another")
        })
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
