//! Records of tags and numbered moves: PGN, and the formats that were modelled on it.

mod page;
mod reader;
mod tokens;
mod words;
mod writer;

pub use reader::{first_tags, read};
pub use words::{result, without_number};
pub use writer::write;

use crate::{Game, InputError};

/// What one game's format has of its own.
pub trait Dialect: Game {
    /// Whether squares are numbers, so that `32 - 28` is one move, and a bare number is a fault.
    const HAS_NUMBERED_SQUARES: bool = false;

    /// The tags that name the players, in the order of the seats.
    fn player_tags(&self) -> [&'static str; 2];

    /// The first position of a game with these tags.
    fn read_start(
        &self,
        tags: &Tags,
        warnings: &mut Vec<String>,
    ) -> Result<Self::Position, InputError>;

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

/// The tags of a game that is being read.
#[derive(Debug, Default)]
pub struct Tags(Vec<Tag>);

#[derive(Debug)]
struct Tag {
    line: usize,
    name: String,
    value: String,
}

impl Tags {
    /// What `read` makes of the last tag of this name. Its error is given the tag's line.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let read = |tag: &Tag| read(&tag.value).map_err(|error| error.at_line(tag.line));
        self.find(name).map(read).transpose()
    }

    fn known(&self, name: &str) -> Option<String> {
        self.find(name).map(|tag| tag.value.clone()).filter(|value| value != "?")
    }

    fn find(&self, name: &str) -> Option<&Tag> {
        self.0.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
    }
}
