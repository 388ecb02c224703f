//! Files of positions, as people type them and spreadsheets save them.

mod columns;

use std::collections::VecDeque;

use plywood_core::InputError;
use plywood_core::text::{Lines, NumberedLine, is_comment};

use crate::AnyGame;
use columns::Header;

/// A header is looked for below so many lines that are no positions.
const MOST_TITLE_LINES: usize = 5;
/// The most lines of a row whose cells hold line breaks.
const MOST_LINES_OF_A_ROW: usize = 100;

/// A position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListEntry {
    /// The number of its first line.
    pub line: usize,
    /// What [`AnyGame::read_epd`] reads: the position, and any operations.
    pub text: Result<String, InputError>,
    /// What was assumed in finding it.
    pub warnings: Vec<String>,
}

impl AnyGame {
    /// Streams the positions of a file: one a line, one a row of a table, or one a drawing.
    pub fn list(&self, lines: Lines) -> impl Iterator<Item = ListEntry> + Send + '_ {
        List {
            game: self,
            lines,
            ahead: VecDeque::new(),
            header: None,
            has_begun: false,
            has_told_of_columns: false,
            has_commas: self.start().position().contains(','),
            warnings: Vec::new(),
        }
    }

    fn is_position(&self, text: &str) -> bool {
        self.read_epd(text, &mut Vec::new()).is_ok()
    }
}

struct List<'a> {
    game: &'a AnyGame,
    lines: Lines,
    /// Lines that have been looked at, and are still to be read.
    ahead: VecDeque<NumberedLine>,
    header: Option<Header>,
    has_begun: bool,
    has_told_of_columns: bool,
    /// Whether the game's notation has commas of its own.
    has_commas: bool,
    warnings: Vec<String>,
}

impl List<'_> {
    /// Whether there are more than `index` lines ahead that are neither blank nor comments.
    fn look_ahead(&mut self, index: usize) -> bool {
        while self.ahead.len() <= index {
            let Some(NumberedLine { number, text }) = self.lines.next() else { return false };
            if !text.as_ref().is_ok_and(|text| self.is_skipped(text.trim())) {
                self.ahead.push_back(NumberedLine { number, text });
            }
        }
        true
    }

    fn text_ahead(&mut self, index: usize) -> Option<String> {
        self.look_ahead(index).then(|| self.ahead[index].text.clone().ok())?
    }

    /// A position may begin like a comment, as some of backgammon's IDs do. So may a row whose
    /// first cell is `#1`, or is empty.
    fn is_skipped(&self, line: &str) -> bool {
        let is_entry = || match &self.header {
            Some(header) => header.is_row(line),
            None => {
                self.game.is_position(line)
                    || Header::read(line).is_some()
                    || columns::find_position(self.game, line, self.has_commas).is_some()
            }
        };
        // A position that was commented out has a space, or a mark, in front of it.
        let is_prose =
            || line.starts_with("# ") || line.starts_with("// ") || line.starts_with("; ");
        line.chars().all(|letter| matches!(letter, ',' | ';' | '\t'))
            || is_comment(line) && (is_prose() || !is_entry())
    }

    fn read_header(&mut self) {
        for index in 0..=MOST_TITLE_LINES {
            let Some(line) = self.text_ahead(index) else { return };
            self.header = Header::read(&line);
            if self.header.is_some() {
                let number = self.ahead[index].number;
                self.ahead.drain(..=index);
                let skipped = format!("what stands above the header in line {number} was skipped");
                return self.warnings.extend((index > 0).then_some(skipped));
            } else if self.game.is_position(&line)
                || columns::find_position(self.game, &line, self.has_commas).is_some()
            {
                return;
            }
        }
    }

    /// How many of the lines ahead are one position.
    fn lines_of_drawing(&mut self, first: &str) -> Option<usize> {
        let missing_lines = self.game.capabilities.missing_lines;
        missing_lines(&[first])?;
        let mut rows = vec![first.to_owned()];
        while missing_lines(&Vec::from_iter(rows.iter().map(String::as_str)))? > 0 {
            rows.push(self.text_ahead(rows.len())?);
        }
        Some(rows.len())
    }

    fn lines_of_row(&mut self, first: &str) -> Option<usize> {
        let mut row = first.to_owned();
        for count in 1..MOST_LINES_OF_A_ROW {
            if self.header.as_ref()?.is_whole_row(&row) {
                return Some(count);
            }
            row.extend(["\n", &self.text_ahead(count)?]);
        }
        None
    }

    fn read(&mut self, text: &str) -> Result<String, InputError> {
        if let Some(header) = &self.header {
            return header.read_row(self.game, text);
        }
        let text = text.trim();
        let Some((cell, has_others)) = columns::find_position(self.game, text, self.has_commas)
        else {
            return Ok(text.to_owned());
        };
        if has_others && !std::mem::replace(&mut self.has_told_of_columns, true) {
            let warning = "of several columns, the first that holds a position is read; \
                a header such as 'position' names another";
            self.warnings.push(warning.to_owned());
        }
        Ok(cell)
    }
}

impl Iterator for List<'_> {
    type Item = ListEntry;

    fn next(&mut self) -> Option<ListEntry> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.read_header();
        }
        let line = self.look_ahead(0).then(|| self.ahead[0].number)?;
        let count = self.text_ahead(0).and_then(|first| match self.header {
            Some(_) => self.lines_of_row(&first),
            None => self.lines_of_drawing(&first),
        });
        let lines: Result<Vec<_>, _> =
            self.ahead.drain(..count.unwrap_or(1)).map(|line| line.text).collect();
        let text = lines.and_then(|lines| self.read(&lines.join("\n")));
        self.warnings.extend(self.lines.take_warnings());
        Some(ListEntry { line, text, warnings: std::mem::take(&mut self.warnings) })
    }
}
