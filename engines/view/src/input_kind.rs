//! What kind of input a text is.

/// The kind of a text, as far as its beginning tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// Nothing at all.
    Empty,
    /// Objects of JSON: a saved game, or a tournament's games.
    Json,
    /// A record that opens with a tag, a tree or a comment, as PGN, PDN and SGF do.
    Tagged,
    /// Moves that are numbered from `1.`
    NumberedMoves,
    /// Anything else: positions, bare moves, or a record without tags.
    Plain,
}

impl InputKind {
    /// The kind of the text that begins like this. Blank lines and comments do not count.
    pub fn of(start: &[u8]) -> Self {
        if start.is_empty() {
            return Self::Empty;
        }
        let start = String::from_utf8_lossy(start);
        let lines = start.trim_start_matches('\u{FEFF}').split(['\n', '\r']).map(str::trim);
        let is_comment = |line: &&str| line.starts_with(['#', ';']) || line.starts_with("//");
        match lines.filter(|line| !is_comment(line)).collect::<String>() {
            text if opens_an_object(&text) => Self::Json,
            text if text.starts_with(['[', '(', '{']) => Self::Tagged,
            text if text.starts_with("1.") => Self::NumberedMoves,
            _ => Self::Plain,
        }
    }

    /// Whether it holds games in their usual record, and so no list of positions.
    pub fn is_record(self) -> bool {
        matches!(self, Self::Tagged | Self::NumberedMoves)
    }
}

/// Whether it begins like `{"name":`. A comment in PGN may begin with a brace too.
fn opens_an_object(text: &str) -> bool {
    let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}
