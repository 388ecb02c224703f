//! Splits PGN into tags, words and brackets, and leaves out its comments.

use std::collections::VecDeque;

use plywood_core::InputError;
use plywood_core::text::{Lines, quoted};

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// A move, a number, a glyph or a result.
    Word(String),
    StartOfVariation,
    EndOfVariation,
    Fault(InputError),
}

/// A token and the number of its line.
pub type Placed = (usize, Token);

pub struct Tokens {
    lines: Lines,
    ready: VecDeque<Placed>,
    /// The line on which a comment began that is still open.
    comment_since: Option<usize>,
}

impl Tokens {
    pub fn new(lines: Lines) -> Self {
        Self { lines, ready: VecDeque::new(), comment_since: None }
    }

    fn split(&mut self, number: usize, line: &str) {
        // One missing brace should cost one game, not all up to the next brace.
        if line.starts_with("[Event \"") {
            self.abandon_comment();
        }
        let is_remark = line.starts_with(['%', '#']) || line.starts_with("//");
        let mut rest = if is_remark && self.comment_since.is_none() { "" } else { line };
        while !rest.is_empty() {
            let (token, after) = self.take(number, rest);
            self.ready.extend(token.map(|token| (number, token)));
            rest = after.trim_start_matches(is_blank);
        }
    }

    /// The token at the start of `text`, and what follows it.
    fn take<'a>(&mut self, number: usize, text: &'a str) -> (Option<Token>, &'a str) {
        if self.comment_since.is_some() {
            let Some((_, after)) = text.split_once('}') else { return (None, "") };
            self.comment_since = None;
            return (None, after);
        }
        match text.as_bytes()[0] {
            b';' => (None, ""),
            b'{' => {
                self.comment_since = Some(number);
                (None, &text[1..])
            }
            b'(' => (Some(Token::StartOfVariation), &text[1..]),
            b')' => (Some(Token::EndOfVariation), &text[1..]),
            b'[' => match tag(&text[1..]) {
                Some((tag, after)) => (Some(tag), after),
                None => {
                    let fault = format!("{} is not a tag like [Name \"value\"]", quoted(text));
                    (Some(Token::Fault(InputError::new(fault))), "")
                }
            },
            _ => {
                let ends_word = |&(_, c): &(usize, char)| is_blank(c) || "{([;)$".contains(c);
                let end = text.char_indices().skip(1).find(ends_word);
                let (word, after) = text.split_at(end.map_or(text.len(), |(at, _)| at));
                (Some(Token::Word(word.to_owned())), after)
            }
        }
    }

    fn abandon_comment(&mut self) {
        if let Some(line) = self.comment_since.take() {
            let fault = InputError::new("a comment opens with { and never closes");
            self.ready.push_back((line, Token::Fault(fault)));
        }
    }
}

impl Iterator for Tokens {
    type Item = Placed;

    fn next(&mut self) -> Option<Placed> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.abandon_comment();
                break;
            };
            match line.text {
                Ok(text) => self.split(line.number, text.trim_start_matches(is_blank)),
                Err(error) => return Some((line.number, Token::Fault(error))),
            }
        }
        self.ready.pop_front()
    }
}

/// Commas come from typed lists, and Ctrl-Z ends files from DOS.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}

/// Reads what follows `[`. Many programs escape nothing, so only a quote before `]` ends the value.
fn tag(text: &str) -> Option<(Token, &str)> {
    let (name, quoted_value) = text.split_once(['"', '“'])?;
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_whitespace) {
        return None;
    }
    let mut value = String::new();
    let mut letters = quoted_value.chars();
    loop {
        let (letter, rest) = (letters.next()?, letters.as_str());
        if let ('"' | '”', Some(after)) = (letter, rest.trim_start().strip_prefix(']')) {
            return Some((Token::Tag { name: name.to_owned(), value }, after));
        }
        let escapes = letter == '\\' && rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]";
        value.push(if escapes { letters.next()? } else { letter });
    }
}
