//! Reading moves as cubers paste them.

use plywood_core::text::quoted;
use plywood_core::{InputError, without_move_number};

use crate::moves::{Layers, Move};

/// Repeats in brackets multiply, so their result needs a limit.
const MOST_MOVES: usize = 100_000;
const MOST_BRACKETS: usize = 32;

const PRIMES: [char; 9] = ['\'', '’', '‘', '´', '`', '′', 'ʼ', 'ʹ', 'i'];

/// White space, and what else stands between moves or stickers and means nothing.
pub fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

pub fn is_modifier(symbol: char) -> bool {
    PRIMES.contains(&symbol) || matches!(symbol, '2' | '²')
}

/// The text without comments, and without the number and the length that a line may have.
pub fn without_remarks(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once('/') {
        let line_end = || comment.find(['\n', '\r']).unwrap_or(comment.len());
        let after = match comment.split_at_checked(1) {
            Some(("/", _)) => Some(&comment[line_end()..]),
            Some(("*", inside)) => inside.split_once("*/").map(|(_, after)| after),
            _ => None,
        };
        // The reader will name a stray slash.
        let Some(after) = after else { break };
        kept.extend([before, " "]);
        rest = after;
    }
    let kept = kept + rest;
    let lines =
        kept.split(['\n', '\r']).map(|line| without_length(without_move_number(line.trim())));
    lines.collect::<Vec<_>>().join("\n")
}

/// Solvers end a line with `(21f)`, or with `(18f*)` if it is the shortest.
fn without_length(line: &str) -> &str {
    let is_length = |text: &str| {
        let count = text.trim_end_matches('*').trim_end_matches(['f', 'q', 's', 'h']);
        count.parse::<u16>().is_ok()
    };
    let last = line.strip_suffix(')').and_then(|line| line.rsplit_once('('));
    last.filter(|(_, inside)| inside.split(", ").all(is_length)).map_or(line, |(moves, _)| moves)
}

