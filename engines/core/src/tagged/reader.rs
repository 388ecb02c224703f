//! Streams the games in a file, as people and programs really save them.

use std::iter::Peekable;

use super::tokens::{Token, Tokens};
use super::{Dialect, Tag, Tags, page, words};
use crate::record::{Note, Record, RecordedMove};
use crate::text::Lines;
use crate::{InputError, Notation, Position};

/// No game has so many tags. Without a limit, a file of nothing else would fill the memory.
const MOST_TAGS: usize = 1000;
/// The same for a game's moves, comments and variations.
const MOST_BYTES: usize = 8 << 20;

/// See [`RecordFormat::read`](crate::record::RecordFormat::read).
pub fn read<D: Dialect>(
    dialect: &D,
    lines: Lines,
) -> impl Iterator<Item = Result<Record, InputError>> + Send {
    let mut reader = Reader::new(dialect, lines);
    std::iter::from_fn(move || reader.read_game())
}

/// The tags of a file's first game.
pub fn first_tags<D: Dialect>(dialect: &D, lines: Lines) -> Tags {
    Reader::new(dialect, lines).read_head().tags
}

struct Reader<'a, D> {
    dialect: &'a D,
    tokens: Peekable<Tokens>,
}

/// What stands before the moves.
#[derive(Default)]
struct Head {
    line: Option<usize>,
    tags: Tags,
    preface: Vec<Note>,
    fault: Option<InputError>,
}

impl<'a, D: Dialect> Reader<'a, D> {
    fn new(dialect: &'a D, lines: Lines) -> Self {
        Self { dialect, tokens: Tokens::new(lines, D::HAS_NUMBERED_SQUARES).peekable() }
    }

    fn read_game(&mut self) -> Option<Result<Record, InputError>> {
        let mut head = self.read_head();
        head.line = Some(head.line.or_else(|| Some(self.tokens.peek()?.0))?);
        let is_untagged = head.tags.0.is_empty();
        let mut game = Draft::new(self.dialect, head);
        self.read_moves(&mut game, is_untagged);
        Some(game.map(|game| game.record))
    }

    /// A second `Event` belongs to the next game: this one has neither moves nor a result.
    fn read_head(&mut self) -> Head {
        let mut head = Head::default();
        while let Some((line, token)) = self.tokens.next_if(|(_, token)| match token {
            Token::Tag { name, .. } if name == "Event" => head.tags.find(name).is_none(),
            Token::Tag { .. } => head.tags.0.len() < MOST_TAGS,
            Token::Comment(_) => head.preface.len() < MOST_TAGS,
            // Some programs write the result a second time.
            Token::Word(word) => head.line.is_none() && self.dialect.read_result(word).is_some(),
            token => matches!(token, Token::Fault(_)),
        }) {
            if matches!(token, Token::Tag { .. } | Token::Fault(_)) {
                head.line.get_or_insert(line);
            }
            match token {
                Token::Tag { name, value } => head.tags.0.push(Tag { line, name, value }),
                Token::Comment(text) => head.preface.push(Note::Comment(text)),
                Token::Fault(error) => _ = head.fault.get_or_insert(error.at_line(line)),
                _ => {}
            }
        }
        head
    }

    /// Reads up to the result or the next game. After a fault it only looks for those.
    fn read_moves(&mut self, game: &mut Result<Draft<'a, D>, InputError>, is_untagged: bool) {
        let (mut depth, mut opened_at, mut last_line) = (0_usize, 0, None);
        let mut has_ended = false;
        while let Some((line, token)) = self.tokens.next_if(|(line, token)| match token {
            Token::Comment(_) => true,
            Token::Tag { .. } => false,
            _ if has_ended => false,
            // A bare list of openings has only its move numbers to tell them apart.
            Token::Word(word) if is_untagged && depth == 0 => {
                !(words::is_first_move(word) && last_line.is_some_and(|last| last < *line))
            }
            _ => true,
        }) {
            last_line = Some(line);
            let is_aside = depth > 0 || token == Token::StartOfVariation;
            match &token {
                Token::StartOfVariation if depth == 0 => (depth, opened_at) = (1, line),
                Token::StartOfVariation => depth += 1,
                Token::EndOfVariation => depth = depth.saturating_sub(1),
                Token::Word(word) if depth == 0 => {
                    has_ended = self.dialect.read_result(word).is_some();
                }
                _ => {}
            }
            let Ok(draft) = game else { continue };
            if let Err(error) = draft.take(token, is_aside, depth == 0) {
                *game = Err(error.at_line(line));
            }
        }
        if depth > 0 && game.is_ok() {
            let fault = InputError::new("a variation opens with ( and never closes");
            *game = Err(fault.at_line(opened_at));
        }
    }
}

