//! The syntax of SGF: from the text of a file to the main line of each game, with the line of every node.
//!
//! It keeps no stack, since some programs open a bracket at every move.

use crate::InputError;
use crate::record::MAX_GAME_BYTES;
use crate::text::{Encoding, Lines, quoted};

/// The most nodes and values in a main line. Each takes far more memory than text.
const MOST_PARTS: usize = 200_000;

/// How far into a game its `CA` is looked for, before any of it is decoded.
const ROOT_BYTES: usize = 4096;

/// Properties whose values are two parts with a colon between. They keep their `\:` and `\\`.
pub const COMPOSED: [&str; 3] = ["AP", "FG", "LB"];

/// The main line of a game, which has a root at least.
pub struct Tree {
    /// From the root on.
    pub nodes: Vec<Node>,
    /// What was assumed about the text.
    pub warnings: Vec<String>,
}

/// A node of the main line.
#[derive(Default)]
pub struct Node {
    /// The line of the file in which it begins.
    pub line: usize,
    /// The name and the values of each, in their order.
    pub properties: Vec<(String, Vec<String>)>,
    /// The variations that begin in its place, as the file has them.
    pub asides: Vec<String>,
}

impl Node {
    /// All values of a property.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |(known, _)| known == name);
        named.flat_map(|(_, values)| values).map(String::as_str)
    }

    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }
}

/// The games of a file. After a broken one the rest go on.
pub struct Trees {
    lines: Lines,
    /// What is left of the current line, backwards.
    rest: Vec<char>,
    line: usize,
    first_line_of_game: usize,
    /// The text since the start of the game.
    text: String,
    has_read_any: bool,
    has_given_up: bool,
}

impl Trees {
    /// Reads as far as each game needs.
    pub fn new(lines: Lines) -> Self {
        Self {
            lines,
            rest: Vec::new(),
            line: 0,
            first_line_of_game: 0,
            text: String::new(),
            has_read_any: false,
            has_given_up: false,
        }
    }

    fn fault(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(cause).at_line(self.line)
    }

    /// Heeds the `CA` of the file's first game, or of one that begins in the next line.
    fn heed_charset(&mut self) {
        let ahead = self.lines.peek();
        if self.line > 0 && !ahead.iter().take(4).any(|&byte| byte == b'(') {
            return;
        }
        let start = String::from_utf8_lossy(&ahead[..ahead.len().min(ROOT_BYTES)]);
        let label = start.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
        if let Some(encoding) = label.and_then(|(label, _)| label.parse::<Encoding>().ok()) {
            self.lines.declare(encoding);
        }
    }

    /// The end of such a game may never come.
    fn give_up(&mut self, limit: &str) -> InputError {
        self.has_given_up = true;
        let cause =
            format!("the game has more than {limit}, and the rest of the file was not read");
        InputError::new(cause).at_line(self.first_line_of_game)
    }

    fn next_letter(&mut self) -> Result<Option<char>, InputError> {
        if self.rest.is_empty() {
            let Some(line) = self.lines.next() else { return Ok(None) };
            self.line = line.number;
            self.rest =
                line.text.map_err(|error| self.fault(error))?.chars().chain(['\n']).rev().collect();
        }
        Ok(self.rest.pop())
    }

    fn letter_of_game(&mut self) -> Result<char, InputError> {
        let letter = self.next_letter()?.ok_or_else(|| {
            let cause = "the file ends inside the game that begins here; a ) or ] is missing";
            InputError::new(cause).at_line(self.first_line_of_game)
        })?;
        self.text.push(letter);
        if self.text.len() > MAX_GAME_BYTES {
            Err(self.give_up(&format!("{MAX_GAME_BYTES} bytes")))
        } else {
            Ok(letter)
        }
    }

    fn value(&mut self, is_composed: bool) -> Result<String, InputError> {
        let mut value = String::new();
        loop {
            match self.letter_of_game()? {
                ']' => return Ok(value),
                '\\' => match self.letter_of_game()? {
                    '\n' => {}
                    letter @ (':' | '\\') if is_composed => value.extend(['\\', letter]),
                    letter => value.push(letter),
                },
                letter => value.push(letter),
            }
        }
    }

    /// Reads a value of the property `name`, or of the last one if that is empty.
    fn add_value(&mut self, node: &mut Node, name: String) -> Result<bool, InputError> {
        if !name.is_empty() {
            node.properties.reserve_exact(usize::from(node.properties.is_empty()));
            node.properties.push((name, Vec::with_capacity(1)));
        }
        let last = node.properties.last_mut();
        let value =
            self.value(last.as_ref().is_some_and(|(name, _)| COMPOSED.contains(&&**name)))?;
        Ok(last.map(|(_, values)| values.push(value)).is_some())
    }

