//! Records of whole games, in each game's usual format.

use std::time::Duration;

use crate::text::Lines;
use crate::{InputError, Score, Setup};

/// The most text that is read as one game. Without a limit, a file could fill the memory.
pub const MAX_GAME_BYTES: usize = 8 << 20;

/// Reads and writes a game's usual record, at the level of text.
pub trait RecordFormat: Send + Sync {
    /// How the names of its files end, without the dot.
    fn extension(&self) -> &'static str;

    /// Streams the games of a file. A broken game gives an error with its line, and the rest go on.
    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_>;

    /// The variant and rules that a file's games need, as far as the file tells them.
    fn stated_setup(&self, _lines: Lines) -> Setup {
        Setup::default()
    }

    /// One game, as text that may follow other games in a file. It fails on an illegal move.
    fn write(&self, record: &Record) -> Result<String, InputError>;

    /// How much a text looks like this format.
    fn likeness(&self, _text: &str) -> Likeness {
        Likeness::None
    }

    /// Whether it has variations, which [`read_variation`](Self::read_variation) and
    /// [`write_variation`](Self::write_variation) then handle.
    fn has_variations(&self) -> bool {
        false
    }

    /// Whether it keeps a [`Note::Property`].
    fn has_properties(&self) -> bool {
        false
    }

    /// The preface and the moves of a [`Note::Aside`] that begins in `position`.
    fn read_variation(&self, _position: &str, _text: &str) -> Result<Record, InputError> {
        Err(no_variations())
    }

    /// The reverse, for a variation that begins so many `plies` into a game from `start`.
    fn write_variation(
        &self,
        _variation: &Record,
        _start: &str,
        _plies: usize,
    ) -> Result<String, InputError> {
        Err(no_variations())
    }

    /// A writer for all games of one file in turn, in a format that keeps a running score.
    fn session(&self) -> Option<RecordWriter<'_>> {
        None
    }
}

fn no_variations() -> InputError {
    InputError::new("this format has no variations")
}

/// How much a text looks like a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Not at all.
    None,
    /// As much as it looks like some other format.
    Possible,
    /// It can be no other.
    Sure,
}

/// Gives the text of each game of a file.
pub type RecordWriter<'a> = Box<dyn FnMut(&Record) -> Result<String, InputError> + Send + 'a>;

/// A game, and what is known and was said about it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The line of its file at which it begins, if it was read from one.
    pub line: Option<usize>,
    /// The name of the event.
    pub event: Option<String>,
    /// The day, as `2024-12-31`.
    pub date: Option<String>,
    /// Its place in the event.
    pub round: Option<String>,
    /// A name for each seat, or none at all.
    pub players: Vec<String>,
    /// The clock of each seat in seconds, as `40/60` or `10+0.1`.
    pub clocks: Vec<Option<String>>,
    /// All tags that its file gave it, in their order. A writer prefers them to the fields above.
    pub tags: Vec<(String, String)>,
    /// What was said before the first move.
    pub preface: Vec<Note>,
    /// The variant and the switches in which it differs from the game that read it. Its positions
    /// state them too.
    pub own_rules: Setup,
    /// The first position, in the game's notation.
    pub start: String,
    /// The moves from there.
    pub moves: Vec<RecordedMove>,
    /// Each seat's share of the win, if the game is over.
    pub scores: Option<Vec<f64>>,
    /// The points whose pieces were agreed to be dead at its end.
    pub dead: Vec<String>,
    /// What ended it.
    pub termination: Option<Termination>,
    /// A closing remark, such as the reason for the result.
    pub remark: Option<String>,
    /// Whatever had to be repaired in reading it.
    pub warnings: Vec<String>,
}

impl Record {
    /// A game from `start` of which nothing else is known yet.
    pub fn new(start: String) -> Self {
        Self { start, ..Self::default() }
    }
}

/// A move, and what its player thought of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordedMove {
    /// The move, in the spelling that programs exchange.
    pub text: String,
    /// Whether an opening book dictated it.
    pub from_book: bool,
    /// The value as the mover saw it.
    pub score: Option<Score>,
    /// The depth of the mover's search.
    pub depth: Option<u32>,
    /// The time that it took.
    pub time: Option<Duration>,
    /// More on the mover's search, each as `n=1200`.
    pub details: Vec<String>,
    /// What was said about it.
    pub notes: Vec<Note>,
    /// The position in which the game goes on, if the rules do not lead there: after a pass in
    /// chess, a second one in Go, or pieces that were set up.
    pub leads_to: Option<String>,
}

impl RecordedMove {
    /// A move without notes.
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// Something said about a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Words.
    Comment(String),
    /// A sign, by its number in PGN: 2 is `?`, 4 is `??` and 6 is `?!`.
    Glyph(u8),
    /// Legal moves that might have been played in its place.
    Variation(Vec<String>),
    /// A variation as its file had it, brackets and all. It is kept unread, so it need not be legal.
    Aside(String),
    /// The same for a variation that goes on after the game's last move.
    Sequel(String),
    /// The name and the values of anything else that SGF holds of a move, such as marks and clocks.
    Property(String, Vec<String>),
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Termination {
    /// The rules of the game.
    Normal,
    /// The referee, by the players' scores or the length of the game.
    Adjudication,
    /// A player overstepped its time.
    Time,
    /// A player made an illegal move.
    IllegalMove,
    /// A player crashed, hung or broke its protocol.
    Abandoned,
}
