//! The games of a file, one at a time.

use plywood_core::record::{Note, Record, RecordedMove};
use plywood_core::text::{Lines, NumberedLine, quoted};
use plywood_core::{Game, InputError, Notation, Position as _, Seat};

use super::{LENGTH_TAG, POINTS_TAG, START_TAG};
use crate::Backgammon;
use crate::notation::MATCH_IGNORED;
use crate::rules::position::{Move, Phase, Position};

/// An entry that begins beyond this place in its line is in the right column.
const MIDDLE: usize = 20;

pub fn games(game: &Backgammon, lines: Lines) -> impl Iterator<Item = Result<Record, InputError>> {
    let (mut lines, mut is_match) = (lines.peekable(), false);
    std::iter::from_fn(move || {
        let mut sheet = Sheet { game, record: Record::default(), table: None };
        let (mut fault, mut has_begun) = (None, false);
        while let Some(line) = lines.next_if(|line| !has_begun || !opens_game(line)) {
            let read = line.text.and_then(|text| match kind(&text) {
                Kind::Blank => Ok(()),
                Kind::Comment(text) => {
                    sheet.read_comment(text);
                    Ok(())
                }
                Kind::Tag(name, value) => sheet.read_tag(name, value),
                Kind::Length(points) => {
                    is_match = points != "0";
                    sheet.read_tag(LENGTH_TAG, points)
                }
                Kind::Game(number) => {
                    (sheet.record.round, sheet.record.line) =
                        (Some(number.to_owned()), Some(line.number));
                    has_begun = true;
                    Ok(())
                }
                Kind::Other if !has_begun => {
                    Err(InputError::new("a .mat game begins with 'Game 1'"))
                }
                Kind::Other if fault.is_some() => Ok(()),
                Kind::Other if sheet.record.players.is_empty() => sheet.read_players(&text),
                Kind::Other => sheet.read_row(&text),
            });
            fault = fault.or(read.err().map(|error| error.at_line(line.number)));
        }
        fault.map(Err).or_else(|| has_begun.then(|| Ok(sheet.finish(is_match))))
    })
}

enum Kind<'a> {
    Blank,
    Comment(&'a str),
    Tag(&'a str, &'a str),
    Length(&'a str),
    Game(&'a str),
    Other,
}

fn kind(line: &str) -> Kind<'_> {
    if let Some(comment) = line.trim().strip_prefix([';', '#']) {
        let tag = comment
            .trim()
            .strip_prefix('[')
            .and_then(|tag| tag.strip_suffix("\"]")?.split_once(" \""));
        return tag.map_or(Kind::Comment(comment.trim()), |(name, value)| Kind::Tag(name, value));
    }
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Kind::Blank,
        [points, "point", "match"] => Kind::Length(points),
        ["Game", number] => Kind::Game(number),
        _ => Kind::Other,
    }
}

fn opens_game(line: &NumberedLine) -> bool {
    line.text
        .as_ref()
        .is_ok_and(|text| !matches!(kind(text), Kind::Blank | Kind::Comment(_) | Kind::Other))
}

/// A game that is being read.
struct Sheet<'a> {
    game: &'a Backgammon,
    record: Record,
    /// None until the first entry shows who starts.
    table: Option<Position>,
}

