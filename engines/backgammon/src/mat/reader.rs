//! The games of a file, one at a time.

use plywood_core::InputError;
use plywood_core::record::{MAX_GAME_BYTES, Record};
use plywood_core::text::{Lines, NumberedLine};

use super::LENGTH_TAG;
use super::lines::{Kind, is_row, kind, players};
use super::sheet::Sheet;
use crate::Backgammon;
use crate::notation::MATCH_IGNORED;

pub struct Games<'a> {
    game: &'a Backgammon,
    lines: Lines,
    /// A line that turned out to be the next game's.
    pending: Option<NumberedLine>,
    is_match: bool,
    /// Why no game of this match can be read.
    refusal: Option<InputError>,
}

impl<'a> Games<'a> {
    pub fn new(game: &'a Backgammon, lines: Lines) -> Self {
        Self { game, lines, pending: None, is_match: false, refusal: None }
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
                sheet.read_players(text)?
            }
            Kind::Comment(text) => sheet.read_comment(text),
            Kind::Tag(name, value) => sheet.read_tag(name, value)?,
            Kind::Board(board, cube) => {
                sheet.read_board(board, cube).map_err(|error| error.at("Set Pos"))?
            }
            Kind::Length(points) => {
                (self.is_match, self.refusal) = (points != "0", None);
                sheet.read_tag(LENGTH_TAG, points)?;
            }
            Kind::Game(round) => {
                (sheet.record.round, sheet.record.line) = (Some(round.to_owned()), Some(number));
            }
            Kind::Other if wants_players => sheet.read_players(text)?,
            // A title, or words below a game that is over.
            Kind::Other
                if !is_row(text) && (!sheet.has_begun() || sheet.record.scores.is_some()) =>
            {
                sheet.read_comment(text.trim());
            }
            Kind::Other if !sheet.has_begun() => return Err(no_game()),
            Kind::Other => sheet.read_row(text)?,
        }
        Ok(())
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut sheet = Sheet::new(self.game);
        let (mut fault, mut first_words, mut bytes) = (None, None, 0);
        while let Some(line) = self.pending.take().or_else(|| self.lines.next()) {
            let kind = line.text.as_deref().map_or(Kind::Other, kind);
            let is_heading = matches!(kind, Kind::Tag(..) | Kind::Length(_) | Kind::Game(_));
            if is_heading && sheet.has_begun() {
                self.pending = Some(line);
                break;
            }
            first_words = first_words.or(matches!(kind, Kind::Other).then_some(line.number));
            if fault.is_some() && !matches!(kind, Kind::Length(_) | Kind::Game(_)) {
                continue;
            }
            let read = line.text.and_then(|text| {
                bytes += text.len();
                self.read_line(&mut sheet, line.number, &text)
            });
            let too_long =
                || InputError::new(format!("the game is longer than {MAX_GAME_BYTES} bytes"));
            let found = read.err().or_else(|| (bytes > MAX_GAME_BYTES).then(too_long));
            fault = fault.or(found.map(|error| error.at_line(line.number)));
        }
        let Some(line) = sheet.record.line else {
            return fault.or(first_words.map(|line| no_game().at_line(line))).map(Err);
        };
        self.refusal = sheet.refusal().or(self.refusal.take());
        if let Some(fault) = self.refusal.clone().map(|cause| cause.at_line(line)).or(fault) {
            return Some(Err(fault));
        }
        let mut record = sheet.finish();
        record.warnings.extend(self.is_match.then(|| MATCH_IGNORED.to_owned()));
        record.warnings.extend(self.lines.take_warnings());
        Some(Ok(record))
    }
}

fn no_game() -> InputError {
    InputError::new("a .mat game begins with 'Game 1'")
}
