//! One game, as its lines are read.

use plywood_core::record::{Note, Record, RecordedMove};
use plywood_core::text::quoted;
use plywood_core::{Game, InputError, Notation, Position as _, Seat};

use super::lines::{is_row_number, opens_entry, players};
use super::{POINTS_TAG, SCORE_TAG, START_TAG};
use crate::Backgammon;
use crate::notation::read_board;
use crate::rules::board::Board;
use crate::rules::position::{Cube, MAX_DOUBLINGS, Move, Phase, Position};

/// An entry that begins beyond this place in its line is in the right column.
const MIDDLE: usize = 20;

pub struct Sheet<'a> {
    game: &'a Backgammon,
    pub record: Record,
    /// None until the first entry shows who starts.
    table: Option<Position>,
    /// A board that was set up, as the left player sees it, and its cube. The next entry shows who is on roll.
    set_up: Option<(Board, Option<Cube>)>,
}

impl<'a> Sheet<'a> {
    pub fn new(game: &'a Backgammon) -> Self {
        Self { game, record: Record::default(), table: None, set_up: None }
    }

    pub fn has_begun(&self) -> bool {
        self.record.line.is_some()
    }

    /// Why its match is not one of backgammon, if a tag says so.
    pub fn refusal(&self) -> Option<InputError> {
        let (_, name) = self.record.tags.iter().find(|(name, _)| name == "Variation")?;
        let is_usual = matches!(&*name.to_ascii_lowercase(), "" | "backgammon" | "standard");
        (!is_usual)
            .then(|| InputError::new(format!("the Variation {} is not played", quoted(name))))
    }

    /// `doublings` are positive if the right player owns the cube, and negative if the left one does.
    pub fn read_board(&mut self, checkers: &str, doublings: &str) -> Result<(), InputError> {
        let board = read_board(checkers)?;
        let signed =
            doublings.parse().ok().filter(|count: &i8| count.unsigned_abs() <= MAX_DOUBLINGS);
        let signed = signed.ok_or_else(|| {
            InputError::new(format!(
                "the cube is a power from -12 to 12, not {}",
                quoted(doublings)
            ))
        })?;
        let (doublings, owner) =
            (signed.unsigned_abs(), (signed != 0).then_some(Seat((signed > 0).into())));
        let cube = self.game.start().cube.map(|cube| Cube { doublings, owner, ..cube });
        if cube.is_none() && signed != 0 {
            return Err(InputError::new("the cube has been turned, so give --rule cube=true"));
        }
        self.set_up = Some((board, cube));
        Ok(())
    }

    pub fn read_tag(&mut self, name: &str, value: &str) -> Result<(), InputError> {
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
    pub fn read_comment(&mut self, text: &str) {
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

    pub fn read_players(&mut self, line: &str) -> Result<(), InputError> {
        let (names, [left, right]) = players(line)?;
        self.record.players = names.map(String::from).into();
        self.read_tag(SCORE_TAG, &format!("{left} {right}"))
    }

    pub fn read_row(&mut self, line: &str) -> Result<(), InputError> {
        let line = line.replace('\t', "        ");
        let place = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        let words: Vec<_> =
            line.split_whitespace().skip_while(|word| is_row_number(word)).collect();
        for (index, entry) in words.chunk_by(|_, next| !opens_entry(next)).enumerate() {
            let seat = Seat(u8::from(index > 0 || place(entry[0]) > MIDDLE));
            self.read_entry(seat, entry)?;
        }
        Ok(())
    }

    fn read_entry(&mut self, seat: Seat, words: &[&str]) -> Result<(), InputError> {
        let table = self.table_for(seat);
        match *words {
            ["Wins", ..] => {
                self.record.scores = Some((0..2).map(|other| f64::from(other == seat.0)).collect());
                words.get(1).map_or(Ok(()), |points| self.read_tag(POINTS_TAG, points))
            }
            ["Losses" | "Resign" | "Resigns" | "Resigned", ..] => Ok(()),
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

    /// The position in which `seat` acts.
    fn table_for(&mut self, seat: Seat) -> Position {
        let table = self.table.unwrap_or_else(|| self.game.opening(seat));
        let set = self.set_up.take().and_then(|(left, cube)| {
            let board = if seat.0 == 0 { left } else { left.turned() };
            // A cube that has been turned never goes back to the centre: such a line is only of the board.
            let cube = cube.filter(|cube| cube.owner.is_some()).or(table.cube);
            let is_new = (board, seat, cube) != (table.board, table.on_roll, table.cube);
            is_new.then(|| Position::new(board, seat, cube))
        });
        match (self.record.moves.last_mut(), set) {
            (None, _) => self.begin(set.unwrap_or(table)),
            (Some(_), None) => table,
            (Some(last), Some(set)) => {
                last.leads_to = Some(set.write_position());
                *self.table.insert(set)
            }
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

    pub fn finish(mut self) -> Record {
        let table = self.table_for(Seat(0));
        if let Some(outcome) = table.outcome(&[]) {
            self.record.scores = Some(outcome.scores().to_vec());
        }
        self.record
    }
}
