//! One game, as its record is read.

use plywood_core::record::{Note, Record, RecordedMove};
use plywood_core::text::quoted;
use plywood_core::{Game, InputError, Notation, Position as _, Seat};
use plywood_view::review::Review;

use super::{POINTS_TAG, SCORE_TAG, START_TAG};
use crate::Backgammon;
use crate::notation::read_board;
use crate::rules::board::Board;
use crate::rules::position::{Cube, MAX_DOUBLINGS, Move, Phase, Position};
use crate::rules::score::MatchScore;

pub struct Sheet<'a> {
    game: &'a Backgammon,
    pub record: Record,
    /// The score before the game, in a match.
    pub score: Option<MatchScore>,
    /// None until the first entry shows who starts.
    table: Option<Position>,
    /// A board that was set up, as White sees it, and a cube. The next entry shows who is on roll.
    set_up: (Option<Board>, Option<Cube>),
}

impl<'a> Sheet<'a> {
    pub fn new(game: &'a Backgammon) -> Self {
        Self { game, record: Record::default(), score: None, table: None, set_up: (None, None) }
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
        self.set_board(board);
        // A cube that has been turned never goes back to the centre: such a line is only of the board.
        match signed {
            0 => Ok(()),
            _ => self.set_cube(signed.unsigned_abs(), Some(Seat((signed > 0).into()))),
        }
    }

    pub fn set_board(&mut self, board: Board) {
        self.set_up.0 = Some(board);
    }

    pub fn cube(&self) -> Option<Cube> {
        self.set_up.1.or(self.table.unwrap_or_else(|| self.opening(Seat(0))).cube)
    }

    pub fn set_cube(&mut self, doublings: u8, owner: Option<Seat>) -> Result<(), InputError> {
        let is_turned = doublings > 0 || owner.is_some();
        let fault = match self.cube() {
            None if is_turned => "the cube has been turned, so give --rule cube=true",
            _ if is_turned && self.score.is_some_and(|score| score.is_crawford) => {
                "the Crawford game has no cube"
            }
            cube => {
                self.set_up.1 = cube.map(|cube| Cube { doublings, owner, ..cube });
                return Ok(());
            }
        };
        Err(InputError::new(fault))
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
            _ if text.is_empty() || is_earlier_review || Review::is_rating(text) => {}
            None => self.record.preface.push(Note::Aside(text.to_owned())),
            Some(mv) if placed.is_some() => mv.notes.push(Note::Aside(text.to_owned())),
            Some(mv) => mv.notes.push(Note::Comment(text.to_owned())),
        }
    }

    /// `length` is that of the match, or 0 for money.
    pub fn seat_players(&mut self, names: [&str; 2], [left, right]: [u64; 2], length: u32) {
        self.record.players = names.map(String::from).into();
        self.record.tags.push((SCORE_TAG.to_owned(), format!("{left} {right}")));
        let points = [left, right].map(|points| points.try_into().unwrap_or(u16::MAX));
        self.score = self.game.rules.stated_score(length, points, &mut self.record.warnings);
        if let Some(score) = self.score.take_if(|score| score.winner().is_some()) {
            self.record
                .warnings
                .push(format!("at {score} the match is over, so this is money play"));
        }
    }

    /// What one side did, in the words of `.mat`.
    pub fn read_entry(&mut self, seat: Seat, words: &[&str]) -> Result<(), InputError> {
        self.table_for(seat);
        match *words {
            ["Wins", ..] => {
                self.declare_winner(seat);
                words.get(1).map_or(Ok(()), |points| self.read_tag(POINTS_TAG, points))
            }
            ["Losses" | "Resign" | "Resigns" | "Resigned", ..] => Ok(()),
            ["Raccoons", ..] => Err(InputError::new("raccoons are not played")),
            ["Beavers", ..] => self.play("beaver"),
            ["Doubles", ..] => self.play("double"),
            // A beaver needs no answer. To drop it is to resign.
            ["Takes" | "Accepts" | "Drops" | "Passes" | "Rejects"] if self.has_just_beavered() => {
                Ok(())
            }
            ["Takes" | "Accepts"] => self.play("take"),
            ["Drops" | "Passes" | "Rejects"] => self.play("drop"),
            [dice, ref steps @ ..] if dice.ends_with(':') => {
                self.roll(seat, dice)?;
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

    pub fn roll(&mut self, seat: Seat, dice: &str) -> Result<(), InputError> {
        let phase = self.table_for(seat).phase;
        if phase == Phase::MayDouble {
            self.play("no-double")?;
        }
        // A start may have its dice already.
        let is_rolled = self.record.moves.is_empty() && phase == Phase::Playing(dice.parse()?);
        if is_rolled { Ok(()) } else { self.play(dice) }
    }

    pub fn declare_winner(&mut self, seat: Seat) {
        self.record.scores = Some((0..2).map(|other| f64::from(other == seat.0)).collect());
    }

    pub fn has_just_beavered(&self) -> bool {
        self.record.moves.last().is_some_and(|last| last.text == "beaver")
    }

    fn opening(&self, seat: Seat) -> Position {
        self.game.rules.opening(seat, self.score)
    }

    /// The position in which `seat` acts.
    pub fn table_for(&mut self, seat: Seat) -> Position {
        let table = self.table.unwrap_or_else(|| self.opening(seat));
        let (for_white, cube) = std::mem::take(&mut self.set_up);
        let set = (for_white.is_some() || cube.is_some()).then(|| {
            let (board, viewer) =
                for_white.map_or((table.board, table.on_roll), |it| (it, Seat(0)));
            let board = if seat == viewer { board } else { board.turned() };
            Position { cube: cube.or(table.cube), ..table }.with_turn(board, seat)
        });
        let is_new = |set: &Position| Position { phase: table.phase, ..*set } != table;
        match (self.record.moves.last_mut(), set.filter(|set| is_new(set) && !table.is_over())) {
            (None, set) => self.begin(set.unwrap_or(table)),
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
        let seat = self.table.map_or(Seat(0), |table| table.on_roll);
        if let Some(win) = self.table_for(seat).win() {
            self.declare_winner(win.winner);
        }
        self.record
    }
}
