//! Streams the main lines of the games in a file, as people and programs really save them.

use std::iter::Peekable;

use plywood_core::record::{Record, RecordedMove};
use plywood_core::text::{Lines, quoted};
use plywood_core::{Game, InputError, Notation, Position as _};

use super::NULL_MOVE;
use super::tokens::{Token, Tokens};
use crate::notation::fen;
use crate::{Chess, Position};

/// No game has so many tags. Without a limit, a file of nothing else would fill the memory.
const MOST_TAGS: usize = 1000;

pub struct Reader {
    chess: Chess,
    tokens: Peekable<Tokens>,
}

struct Tag {
    line: usize,
    name: String,
    value: String,
}

impl Iterator for Reader {
    type Item = Result<Record, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        // Some programs write the result a second time.
        let is_result =
            |(_, token): &_| matches!(token, Token::Word(word) if result(word).is_some());
        while self.tokens.next_if(is_result).is_some() {}
        let line = self.tokens.peek()?.0;
        let mut fault = None;
        let tags = self.read_tags(&mut fault);
        let mut game = fault.map_or_else(|| Draft::new(self.chess, line, &tags), Err);
        self.read_moves(&mut game, tags.is_empty());
        Some(game.map(|game| game.record))
    }
}

impl Reader {
    pub fn new(chess: Chess, lines: Lines) -> Self {
        Self { chess, tokens: Tokens::new(lines).peekable() }
    }

    /// A second `Event` belongs to the next game: this one has neither moves nor a result.
    fn read_tags(&mut self, fault: &mut Option<InputError>) -> Vec<Tag> {
        let mut tags: Vec<Tag> = Vec::new();
        while let Some((line, token)) = self.tokens.next_if(|(_, token)| match token {
            Token::Tag { name, .. } if name == "Event" => tags.iter().all(|tag| tag.name != *name),
            Token::Tag { .. } => tags.len() < MOST_TAGS,
            token => matches!(token, Token::Fault(_)),
        }) {
            match token {
                Token::Tag { name, value } => tags.push(Tag { line, name, value }),
                Token::Fault(error) => _ = fault.get_or_insert(at_line(error, line)),
                _ => {}
            }
        }
        tags
    }

    /// Reads up to the result or the next game. After a fault it only looks for those.
    fn read_moves(&mut self, game: &mut Result<Draft, InputError>, untagged: bool) {
        let mut open_variations = Vec::new();
        let mut last_line = None;
        while let Some((line, token)) = self.tokens.next_if(|(line, token)| match token {
            Token::Tag { .. } => false,
            // A bare list of openings has only its move numbers to tell them apart.
            Token::Word(word) if untagged && open_variations.is_empty() => {
                !(is_first_move(word) && last_line.is_some_and(|last| last < *line))
            }
            _ => true,
        }) {
            last_line = Some(line);
            let step = match token {
                Token::StartOfVariation => {
                    open_variations.push(line);
                    Ok(())
                }
                Token::EndOfVariation => {
                    open_variations.pop().map(drop).ok_or(InputError::new("a ) closes nothing"))
                }
                Token::Fault(error) => Err(error),
                Token::Word(word) if open_variations.is_empty() => {
                    match (result(&word), &mut *game) {
                        (Some(scores), Ok(game)) => return game.finish(scores),
                        (Some(_), Err(_)) => return,
                        (None, game) => game.as_mut().map_or(Ok(()), |game| game.read_word(&word)),
                    }
                }
                _ => Ok(()),
            };
            if let (Err(error), Ok(_)) = (step, &game) {
                *game = Err(at_line(error, line));
            }
        }
        if let (Some(&line), Ok(_)) = (open_variations.first(), &game) {
            *game =
                Err(at_line(InputError::new("a variation opens with ( and never closes"), line));
        }
    }
}

/// A game that is being read.
struct Draft {
    record: Record,
    position: Position,
}

impl Draft {
    fn new(chess: Chess, line: usize, tags: &[Tag]) -> Result<Self, InputError> {
        let find = |name: &str| tags.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name));
        let known =
            |name: &str| find(name).map(|tag| tag.value.clone()).filter(|value| value != "?");
        let chess = find("Variant").map_or(Ok(chess), |tag| variant(chess, tag))?;
        let (start, start_line) =
            find("FEN").map_or((fen::START, line), |tag| (&tag.value, tag.line));
        let mut warnings = Vec::new();
        let position = chess.read_position(start, &mut warnings);
        let position = position.map_err(|error| at_line(error, start_line))?;

        let mut record = Record::new(position.write_position());
        record.line = Some(line);
        record.warnings = warnings;
        record.event = known("Event");
        record.round = known("Round");
        record.date =
            known("Date").filter(|date| !date.contains('?')).map(|date| date.replace('.', "-"));
        record.players =
            ["White", "Black"].map(|side| known(side).unwrap_or("?".to_owned())).into();
        record.scores = known("Result").and_then(|text| result(&text)?).map(Vec::from);
        Ok(Self { record, position })
    }

    fn read_word(&mut self, word: &str) -> Result<(), InputError> {
        let Some(word) = Position::split_moves(word)?.pop() else { return Ok(()) };
        let text = match word.as_str() {
            "--" | "Z0" | NULL_MOVE if self.position.in_check() => {
                return Err(InputError::new("a side that is in check cannot pass"));
            }
            "--" | "Z0" | NULL_MOVE => {
                self.position.pass();
                NULL_MOVE.to_owned()
            }
            word if is_verdict(word) => return Ok(()),
            word => {
                let mv = self.position.read_move_or_explain(word)?;
                let text = self.position.write_move(mv);
                self.position.play(mv);
                text
            }
        };
        self.record.moves.push(RecordedMove::new(text));
        Ok(())
    }

    fn finish(&mut self, scores: Option<[f64; 2]>) {
        self.record.scores = scores.map(Vec::from).or(self.record.scores.take());
    }
}

fn variant(chess: Chess, tag: &Tag) -> Result<Chess, InputError> {
    match tag.value.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" => Ok(chess),
        "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" => Ok(Chess::CHESS960),
        _ => {
            let unknown = format!("the variant {} is not chess or Chess960", quoted(&tag.value));
            Err(at_line(InputError::new(unknown), tag.line))
        }
    }
}

/// Whether the word ends a game, and if so with which scores.
fn result(word: &str) -> Option<Option<[f64; 2]>> {
    match word {
        "1-0" | "1–0" | "1:0" => Some(Some([1.0, 0.0])),
        "0-1" | "0–1" | "0:1" => Some(Some([0.0, 1.0])),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "0.5-0.5" => Some(Some([0.5, 0.5])),
        "*" => Some(None),
        _ => None,
    }
}

fn is_first_move(word: &str) -> bool {
    word.starts_with("1.") && !word.starts_with("1..")
}

/// A sign such as `+/-`, or `N` for a novelty.
fn is_verdict(word: &str) -> bool {
    word == "N" || word.chars().all(|c| "+-−/=±∓⩲⩱∞□".contains(c))
}

fn at_line(error: InputError, line: usize) -> InputError {
    error.at(format_args!("line {line}"))
}