/// A game that is being read.
struct Draft<'a, D: Dialect> {
    dialect: &'a D,
    record: Record,
    position: D::Position,
    aside: String,
    bytes: usize,
}

impl<'a, D: Dialect> Draft<'a, D> {
    fn new(dialect: &'a D, Head { line, tags, preface, fault }: Head) -> Result<Self, InputError> {
        fault.map_or(Ok(()), Err)?;
        let mut warnings = Vec::new();
        let position = dialect.read_start(&tags, &mut warnings)?;
        let player = |tag| tags.known(tag).unwrap_or("?".to_owned());
        let date = tags.known("Date").filter(|date| !date.contains('?'));
        let scores = tags.known("Result").and_then(|text| dialect.read_result(&text)?);
        let record = Record {
            line,
            event: tags.known("Event"),
            round: tags.known("Round"),
            date: date.map(|date| date.replace('.', "-")),
            players: dialect.player_tags().map(player).into(),
            scores: scores.map(Vec::from),
            tags: tags.0.into_iter().map(|tag| (tag.name, tag.value)).collect(),
            preface,
            warnings,
            ..Record::new(position.write_position())
        };
        Ok(Self { dialect, record, position, aside: String::new(), bytes: 0 })
    }

    fn take(&mut self, token: Token, is_aside: bool, ends_aside: bool) -> Result<(), InputError> {
        self.bytes += match &token {
            Token::Word(text) | Token::Comment(text) => text.len() + 1,
            _ => 1,
        };
        if self.bytes > MOST_BYTES {
            return Err(InputError::new(format!("the game is longer than {MOST_BYTES} bytes")));
        }
        match token {
            Token::Fault(error) => return Err(error),
            Token::EndOfVariation if !is_aside => {
                return Err(InputError::new("a ) closes nothing"));
            }
            Token::EndOfVariation => self.aside.push(')'),
            Token::StartOfVariation => self.add_to_aside("("),
            Token::Word(word) if is_aside => self.add_to_aside(&word),
            Token::Comment(text) if is_aside => self.add_to_aside(&page::braced(&text)),
            Token::Word(word) => self.read_word(&word)?,
            Token::Comment(text) => self.note(Note::Comment(text)),
            Token::Tag { .. } => {}
        }
        if is_aside && ends_aside {
            let aside = std::mem::take(&mut self.aside);
            self.note(Note::Aside(aside));
        }
        Ok(())
    }

    fn add_to_aside(&mut self, text: &str) {
        let is_first = self.aside.is_empty() || self.aside.ends_with('(');
        self.aside.extend([if is_first { "" } else { " " }, text]);
    }

    fn note(&mut self, note: Note) {
        let Record { moves, preface, .. } = &mut self.record;
        moves.last_mut().map_or(preface, |mv| &mut mv.notes).push(note);
    }

    fn read_word(&mut self, word: &str) -> Result<(), InputError> {
        if let Some(scores) = self.dialect.read_result(word) {
            self.record.scores = scores.map(Vec::from).or(self.record.scores.take());
            return Ok(());
        }
        let is_square = D::HAS_NUMBERED_SQUARES && word.bytes().all(|byte| byte.is_ascii_digit());
        let (text, sign) =
            words::split_sign(if is_square { word } else { words::without_number(word) });
        if words::is_null_move(text) {
            self.position = self.dialect.after_null_move(&self.position)?;
            let mut pass = RecordedMove::new(words::NULL_MOVE.to_owned());
            pass.leads_to = Some(self.position.write_position());
            self.record.moves.push(pass);
        } else if !text.is_empty() && !self.dialect.is_filler(text) {
            let mv = match self.position.read_move_or_explain(text) {
                Ok(mv) => mv,
                Err(fault) => return self.read_apart(word, fault),
            };
            self.record.moves.push(RecordedMove::new(self.position.write_move(mv)));
            self.position.play(mv);
        }
        sign.into_iter().for_each(|sign| self.note(sign));
        Ok(())
    }

    /// A word that is no move may be one with a verdict, or with PDN's star for a forced move.
    fn read_apart(&mut self, word: &str, fault: InputError) -> Result<(), InputError> {
        let forced = word.strip_suffix('*').filter(|mv| mv.ends_with(|c: char| c.is_ascii_digit()));
        let forced = forced.filter(|_| D::HAS_NUMBERED_SQUARES).map(|mv| (mv, "□"));
        let (mv, verdict) = forced.or_else(|| words::split_verdict(word)).ok_or(fault)?;
        self.read_word(mv)?;
        self.read_word(verdict)
    }
}