    /// Reads to the end of a game whose bracket is open. A stray letter is told only there, so that
    /// the next game can be read.
    fn game(&mut self) -> Result<Vec<Node>, InputError> {
        let (mut nodes, mut name, mut fault) = (Vec::<Node>::new(), String::new(), None);
        // The first node after each open bracket of the main line.
        let mut forks = vec![0];
        let (mut is_main_line_over, mut depth_aside, mut start_of_aside) = (false, 0, 0);
        let mut parts = 0;
        while let Some(&fork) = forks.last() {
            let letter = self.letter_of_game()?;
            parts += usize::from(matches!(letter, ';' | '[' | '(') && depth_aside == 0);
            if parts > MOST_PARTS {
                return Err(self.give_up(&format!("{MOST_PARTS} nodes and values")));
            }
            if matches!(letter, ';' | '(' | ')') && !name.is_empty() {
                let name = quoted(&std::mem::take(&mut name));
                fault.get_or_insert_with(|| {
                    self.fault(format!("the property {name} has no [value]"))
                });
            }
            match letter {
                '[' if is_main_line_over => drop(self.value(false)?),
                '(' if is_main_line_over => {
                    if depth_aside == 0 {
                        start_of_aside = self.text.len() - 1;
                    }
                    depth_aside += 1;
                }
                ')' if depth_aside > 0 => {
                    depth_aside -= 1;
                    if let Some(node) = nodes.get_mut(fork).filter(|_| depth_aside == 0) {
                        node.asides.push(self.text[start_of_aside..].to_owned());
                    }
                }
                // The fork of the first child stays, since the variations that follow are its siblings.
                ')' if !is_main_line_over => {
                    is_main_line_over = true;
                    forks.pop_if(|_| fork == 0);
                }
                ')' => {
                    forks.pop();
                    forks.pop_if(|&mut fork| fork == 0);
                }
                _ if depth_aside > 0 => {}
                '(' => forks.push(nodes.len().max(1)),
                ';' if !is_main_line_over => {
                    nodes.push(Node { line: self.line, ..Node::default() })
                }
                '[' => {
                    let node = nodes.last_mut().expect("a game begins with a node");
                    if !self.add_value(node, std::mem::take(&mut name))? {
                        fault.get_or_insert_with(|| self.fault("a value has no property"));
                    }
                }
                letter @ 'A'..='Z' if !is_main_line_over => name.push(letter),
                // Old files spell names out: `AddBlack`.
                letter
                    if letter.is_whitespace()
                        || letter.is_ascii_lowercase() && !name.is_empty() => {}
                _ if fault.is_some() => {}
                letter => {
                    let letter = quoted(&letter.to_string());
                    fault = Some(self.fault(format!("{letter} is out of place")));
                }
            }
        }
        fault.map_or(Ok(nodes), Err)
    }
}

impl Iterator for Trees {
    type Item = Result<Tree, InputError>;

    /// Whatever stands between games is skipped, as the standard asks, unless it holds moves.
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_given_up {
            return None;
        }
        let (mut last, mut lost_move) = ([' '; 4], None);
        loop {
            if self.rest.is_empty() {
                self.heed_charset();
            }
            let letter = match self.next_letter() {
                Err(error) => return Some(Err(error)),
                Ok(Some(letter)) if letter.is_whitespace() => continue,
                Ok(Some(letter)) => letter,
                Ok(None) => {
                    let is_other_format =
                        last[3] != ' ' && !std::mem::replace(&mut self.has_read_any, true);
                    let fault = || self.fault("no game begins with '(;', so this is not SGF");
                    return lost_move.or(is_other_format.then(fault)).map(Err);
                }
            };
            last = [last[1], last[2], last[3], letter];
            match last {
                [.., '(', ';'] => break,
                // The Nihon Ki-in's files have no `;` before the root.
                ['(', first @ 'A'..='Z', second @ 'A'..='Z', '['] => {
                    self.rest.extend(['[', second, first]);
                    break;
                }
                [_, ';', 'B' | 'W', '['] if lost_move.is_none() => {
                    lost_move =
                        Some(self.fault("a move stands outside any game; see to its brackets"));
                }
                _ => {}
            }
        }
        self.rest.push(';');
        if let Some(fault) = lost_move {
            self.rest.push('(');
            return Some(Err(fault));
        }
        self.first_line_of_game = self.line;
        self.text.clear();
        self.has_read_any = true;
        Some(self.game().map(|nodes| Tree { nodes, warnings: self.lines.take_warnings() }))
    }
}
