//! Streams the games in a file, as people and programs really save them.

use super::draft::Draft;
use super::head::{Head, MOST_TAGS, Tag, Tags};
use super::tokens::{Token, Tokens};
use super::{Dialect, words};
use crate::InputError;
use crate::record::{Note, Record};
use crate::text::Lines;

/// See [`RecordFormat::read`](crate::record::RecordFormat::read).
pub fn read<D: Dialect>(
    dialect: &D,
    lines: Lines,
) -> impl Iterator<Item = Result<Record, InputError>> + Send {
    let mut reader = Reader::new(dialect, lines);
    std::iter::from_fn(move || reader.read_game())
}

/// The tags of a file's first game, and its first move as it is spelled there.
pub fn first_game<D: Dialect>(dialect: &D, lines: Lines) -> (Tags, Option<String>) {
    let mut reader = Reader::new(dialect, lines);
    let tags = reader.read_head().0.tags;
    let tokens = std::iter::from_fn(|| reader.tokens.next_if(|_, _| true)).take(MOST_TAGS);
    let mut words = tokens.filter_map(|(_, token)| match token {
        Token::Word(word) => Some(words::without_number(&word).to_owned()),
        _ => None,
    });
    (tags, words.find(|word| !word.is_empty()))
}

/// Whether a text begins with a tag, or with the first move's number.
pub fn begins_like_a_game<D: Dialect>(dialect: &D, text: &str) -> bool {
    let mut reader = Reader::new(dialect, Lines::of_text(text));
    !reader.read_head().0.tags.0.is_empty()
        || matches!(reader.tokens.peek(), Some((_, Token::Word(word))) if words::is_first_move(word))
}

/// See [`RecordFormat::read_variation`](crate::record::RecordFormat::read_variation).
pub fn read_variation<D: Dialect>(
    dialect: &D,
    position: &str,
    text: &str,
) -> Result<Record, InputError> {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let mut draft = Draft::new(dialect, Head::default())?;
    draft.take(Token::Setup(position.to_owned()), false, false)?;
    let (mut reader, mut line) = (Reader::new(dialect, Lines::of_text(inside)), Ok(draft));
    if reader.read_moves(&mut line, false, false).is_some() || reader.tokens.peek().is_some() {
        return Err(InputError::new("a variation holds a result or a tag"));
    }
    line.map(Draft::finish)
}

struct Reader<'a, D> {
    dialect: &'a D,
    tokens: Tokens,
    /// What has been read of the next game.
    next: Head,
    has_told_assumption: bool,
}

impl<'a, D: Dialect> Reader<'a, D> {
    fn new(dialect: &'a D, lines: Lines) -> Self {
        let tokens = Tokens::new(lines, D::HAS_NUMBERED_SQUARES);
        Self { dialect, tokens, next: Head::default(), has_told_assumption: false }
    }

    fn read_game(&mut self) -> Option<Result<Record, InputError>> {
        let (mut head, has_body) = self.read_head();
        head.line = Some(head.line.or_else(|| Some(self.tokens.peek()?.0))?);
        let assumption = self.dialect.assumption(&head.tags);
        let is_untagged = head.tags.0.is_empty();
        let is_forfeit = head.tags.known("Result") == Some(words::DOUBLE_FORFEIT);
        let mut game = Draft::new(self.dialect, head);
        if has_body && let Some(last_line) = self.read_moves(&mut game, is_untagged, is_forfeit) {
            self.read_afterword(&mut game, last_line);
        }
        Some(match (game.map(Draft::finish), assumption) {
            (Ok(mut record), assumption) => {
                record.warnings.extend(self.tokens.take_warnings());
                if !self.has_told_assumption {
                    self.has_told_assumption = assumption.is_some();
                    record.warnings.extend(assumption);
                }
                Ok(record)
            }
            (Err(fault), Some(assumption)) => Err(fault.adding(assumption)),
            (Err(fault), None) => Err(fault),
        })
    }

