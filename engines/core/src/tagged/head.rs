//! What stands before a game's moves, and where one game's tags end and the next one's begin.

use crate::InputError;
use crate::record::Note;

/// No game has so many tags. Without a limit, a file of nothing else would fill the memory.
pub const MOST_TAGS: usize = 1000;

/// The tags of a game that is being read.
#[derive(Debug, Default)]
pub struct Tags(pub(super) Vec<Tag>);

#[derive(Debug)]
pub struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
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

    /// The value of the last tag of this name, unless it is `?`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.find(name).map(|tag| tag.value.as_str()).filter(|&value| value != "?")
    }

    fn find(&self, name: &str) -> Option<&Tag> {
        self.0.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
    }
}

#[derive(Default)]
pub struct Head {
    pub line: Option<usize>,
    pub tags: Tags,
    pub preface: Vec<Note>,
    pub fault: Option<InputError>,
    /// The place of the first tag after the last blank line among them.
    paragraph: usize,
}

impl Head {
    /// Adds a tag. If that shows this to be a game of tags alone, it returns the next game's head.
    pub fn add(&mut self, tag: Tag) -> Option<Self> {
        self.line.get_or_insert(tag.line);
        let tags = &mut self.tags.0;
        if tags.len() == MOST_TAGS {
            let fault = InputError::new(format!("a game has at most {MOST_TAGS} tags"));
            self.fault.get_or_insert(fault.at_line(tag.line));
            return None;
        }
        if tags.last().is_some_and(|last| last.line + 1 < tag.line) {
            self.paragraph = tags.len();
        }
        // Programs do repeat other tags within a game, but not across a blank line.
        let repeats =
            |tags: &[Tag]| tags.iter().any(|other| other.name.eq_ignore_ascii_case(&tag.name));
        let is_unique = ["Event", "FEN"].iter().any(|name| name.eq_ignore_ascii_case(&tag.name));
        let next_game = if repeats(&tags[..self.paragraph]) {
            Some(self.paragraph)
        } else {
            (is_unique && repeats(tags)).then_some(tags.len())
        };
        tags.push(tag);
        let tags = tags.split_off(next_game?);
        Some(Self { line: Some(tags[0].line), tags: Tags(tags), ..Self::default() })
    }
}
