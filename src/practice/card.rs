//! One puzzle, and how it has gone.

use std::time::Duration;

use plywood_core::record::{Note, Record, RecordedMove};
use plywood_core::{Error, InputError, Signals};
use plywood_view::review::{self, Grade};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::question::Watch;
use crate::questions::Review;
use crate::rules::Rules;

const DAY: u64 = 24 * 3600;
/// The days until a card is due again, after one right answer in a row, after two, and so on.
const PAUSES: [u64; 5] = [1, 3, 9, 27, 81];
/// A card is due so much sooner, so that one who practises each evening finds it there.
const GRACE: u64 = 4 * 3600;

/// For a move that the card does not know, unless a limit is given.
const USUAL_TIME: Duration = Duration::from_millis(250);

/// A position in which a player erred.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    /// The game's name.
    pub game: String,
    /// Its rules, as a file states them.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub rules: Rules,
    /// The position before the error.
    pub position: String,
    /// The error.
    pub played: String,
    /// What a review said of it.
    pub verdict: String,
    /// The best move and what would follow, if that is known yet.
    pub line: Vec<String>,
    /// Who erred.
    pub player: String,
    /// In which game.
    pub source: String,
    /// How it has gone.
    pub progress: Progress,
}

/// How a card has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// How often it was set.
    pub attempts: u32,
    /// The right answers since the last wrong one.
    pub streak: u32,
    /// When it should be set next.
    #[cfg_attr(test, ts(type = "number"))]
    pub due: u64,
}

/// What came of an answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attempt {
    /// Whether the move is as good as the best.
    pub is_good: bool,
    /// What there is to say of it, which does not give the solution away.
    pub remark: String,
    /// The solution.
    pub line: Vec<String>,
    /// The same as people are shown it.
    pub line_text: String,
}

impl Progress {
    /// The progress after an answer. A card that was missed is due again at once, after all others.
    #[must_use]
    pub fn after(self, is_good: bool, now: u64) -> Self {
        let pause = PAUSES[(self.streak as usize).min(PAUSES.len() - 1)] * DAY - GRACE;
        let (streak, pause) = if is_good { (self.streak.saturating_add(1), pause) } else { (0, 0) };
        Self { attempts: self.attempts.saturating_add(1), streak, due: now + pause }
    }
}

impl Card {
    /// One for the move with this number, from 1, of the game that led to a board.
    pub fn new(board: &Board, ply: usize, verdict: String) -> Result<Self, InputError> {
        let (game, record) = (board.game(), board.record());
        let played = ply.checked_sub(1).and_then(|at| record.moves.get(at));
        let played = played.ok_or_else(|| InputError::new(format!("the game has no ply {ply}")))?;
        let state = game.replay(record, ply - 1)?;
        let is_known = |name: &&String| !["", "?"].contains(&name.as_str());
        let (seat, players) = (crate::words::mover(game, &state), record.players.iter());
        let player = game
            .seats()
            .iter()
            .zip(players.clone())
            .find(|(own, name)| **own == seat && is_known(name));
        let players = Vec::from_iter(players.filter(is_known).cloned()).join(" – ");
        Ok(Self {
            game: game.about().name.to_owned(),
            rules: Rules::of(game.setup_to_store()),
            position: state.position(),
            played: state.read_move(&played.text)?.text,
            verdict,
            line: Vec::new(),
            player: player.map_or(seat, |(_, name)| name).to_owned(),
            source: Vec::from_iter(
                [&players].into_iter().chain(&record.date).filter(is_known).cloned(),
            )
            .join(", "),
            progress: Progress::default(),
        })
    }

    /// One for each mistake and blunder of these seats.
    pub fn of_review(
        board: &Board,
        review: &review::Review,
        seats: &[usize],
    ) -> Result<Vec<Self>, InputError> {
        let errors = review
            .moves
            .iter()
            .filter(|it| it.grade >= Some(Grade::Mistake) && seats.contains(&it.seat));
        let card = |judged: &review::Judged| {
            let card = Self::new(board, judged.ply, judged.verdict().unwrap_or_default())?;
            Ok(Self { line: judged.line.clone(), ..card })
        };
        errors.map(card).collect()
    }