impl Sheet<'_> {
    fn read_tag(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        match name {
            "Event" => self.record.event = Some(value.to_owned()),
            "EventDate" => self.record.date = Some(value.replace('.', "-")),
            START_TAG => {
                let start = self.game.read_position(value, &mut self.record.warnings)?;
                self.begin(start);
            }
            _ => self.record.tags.push((name.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    /// An aside is written back as it stands, and a comment with the row of its move in front.
    fn read_comment(&mut self, text: &str) {
        let placed = text.strip_prefix("Row ").and_then(|rest| rest.split_once(". "));
        let is_earlier_review = placed.is_some_and(|(_, words)| {
            words.starts_with("Instead ") || words.contains("  from ") && words.contains(" to ")
        });
        match self.record.moves.last_mut() {
            _ if text.is_empty() || is_earlier_review => {}
            None => self.record.preface.push(Note::Aside(text.to_owned())),
            Some(mv) if placed.is_some() => mv.notes.push(Note::Aside(text.to_owned())),
            Some(mv) => mv.notes.push(Note::Comment(text.to_owned())),
        }
    }

    /// `Ann : 0        Bob : 4`
    fn read_players(&mut self, line: &str) -> Result<(), InputError> {
        let names = line.split_once(':').and_then(|(left, rest)| {
            let right = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
            Some([left, right.rsplit_once(':')?.0])
        });
        let names =
            names.ok_or_else(|| InputError::new("the players and their scores are missing"))?;
        self.record.players = names.map(|name| name.trim().to_owned()).into();
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Result<(), InputError> {
        let line = line.replace('\t', "        ");
        let place = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        let is_row_number =
            |word: &&str| word.strip_suffix(')').is_some_and(|n| n.parse::<u32>().is_ok());
        let words: Vec<_> = line.split_whitespace().skip_while(is_row_number).collect();
        let opens_entry = |word: &str| {
            word.ends_with(':')
                || [
                    "Doubles", "Takes", "Accepts", "Drops", "Passes", "Rejects", "Beavers", "Wins",
                    "Losses",
                ]
                .contains(&word)
        };
        for (index, entry) in words.chunk_by(|_, next| !opens_entry(next)).enumerate() {
            let seat = Seat(u8::from(index > 0 || place(entry[0]) > MIDDLE));
            self.read_entry(seat, entry)?;
        }
        Ok(())
    }

    fn read_entry(&mut self, seat: Seat, words: &[&str]) -> Result<(), InputError> {
        let table = self.table.unwrap_or_else(|| self.begin(self.game.opening(seat)));
        match *words {
            ["Wins", ..] => {
                self.record.scores = Some((0..2).map(|other| f64::from(other == seat.0)).collect());
                words.get(1).map_or(Ok(()), |points| self.read_tag(POINTS_TAG, points))
            }
            ["Losses", ..] => Ok(()),
            ["Beavers", ..] => Err(InputError::new("beavers are not played")),
            ["Doubles", ..] => self.play("double"),
            ["Takes" | "Accepts"] => self.play("take"),
            ["Drops" | "Passes" | "Rejects"] => self.play("drop"),
            [roll, ref steps @ ..] if roll.ends_with(':') => {
                if table.phase == Phase::MayDouble {
                    self.play("no-double")?;
                }
                // A start may have its dice already.
                if !self.record.moves.is_empty() || table.phase != Phase::Playing(roll.parse()?) {
                    self.play(roll)?;
                }
                match steps {
                    [] | ["Cannot", "Move"] if self.is_stuck() => self.play("pass"),
                    // A player may resign after rolling.
                    [] | ["???" | "????"] => Ok(()),
                    _ => self.play(&steps.join(" ")),
                }
            }
            _ => Err(InputError::new(format!("cannot read {}", quoted(&words.join(" "))))),
        }
    }

    fn begin(&mut self, start: Position) -> Position {
        self.record.start = start.write_position();
        *self.table.insert(start)
    }

    fn is_stuck(&self) -> bool {
        self.table.is_some_and(
            |table| matches!(table.moves()[..], [Move::Play(play)] if play.steps().is_empty()),
        )
    }

    fn play(&mut self, text: &str) -> Result<(), InputError> {
        let table = self.table.as_mut().expect("the game has begun");
        let mv = table.read_move_or_explain(text)?;
        self.record.moves.push(RecordedMove::new(table.write_move(mv)));
        table.play(mv);
        Ok(())
    }

    fn finish(mut self, is_match: bool) -> Record {
        let table = self.table.unwrap_or_else(|| self.begin(self.game.opening(Seat(0))));
        if let Some(outcome) = table.outcome(&[]) {
            self.record.scores = Some(outcome.scores().to_vec());
        }
        if is_match {
            self.record.warnings.push(MATCH_IGNORED.to_owned());
        }
        self.record
    }
}