/// Reads a sequence of moves, with groups, repeats, commutators and conjugates.
pub fn read_moves(text: &str) -> Result<Vec<Move>, InputError> {
    let text = without_remarks(text);
    Reader { text: &text, rest: &text }.group(None, 0)
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let symbol = self.peek().filter(|&symbol| wanted(symbol))?;
        self.rest = &self.rest[symbol.len_utf8()..];
        Some(symbol)
    }

    /// Reads up to and including `closer`, or to the end.
    fn group(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Move>, InputError> {
        let mut moves = Vec::new();
        let mut dividers = Vec::new();
        loop {
            let start = self.rest;
            match self.take(|_| true) {
                next if next == closer => break,
                None => return Err(InputError::new("a bracket in the moves is never closed")),
                Some(divider @ (',' | ':')) if closer == Some(']') => {
                    dividers.push((divider, moves.len()));
                }
                // A dot is a pause.
                Some(gap) if is_gap(gap) || gap == '.' => {}
                Some('0'..='9') if self.skip_number(start) => {}
                Some(opener @ ('(' | '[' | '{')) if depth < MOST_BRACKETS => {
                    let closer = if opener == '(' {
                        ')'
                    } else if opener == '[' {
                        ']'
                    } else {
                        '}'
                    };
                    let rotation = (opener == '[').then(|| self.rotation()).flatten();
                    let inside = match rotation {
                        Some(rotation) => vec![rotation],
                        None => self.group(Some(closer), depth + 1)?,
                    };
                    moves.extend(self.repeated(inside)?);
                }
                Some(letter) => {
                    moves.push(self.one_move(letter).ok_or_else(|| self.refuse(start))?)
                }
            }
            if moves.len() > MOST_MOVES {
                return Err(too_many());
            }
        }
        match dividers[..] {
            [(divider, at)] => Ok(combined(&moves[..at], divider, &moves[at..])),
            _ if dividers.iter().all(|&(divider, _)| divider == ',') => Ok(moves),
            _ => Err(InputError::new("give each commutator its own brackets, as in [F: [R, U]]")),
        }
    }

    /// Skips the `12.` of a numbered list, if that is what stands at `start`.
    fn skip_number(&mut self, start: &'a str) -> bool {
        let after = start.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        after.strip_prefix('.').inspect(|&rest| self.rest = rest).is_some()
    }

    /// Reads the rest of `[r]`, which is how the WCA used to write a turn of the whole cube.
    fn rotation(&mut self) -> Option<Move> {
        let mut ahead = Reader { rest: self.rest.trim_start(), ..*self };
        let letter = ahead.take(|letter| "rufldb".contains(letter))?;
        let place = "rufldb".find(letter)?;
        let rotation = ahead.one_move(['x', 'y', 'z'][place % 3])?;
        self.rest = ahead.rest.trim_start().strip_prefix(']')?;
        Some(if place < 3 { rotation } else { rotation.inverse() })
    }

    fn one_move(&mut self, letter: char) -> Option<Move> {
        let (mut layers, face) = Move::meaning_of(letter)?;
        if layers == Layers::Outer && self.take(|symbol| matches!(symbol, 'w' | 'W')).is_some() {
            layers = Layers::Wide;
        }
        let primed_first = self.prime();
        let quarters = match self.take(|symbol| matches!(symbol, '1'..='3' | '²')) {
            Some('2' | '²') => 2,
            Some('3') => 3,
            _ => 1,
        };
        let mv = Move::new(layers, face, quarters);
        let mv = if primed_first || self.prime() { mv.inverse() } else { mv };
        let has_more = self.peek().is_some_and(|next| is_modifier(next) || next.is_ascii_digit());
        (!has_more).then_some(mv)
    }

    fn prime(&mut self) -> bool {
        self.take(|symbol| PRIMES.contains(&symbol)).is_some()
    }

    /// Applies what follows a closing bracket: a count, a prime, or both.
    fn repeated(&mut self, moves: Vec<Move>) -> Result<Vec<Move>, InputError> {
        if self.rest.strip_prefix('x').is_some_and(|rest| rest.starts_with(char::is_numeric)) {
            return Err(InputError::new(
                "an x right after a bracket may be a repeat or a rotation: write (R U)2 or (R U) x2",
            ));
        }
        let primed_first = self.prime();
        let counted =
            self.rest.trim_start().strip_prefix(['*', '×']).map_or(self.rest, str::trim_start);
        let after = counted.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let mut times = 1;
        if after.len() < counted.len() {
            let count = counted[..counted.len() - after.len()].parse().ok();
            times = count
                .filter(|&times| times <= MOST_MOVES / moves.len().max(1))
                .ok_or_else(too_many)?;
            self.rest = after;
        }
        Ok(if primed_first || self.prime() { undone(&moves) } else { moves }.repeat(times))
    }

    /// Names the word that holds the text from `start` on.
    fn refuse(&self, start: &str) -> InputError {
        let before = &self.text[..self.text.len() - start.len()];
        let word_start = before.trim_end_matches(|symbol| !is_gap(symbol)).len();
        let word = self.text[word_start..].split(is_gap).next().unwrap_or_default();
        let number = before[..word_start].split(is_gap).filter(|word| !word.is_empty()).count() + 1;
        let column = before[word_start..].chars().count() + 1;
        let within = if column > 1 { format!(", character {column}") } else { String::new() };
        InputError::new(format!(
            "cannot read {} (word {number}{within}) as a move; write moves like R U' F2 Rw M x",
            quoted(word)
        ))
    }
}

fn too_many() -> InputError {
    InputError::new(format!("a scramble may have {MOST_MOVES} moves at most"))
}

fn undone(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|mv| mv.inverse()).collect()
}

/// `[A, B]` is `A B A' B'`, and `[A: B]` is `A B A'`.
fn combined(first: &[Move], divider: char, second: &[Move]) -> Vec<Move> {
    let last = if divider == ',' { undone(second) } else { Vec::new() };
    [first, second, &undone(first), &last].concat()
}