    /// Also tells whether moves may follow, and not the next game's tags.
    fn read_head(&mut self) -> (Head, bool) {
        let mut head = std::mem::take(&mut self.next);
        while let Some((line, token)) = self.tokens.next_if(|_, token| match token {
            Token::Comment(_) => head.preface.len() < MOST_TAGS,
            // Some programs write the result a second time.
            Token::Word(word) => head.line.is_none() && self.dialect.read_result(word).is_some(),
            token => matches!(token, Token::Tag { .. } | Token::Fault(_)),
        }) {
            match token {
                Token::Tag { name, value } => {
                    if let Some(next) = head.add(Tag { line, name, value }) {
                        self.next = next;
                        return (head, false);
                    }
                }
                Token::Comment(text) => head.preface.push(Note::Comment(text)),
                Token::Fault(error) => {
                    head.line.get_or_insert(line);
                    head.fault.get_or_insert(error.at_line(line));
                }
                _ => {}
            }
        }
        (head, true)
    }

    /// Reads up to the next game, or to the result, whose line it returns. After a fault it only
    /// looks for those.
    fn read_moves(
        &mut self,
        game: &mut Result<Draft<'a, D>, InputError>,
        is_untagged: bool,
        is_forfeit: bool,
    ) -> Option<usize> {
        let (mut depth, mut opened_at, mut last_line) = (0_usize, 0, None);
        while let Some((line, mut token)) = self.tokens.next_if(|line, token| match token {
            Token::Tag { .. } => false,
            // A bare list of openings has only its move numbers to tell them apart.
            Token::Word(word) if is_untagged && depth == 0 => {
                !(words::is_first_move(word) && last_line.is_some_and(|last| last < line))
            }
            _ => true,
        }) {
            last_line = Some(line);
            let (is_aside, mut has_ended) = (depth > 0 || token == Token::StartOfVariation, false);
            match &mut token {
                Token::StartOfVariation if depth == 0 => (depth, opened_at) = (1, line),
                Token::StartOfVariation => depth += 1,
                Token::EndOfVariation => depth = depth.saturating_sub(1),
                Token::Word(_) if is_aside => {}
                Token::Word(word)
                    if is_forfeit
                        && word == words::DOUBLE_FORFEIT
                        && (self.is_at_next_game()
                            || game.as_ref().is_ok_and(Draft::has_no_moves)) =>
                {
                    return Some(line);
                }
                // Before PDN 3 made it the end of every game, a star marked a forced move.
                Token::Word(word) if word.len() > 1 && word.ends_with('*') => {
                    has_ended = !D::HAS_NUMBERED_SQUARES || self.is_at_next_game();
                    word.pop();
                    word.extend((!has_ended).then_some('□'));
                }
                Token::Word(word) => has_ended = self.dialect.read_result(word).is_some(),
                _ => {}
            }
            if let Ok(draft) = game
                && let Err(error) = draft.take(token, is_aside, depth == 0)
            {
                *game = Err(error.at_line(line));
            }
            if has_ended {
                return Some(line);
            }
        }
        if depth > 0 && game.is_ok() {
            let fault = InputError::new("a variation opens with ( and never closes");
            *game = Err(fault.at_line(opened_at));
        }
        None
    }

    fn is_at_next_game(&mut self) -> bool {
        self.tokens.peek().is_none_or(|(_, token)| match token {
            Token::Word(word) => words::is_first_move(word),
            token => matches!(token, Token::Tag { .. }),
        })
    }

    /// A comment below the line of the result belongs to the next game, if there is one.
    fn read_afterword(&mut self, game: &mut Result<Draft<'a, D>, InputError>, last_line: usize) {
        let mut comments = Vec::new();
        while let Some((line, Token::Comment(text))) = self
            .tokens
            .next_if(|_, token| matches!(token, Token::Comment(_)) && comments.len() < MOST_TAGS)
        {
            comments.push((line, Note::Comment(text)));
        }
        let is_last_game = self.tokens.peek().is_none();
        for (line, comment) in comments {
            if line > last_line && !is_last_game {
                self.next.preface.push(comment);
            } else if let Ok(draft) = game {
                draft.note(comment);
            }
        }
    }
}