    /// Whether both set the same position.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.position, &self.game, &self.rules) == (&other.position, &other.game, &other.rules)
    }

    /// The board at its position.
    pub fn board(&self) -> Result<Board, InputError> {
        let entry = crate::find_game(&self.game)?;
        Board::from(entry.open(&entry.first_defaults().as_stored(self.rules.setup()))?)
            .at(&self.position)
    }

    /// Judges a move, or gives up without one. `review` judges a move that the card does not know.
    pub fn attempt(
        &self,
        mv: Option<&str>,
        review: &Review,
        signals: &Signals,
    ) -> Result<Attempt, Error> {
        let board = self.board()?;
        let read = |mv| board.state().read_move(mv).map(|mv| mv.text);
        let (tried, played) = (mv.map(read).transpose()?, read(&self.played)?);
        let (mv, mut line, mut fault) =
            (tried.as_ref().unwrap_or(&played), self.line.clone(), None);
        if line.first().is_none_or(|best| ![best, &played].contains(&mv)) {
            let (mut after, mut review) = (board.clone(), review.clone());
            after.play(mv)?;
            if review.search.limits()?.is_unbounded() {
                review.search.time = Some(USUAL_TIME);
            }
            let judged = after.ask_with(&review, Watch::new(signals))?.value.moves.pop();
            let judged =
                judged.ok_or_else(|| InputError::new("no player is to move in this puzzle"))?;
            fault = judged.verdict();
            line = if line.is_empty() { judged.line } else { line };
        }
        let is_best = line.first() == Some(mv);
        let (is_good, remark) = match fault {
            _ if tried.is_none() => {
                (false, format!("The review of the game said: {}", self.verdict))
            }
            _ if is_best => (true, "Right: that is the best move.".to_owned()),
            _ if *mv == played => {
                (false, format!("That is the move of the game. {}", self.verdict))
            }
            Some(verdict) => (false, verdict),
            None => (true, "Right: that is as good as the best move.".to_owned()),
        };
        Ok(Attempt { is_good, remark, line_text: board.state().display_line(&line)?, line })
    }

    /// As a game whose moves are the solution, and which has the error as a variation.
    pub fn record(&self, name: &str) -> Result<Record, InputError> {
        let (board, mut record) = (self.board()?, Record::new(self.position.clone()));
        let error = board.state().display_line(std::slice::from_ref(&self.played))?;
        record.event = Some(name.to_owned());
        record
            .preface
            .push(Note::Comment(format!("{} played {error}. {}", self.player, self.verdict)));
        record.moves = self.line.iter().cloned().map(RecordedMove::new).collect();
        if let Some(first) = record.moves.first_mut() {
            first.notes.push(Note::Variation(vec![self.played.clone()]));
        }
        Ok(record)
    }

    /// As a line of a test suite, with `bm` for the solution and `am` for the error.
    pub fn epd(&self, name: &str) -> Result<String, InputError> {
        let board = self.board()?;
        let operation = |(opcode, mv): (&str, &String)| {
            let mv = board.state().read_move(mv)?;
            let quote = if mv.display().contains(' ') { "\"" } else { "" };
            Ok(format!(" {opcode} {quote}{}{quote};", mv.display()))
        };
        let moves =
            self.line.first().map(|best| ("bm", best)).into_iter().chain([("am", &self.played)]);
        let moves = moves.map(operation).collect::<Result<String, InputError>>()?;
        let [name, verdict] = [name, &self.verdict]
            .map(|text| text.replace(|c: char| c.is_control() || "\"“”".contains(c), " "));
        Ok(format!("{}{moves} id \"{name}\"; c0 \"{verdict}\";", board.state().epd_position()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_answers_put_a_card_ever_further_off_and_a_wrong_one_brings_it_back() {
        let (mut progress, mut days) = (Progress::default(), Vec::new());
        for is_good in [true, true, true, true, true, true, false, true] {
            progress = progress.after(is_good, 0);
            days.push(progress.due.div_ceil(DAY));
        }
        assert_eq!((days, progress.attempts), (vec![1, 3, 9, 27, 81, 81, 0, 1], 8));
    }
}
