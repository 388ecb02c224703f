//! A game that is being read.

use super::head::Head;
use super::tokens::Token;
use super::{Dialect, page, words};
use crate::record::{MAX_GAME_BYTES, Note, Record, RecordedMove};
use crate::{InputError, Notation, Position};

/// Each sign that is taken off a move is a call deeper.
const LONGEST_SIGNED_MOVE: usize = 64;

pub struct Draft<'a, D: Dialect> {
    dialect: &'a D,
    record: Record,
    position: D::Position,
    /// The start with the other side to move, if the tags leave that to the first move.
    other_start: Option<D::Position>,
    aside: String,
    bytes: usize,
}

impl<'a, D: Dialect> Draft<'a, D> {
    pub fn new(dialect: &'a D, head: Head) -> Result<Self, InputError> {
        let Head { line, tags, preface, fault, .. } = head;
        fault.map_or(Ok(()), Err)?;
        let mut warnings = Vec::new();
        let position = dialect.read_start(&tags, &mut warnings)?;
        let other_start = dialect.other_start(&tags);
        let known = |tag| tags.known(tag).map(String::from);
        let date = tags.known("Date").filter(|date| !date.contains('?'));
        let scores = tags.known("Result").and_then(|text| dialect.read_result(text)?);
        let record = Record {
            line,
            event: known("Event"),
            round: known("Round"),
            date: date.map(|date| date.replace('.', "-")),
            players: dialect.player_tags().map(|tag| known(tag).unwrap_or("?".to_owned())).into(),
            scores: scores.map(Vec::from),
            tags: tags.0.into_iter().map(|tag| (tag.name, tag.value)).collect(),
            preface,
            warnings,
            ..Record::new(position.write_position())
        };
        Ok(Self { dialect, record, position, other_start, aside: String::new(), bytes: 0 })
    }

    pub fn has_no_moves(&self) -> bool {
        self.record.moves.is_empty()
    }

    pub fn take(
        &mut self,
        token: Token,
        is_aside: bool,
        ends_aside: bool,
    ) -> Result<(), InputError> {
        self.bytes += match &token {
            Token::Word(text) | Token::Comment(text) | Token::Setup(text) => text.len() + 1,
            _ => 1,
        };
        if self.bytes > MAX_GAME_BYTES {
            return Err(InputError::new(format!("the game is longer than {MAX_GAME_BYTES} bytes")));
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
            Token::Setup(position) if is_aside => self.add_to_aside(&page::setup(&position)),
            Token::Word(word) => self.read_word(&word)?,
            Token::Comment(text) => self.note(Note::Comment(text)),
            Token::Setup(position) => self.set_up(&position)?,
            Token::Tag { .. } => {}
        }
        if is_aside && ends_aside {
            let aside = std::mem::take(&mut self.aside);
            self.note(Note::Aside(aside));
        }
        Ok(())
    }

    pub fn note(&mut self, note: Note) {
        let Record { moves, preface, .. } = &mut self.record;
        moves.last_mut().map_or(preface, |mv| &mut mv.notes).push(note);
    }

    pub fn finish(mut self) -> Record {
        if let Some(&[first, second]) = self.record.scores.as_deref()
            && self.position.count_moves() == 0
            && let Some(end) = self.position.outcome(&[])
            && end.scores() != [first, second]
        {
            let (result, reason) = (self.dialect.write_result([first, second]), end.reason());
            let warning = format!("the result is {result}, but the moves end otherwise: {reason}");
            self.record.warnings.push(warning);
        }
        self.record
    }

    fn add_to_aside(&mut self, text: &str) {
        let is_first = self.aside.is_empty() || self.aside.ends_with('(');
        self.aside.extend([if is_first { "" } else { " " }, text]);
    }

    fn set_up(&mut self, text: &str) -> Result<(), InputError> {
        self.position = self.dialect.read_position(text, &mut self.record.warnings)?;
        self.other_start = None;
        match self.record.moves.last_mut() {
            Some(last) => last.leads_to = Some(self.position.write_position()),
            None => {
                self.record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("FEN"));
                self.record.start = self.position.write_position();
            }
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str) -> Result<(), InputError> {
        if let Some(scores) = self.dialect.read_result(word) {
            scores.into_iter().for_each(|scores| self.end_with(scores));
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
            if self.has_no_moves() {
                self.choose_start(text);
            }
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

    fn choose_start(&mut self, first_move: &str) {
        if let Some(start) = self.other_start.take_if(|start| start.read_move(first_move).is_ok()) {
            self.record.start = start.write_position();
            self.position = start;
        }
    }

    /// A word that is no move may be one with a verdict at its end.
    fn read_apart(&mut self, word: &str, fault: InputError) -> Result<(), InputError> {
        let parts = words::split_verdict(word).filter(|_| word.len() <= LONGEST_SIGNED_MOVE);
        let (mv, verdict) = parts.ok_or(fault)?;
        self.read_word(mv)?;
        self.read_word(verdict)
    }

    fn end_with(&mut self, scores: [f64; 2]) {
        if let Some(&[first, second]) = self.record.scores.as_deref()
            && [first, second] != scores
        {
            let [tag, last] = [[first, second], scores].map(|end| self.dialect.write_result(end));
            let warning =
                format!("the Result tag is {tag}, but the moves end in {last}, which counts");
            self.record.warnings.push(warning);
        }
        self.record.scores = Some(scores.into());
    }
}
