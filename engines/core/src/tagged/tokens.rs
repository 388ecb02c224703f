//! Splits a file into tags, words, comments and brackets.

use std::collections::VecDeque;

use crate::InputError;
use crate::text::{Lines, MAX_LINE_BYTES, quoted};

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// A move, a number, a glyph or a result.
    Word(String),
    Comment(String),
    /// The position of PDN's `/FEN "..."/`.
    Setup(String),
    StartOfVariation,
    EndOfVariation,
    Fault(InputError),
}

/// A token and the number of its line.
pub type Placed = (usize, Token);

pub struct Tokens {
    lines: Lines,
    ready: VecDeque<Placed>,
    /// A comment that is still open: the line on which it began, and its text so far.
    open_comment: Option<(usize, String)>,
    is_after_blank_line: bool,
    is_pdn: bool,
}

impl Tokens {
    pub fn new(lines: Lines, is_pdn: bool) -> Self {
        Self {
            lines,
            ready: VecDeque::new(),
            open_comment: None,
            is_after_blank_line: false,
            is_pdn,
        }
    }

    pub fn peek(&mut self) -> Option<&Placed> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.abandon_comment();
                break;
            };
            match line.text {
                Ok(text) => self.split(line.number, without_blanks(&text)),
                Err(error) => self.ready.push_back((line.number, Token::Fault(error))),
            }
        }
        self.ready.front()
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(usize, &Token) -> bool) -> Option<Placed> {
        let (line, token) = self.peek()?;
        is_wanted(*line, token).then(|| self.ready.pop_front())?
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.lines.take_warnings()
    }

    fn split(&mut self, number: usize, line: &str) {
        // One missing brace should cost one game, not all up to the next brace.
        let is_after_blank_line = std::mem::replace(&mut self.is_after_blank_line, line.is_empty());
        let is_tag = || line.strip_prefix('[').and_then(quoted_tag).is_some();
        if self.open_comment.is_some()
            && (line.starts_with("[Event \"") || is_after_blank_line && is_tag())
        {
            self.abandon_comment();
        }
        let is_remark = line.starts_with(['%', '#']) || line.starts_with("//");
        let mut rest = if is_remark && self.open_comment.is_none() { "" } else { line };
        while !rest.is_empty() {
            let first_line = self.open_comment.as_ref().map_or(number, |(line, _)| *line);
            let (token, after) = self.take(number, rest);
            self.ready.extend(token.map(|token| (first_line, token)));
            rest = without_blanks(after);
        }
    }

    /// The token at the start of `text`, and what follows it.
    fn take<'a>(&mut self, number: usize, text: &'a str) -> (Option<Token>, &'a str) {
        if let Some((line, mut comment)) = self.open_comment.take() {
            let (part, after) = text.split_once('}').unzip();
            if comment.len() <= MAX_LINE_BYTES {
                comment.extend([part.unwrap_or(text), " "]);
            }
            let Some(after) = after else {
                self.open_comment = Some((line, comment));
                return (None, "");
            };
            return (Some(closed(&comment)), after);
        }
        match text.as_bytes()[0] {
            b';' => (Some(closed(&text[1..])), ""),
            b'{' => {
                self.open_comment = Some((number, String::new()));
                (None, &text[1..])
            }
            b'%' if self.is_pdn => (None, ""),
            b'/' if self.is_pdn && text.starts_with("/FEN") => match setup(text) {
                Some((position, after)) => (Some(Token::Setup(position.to_owned())), after),
                None => (Some(malformed(text, "a setup like /FEN \"W:W31:B1\"/")), ""),
            },
            b'*' => (Some(Token::Word("*".to_owned())), &text[1..]),
            b'(' => match bracketed_sign(text) {
                Some((sign, after)) => (Some(Token::Word(sign.to_owned())), after),
                None => (Some(Token::StartOfVariation), &text[1..]),
            },
            b')' => (Some(Token::EndOfVariation), &text[1..]),
            b'[' => match quoted_tag(&text[1..]).or_else(|| bare_tag(&text[1..])) {
                Some((tag, after)) => (Some(tag), after),
                None => (Some(malformed(text, "a tag like [Name \"value\"]")), ""),
            },
            _ => {
                let (word, mut after) = split_word(text);
                let may_go_on = self.is_pdn || matches!(word, "0" | "1" | "1/2");
                let mut word = word.to_owned();
                while may_go_on && goes_on(&word, after.trim_start()) {
                    let part;
                    (part, after) = split_word(after.trim_start());
                    word += part;
                }
                (Some(Token::Word(word)), after)
            }
        }
    }

    fn abandon_comment(&mut self) {
        if let Some((line, _)) = self.open_comment.take() {
            let fault = InputError::new("a comment opens with { and never closes");
            self.ready.push_back((line, Token::Fault(fault)));
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word =
        |&(_, c): &(usize, char)| is_blank(c) || matches!(c, '{' | '(' | '[' | ';' | ')' | '$');
    text.split_at(text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at))
}

