//! The games of a file, one at a time.

use plywood_core::record::{MAX_GAME_BYTES, Record};
use plywood_core::text::{Lines, NumberedLine};
use plywood_core::{InputError, Seat};

use super::lines::{Kind, is_row, is_row_number, kind, opens_entry, players};
use crate::Backgammon;
use crate::records::LENGTH_TAG;
use crate::records::sheet::Sheet;
use crate::rules::score::MatchScore;

/// An entry that begins beyond this place in its line is in the right column.
const MIDDLE: usize = 20;

pub struct Games<'a> {
    game: &'a Backgammon,
    lines: Lines,
    /// A line that turned out to be the next game's.
    pending: Option<NumberedLine>,
    /// The length of the match, or 0 for money.
    length: u32,
    /// The score of the game before, in the same match.
    last_score: Option<MatchScore>,
    /// Whether the game that is being read has a double.
    has_double: bool,
    /// Why no game of this match can be read.
    refusal: Option<InputError>,
}

impl<'a> Games<'a> {
    pub fn new(game: &'a Backgammon, lines: Lines) -> Self {
        let (pending, length, last_score, has_double, refusal) = Default::default();
        Self { game, lines, pending, length, last_score, has_double, refusal }
    }

    /// The lines up to the next game's heading. In place of those beyond the limit stands an error.
    fn gather(&mut self) -> Vec<NumberedLine> {
        let (mut lines, mut has_begun, mut bytes) = (Vec::new(), false, 0);
        self.has_double = false;
        while let Some(mut line) = self.pending.take().or_else(|| self.lines.next()) {
            let text = line.text.as_deref().unwrap_or("?");
            match kind(text) {
                Kind::Blank => continue,
                Kind::Tag(..) | Kind::Length(_) | Kind::Game(_) if has_begun => {
                    self.pending = Some(line);
                    break;
                }
                Kind::Game(_) => has_begun = true,
                Kind::Board(_, doublings) => self.has_double |= doublings != "0",
                _ => self.has_double |= is_row(text) && text.contains("Doubles"),
            }
            if bytes <= MAX_GAME_BYTES {
                bytes += text.len() + size_of::<NumberedLine>();
                if bytes > MAX_GAME_BYTES {
                    let cause = format!("the game is longer than {MAX_GAME_BYTES} bytes");
                    line.text = Err(InputError::new(cause));
                }
                lines.push(line);
            }
        }
        lines
    }

    /// The format does not mark the Crawford game. It is the first at match point, unless it has a double.
    fn read_players(&mut self, sheet: &mut Sheet<'_>, line: &str) -> Result<(), InputError> {
        let (names, points) = players(line)?;
        sheet.seat_players(names, points, self.length);
        let before = std::mem::replace(&mut self.last_score, sheet.score);
        let Some(score) = sheet.score.as_mut().filter(|score| score.looks_like_crawford(before))
        else {
            return Ok(());
        };
        score.is_crawford = !self.has_double;
        let warning = match (before, self.has_double) {
            (Some(_), true) => "this should be the Crawford game, but it has a double",
            // A start of its own says which game it is.
            (None, false) if sheet.record.start.is_empty() => {
                "the game before is missing, so this is taken for the Crawford game"
            }
            _ => return Ok(()),
        };
        sheet.record.warnings.push(warning.to_owned());
        Ok(())
    }

    fn read_line(
        &mut self,
        sheet: &mut Sheet<'_>,
        number: usize,
        text: &str,
    ) -> Result<(), InputError> {
        let wants_players = sheet.has_begun() && sheet.record.players.is_empty();
        match kind(text) {
            Kind::Blank => {}
            // A name may begin with the mark of a comment.
            Kind::Comment(_) if wants_players && players(text).is_ok() => {
                self.read_players(sheet, text)?
            }
            Kind::Comment(text) => sheet.read_comment(text),
            Kind::Tag(name, value) => sheet.read_tag(name, value)?,
            Kind::Board(board, cube) => {
                sheet.read_board(board, cube).map_err(|error| error.at("Set Pos"))?
            }
            Kind::Length(points) => {
                (self.length, self.last_score, self.refusal) =
                    (points.parse().unwrap_or(0), None, None);
                sheet.read_tag(LENGTH_TAG, points)?;
            }
            Kind::Game(round) => {
                (sheet.record.round, sheet.record.line) = (Some(round.to_owned()), Some(number));
            }
            Kind::Other if wants_players => self.read_players(sheet, text)?,
            // A title, or words below a game that is over.
            Kind::Other
                if !is_row(text) && (!sheet.has_begun() || sheet.record.scores.is_some()) =>
            {
                sheet.read_comment(text.trim());
            }
            Kind::Other if !sheet.has_begun() => return Err(no_game()),
            Kind::Other => read_row(sheet, text)?,
        }
        Ok(())
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut sheet = Sheet::new(self.game);
        let (mut fault, mut first_words) = (None, None);
        for line in self.gather() {
            let kind = line.text.as_deref().map_or(Kind::Other, kind);
            first_words = first_words.or(matches!(kind, Kind::Other).then_some(line.number));
            if fault.is_none() || matches!(kind, Kind::Length(_) | Kind::Game(_)) {
                let read =
                    line.text.and_then(|text| self.read_line(&mut sheet, line.number, &text));
                fault = fault.or(read.err().map(|error| error.at_line(line.number)));
            }
        }
        let Some(line) = sheet.record.line else {
            return fault.or(first_words.map(|line| no_game().at_line(line))).map(Err);
        };
        self.refusal = sheet.refusal().or(self.refusal.take());
        if let Some(fault) = self.refusal.clone().map(|cause| cause.at_line(line)).or(fault) {
            return Some(Err(fault));
        }
        let mut record = sheet.finish();
        record.warnings.extend(self.lines.take_warnings());
        Some(Ok(record))
    }
}

fn read_row(sheet: &mut Sheet<'_>, line: &str) -> Result<(), InputError> {
    let line = line.replace('\t', "        ");
    let place = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<_> = line.split_whitespace().skip_while(|word| is_row_number(word)).collect();
    for (index, entry) in words.chunk_by(|_, next| !opens_entry(next)).enumerate() {
        sheet.read_entry(Seat(u8::from(index > 0 || place(entry[0]) > MIDDLE)), entry)?;
    }
    Ok(())
}

fn no_game() -> InputError {
    InputError::new("a .mat game begins with 'Game 1'")
}
