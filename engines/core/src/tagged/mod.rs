//! Records of tags and numbered moves: PGN, and the formats that were modelled on it.

mod draft;
mod format;
mod head;
mod page;
mod reader;
mod tokens;
mod words;
mod writer;

pub use head::Tags;
pub use reader::{first_game, read};
pub use words::{is_sign, result, without_number};

use crate::text::Lines;
use crate::{Game, InputError, Setup};

/// What one game's format has of its own.
pub trait Dialect: Game {
    /// See [`RecordFormat::extension`](crate::record::RecordFormat::extension).
    const EXTENSION: &'static str;

    /// Whether squares are numbers, so that `32 - 28` is one move, and a bare number is a fault.
    const HAS_NUMBERED_SQUARES: bool = false;

    /// The tags of White's clock and of Black's, for a game in which they differ.
    const CLOCK_TAGS: [&str; 2];

    /// Whether a game with these tags and this first move can be of no other dialect.
    fn is_own(&self, tags: &Tags, first_move: Option<&str>) -> bool;

    /// See [`RecordFormat::stated_setup`](crate::record::RecordFormat::stated_setup).
    fn setup_of_file(&self, _lines: Lines) -> Setup {
        Setup::default()
    }

    /// The tags that name the players, in the order of the seats.
    fn player_tags(&self) -> [&'static str; 2];

    /// The first position of a game with these tags.
    fn read_start(
        &self,
        tags: &Tags,
        warnings: &mut Vec<String>,
    ) -> Result<Self::Position, InputError>;

    /// The same with the other side to move, if the tags leave the side open.
    fn other_start(&self, _tags: &Tags) -> Option<Self::Position> {
        None
    }

    /// What has to be assumed of a game with these tags. It is told once, and with every fault.
    fn assumption(&self, _tags: &Tags) -> Option<String> {
        None
    }

    /// The tags that [`read_start`](Self::read_start) needs for this position.
    fn write_start(&self, start: &Self::Position) -> Vec<(&'static str, String)>;

    /// How many plies are taken to have gone before a first position. It numbers the moves.
    fn plies_before(&self, start: &Self::Position) -> usize;

    /// Whether the word ends a game, and if so with which score for each seat.
    fn read_result(&self, word: &str) -> Option<Option<[f64; 2]>> {
        words::result(word)
    }

    /// The word that ends a finished game.
    fn write_result(&self, [first, second]: [f64; 2]) -> &'static str {
        words::write_result(first, second)
    }

    /// Whether the word stands between moves and says nothing, such as `e.p.`.
    fn is_filler(&self, _word: &str) -> bool {
        false
    }

    /// The position after a pass that the rules do not allow, but annotators use to show a threat.
    fn after_null_move(&self, _position: &Self::Position) -> Result<Self::Position, InputError> {
        Err(InputError::new("a player cannot pass"))
    }
}