/// Whether the spaces between `word` and `rest` lie inside a move or result, as in `1- 7` or `1 - 0`.
fn goes_on(word: &str, rest: &str) -> bool {
    const JOINTS: [char; 3] = ['-', 'x', ':'];
    let (before, after) = match (word.strip_suffix(JOINTS), rest.strip_prefix(JOINTS)) {
        (Some(before), None) => (before, rest),
        (None, Some(after)) => (word, after.trim_start()),
        _ => return false,
    };
    let is_digit = |c: char| c.is_ascii_digit();
    before.ends_with(is_digit) && after.starts_with(is_digit)
}

fn closed(comment: &str) -> Token {
    if comment.len() > MAX_LINE_BYTES {
        let fault = format!("a comment is longer than {MAX_LINE_BYTES} bytes");
        return Token::Fault(InputError::new(fault));
    }
    Token::Comment(comment.trim().to_owned())
}

fn without_blanks(text: &str) -> &str {
    // Nearly every token follows spaces alone, which are far quicker to skip.
    match text.trim_ascii_start() {
        rest if matches!(rest.as_bytes(), [] | [b'0'..=b'~', ..]) => rest,
        rest => rest.trim_start_matches(is_blank),
    }
}

/// Commas come from typed lists, and Ctrl-Z ends files from DOS.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}

fn malformed(text: &str, wanted: &str) -> Token {
    Token::Fault(InputError::new(format!("{} is not {wanted}", quoted(text))))
}

/// The sign of `(?!)`, and what follows.
fn bracketed_sign(text: &str) -> Option<(&str, &str)> {
    let (sign, after) = text[1..].split_at(text[1..].find(|c| !matches!(c, '!' | '?'))?);
    Some((sign, after.strip_prefix(')')?)).filter(|_| !sign.is_empty())
}

fn setup(text: &str) -> Option<(&str, &str)> {
    let (position, after) = text.strip_prefix("/FEN")?.split_once('/')?;
    Some((position.trim().trim_matches('"'), after))
}

/// Reads what follows the `[` of a tag without quotes, such as `[WhiteElo 1850]`.
fn bare_tag(text: &str) -> Option<(Token, &str)> {
    let (inside, after) = text.split_at(text.find([']', '"', '“'])?);
    let (after, (name, value)) = (after.strip_prefix(']')?, inside.trim().split_once([' ', '\t'])?);
    let is_name = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let value = value.trim().trim_matches('\'').to_owned();
    is_name.then(|| (Token::Tag { name: name.to_owned(), value }, after))
}

/// The length up to the first quote, backslash or closing bracket. Curly quotes begin with E2.
fn plain_bytes(text: &str) -> usize {
    text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b']' | 0xE2)).unwrap_or(text.len())
}

/// Reads what follows `[`. Many programs escape nothing, so only a quote before `]` ends the value.
fn quoted_tag(text: &str) -> Option<(Token, &str)> {
    let (name, rest) = text.split_at(plain_bytes(text));
    let quoted_value = rest.strip_prefix(['"', '“'])?;
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_whitespace) {
        return None;
    }
    let (plain, rest) = quoted_value.split_at(plain_bytes(quoted_value));
    let (mut value, mut letters) = (plain.to_owned(), rest.chars());
    loop {
        let (letter, rest) = (letters.next()?, letters.as_str());
        if let ('"' | '”', Some(after)) = (letter, rest.trim_start().strip_prefix(']')) {
            return Some((Token::Tag { name: name.to_owned(), value }, after));
        }
        let escapes = letter == '\\' && rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]";
        value.push(if escapes { letters.next()? } else { letter });
    }
}
