//! Games as a money session, or as matches.

use std::collections::HashMap;

use plywood_core::record::{Note, Record};
use plywood_core::text::printable;
use plywood_core::{Game, InputError, Notation, Position as _, Seat};
use plywood_view::review::Review;

use super::rows::{Rows, asides, plain};
use crate::Backgammon;
use crate::records::{BEAVER_TAG, JACOBY_TAG, LENGTH_TAG, POINTS_TAG, SCORE_TAG, START_TAG};
use crate::rules::position::Position;
use crate::rules::score::MatchScore;

/// Each game begins with the score so far, and each player keeps to one column.
pub struct Session<'a> {
    game: &'a Backgammon,
    /// The number of the last game.
    games: u64,
    /// The score of each left and right player.
    scores: HashMap<[String; 2], [u64; 2]>,
    /// The score before the last game, in the same match.
    last_score: Option<MatchScore>,
    /// The players of the record that is being written, from the left.
    names: [String; 2],
    lines: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(game: &'a Backgammon) -> Self {
        let (games, scores, last_score, names, lines) = Default::default();
        Self { game, games, scores, last_score, names, lines }
    }

    pub fn write(&mut self, record: &Record) -> Result<String, InputError> {
        let name = |seat: usize| {
            plain(record.players.get(seat).map_or(self.game.seats()[seat], String::as_str))
        };
        let (game, stated) = (self.game, stated_scores(record));
        let start = game.read_position(&record.start, &mut Vec::new())?;
        let is_swapped = (stated.is_none() && start.score.is_none())
            && (name(0) != name(1) && self.scores.contains_key(&[name(1), name(0)]));
        let seated = |table: Position| if is_swapped { table.with_seats_swapped() } else { table };
        self.names = [is_swapped, !is_swapped].map(|seat| name(seat.into()));
        self.lines = asides(&record.preface).collect();
        self.write_head(record, &start, stated);

        let (mut start, mut first_ply) = (seated(start), 0);
        let mut rows = Rows::new(start);
        for (ply, recorded) in record.moves.iter().enumerate() {
            let at_ply = |error: InputError| error.at_ply(ply + 1);
            if rows.table.is_between_games() {
                let next = rows
                    .table
                    .after(rows.table.read_move_or_explain(&recorded.text).map_err(at_ply)?);
                if ply > 0 {
                    self.write_game(start, rows, true, None);
                }
                (start, rows, first_ply) = (next, Rows::new(next), ply + 1);
            } else {
                rows.add(&recorded.text, &recorded.notes).map_err(at_ply)?;
            }
            if let Some(text) = &recorded.leads_to {
                rows.set_up(seated(game.read_position(text, &mut Vec::new())?));
            }
        }
        let winner = record.scores.iter().flatten().take(2).position(|&score| score >= 1.0);
        let win = winner.map(|seat| {
            // A record of Plywood's own is of the whole match, which can be given up only as a whole.
            let rest = rows.table.score.map(|it| it.away(Seat(seat as u8)).into());
            let points = number(record, POINTS_TAG).filter(|_| first_ply == 0);
            let points = points.or(rows.table.win().map(|win| win.points));
            (seat ^ usize::from(is_swapped), points.or(rest).unwrap_or(rows.table.stake()))
        });
        let win = win.filter(|_| !rows.table.is_between_games());
        self.write_game(start, rows, record.moves.len() > first_ply, win);
        self.lines.pop();
        self.lines.extend(ratings(record));
        Ok(self.lines.join("\n") + "\n\n")
    }

    /// The tags and the length, where a session, a match or a game of a file begins.
    fn write_head(&mut self, record: &Record, start: &Position, stated: Option<[u64; 2]>) {
        let is_first = self.games == 0
            || stated.is_none() && (start.score.is_some() || self.last_score.is_some());
        if is_first || stated.is_some() {
            self.lines.extend(tags(record));
            let cube = self.game.rules.cube.filter(|_| start.score.is_none()).unwrap_or_default();
            for (tag, is_on) in [(JACOBY_TAG, cube.is_jacoby), (BEAVER_TAG, cube.has_beavers)] {
                if is_on && !record.tags.iter().any(|(name, _)| name == tag) {
                    self.lines.push(format!("; [{tag} \"On\"]"));
                }
            }
        }
        let length = start.score.map_or(0, |score| score.length.into());
        if let Some(length) = number(record, LENGTH_TAG).or(is_first.then_some(length)) {
            self.lines.push(format!("\n {length} point match\n"));
            (self.games, self.last_score) = (0, None);
        }
        if let Some(scores) = stated {
            self.scores.insert(self.names.clone(), scores);
            let round = record.round.as_ref().and_then(|round| round.parse::<u32>().ok());
            self.games = round.map_or(self.games, |round| u64::from(round).saturating_sub(1));
        }
    }

    /// `win` is a column and its points, if the rows do not tell it all.
    fn write_game(
        &mut self,
        start: Position,
        mut rows: Rows,
        has_moves: bool,
        win: Option<(usize, u32)>,
    ) {
        let before = std::mem::replace(&mut self.last_score, start.score);
        let as_read =
            |it: MatchScore| MatchScore { is_crawford: it.looks_like_crawford(before), ..it };
        let is_guessed = before.is_none() && start.score.is_some_and(|score| score.is_crawford);
        if is_guessed || start != self.game.rules.opening(start.on_roll, start.score.map(as_read)) {
            self.lines.push(format!("; [{START_TAG} \"{}\"]", start.write_position()));
        }
        self.games += 1;
        let scores = self.scores.entry(self.names.clone()).or_default();
        *scores = start.score.map_or(*scores, |score| score.points.map(u64::from));
        let [first, second] =
            [0, 1].map(|column| format!("{} : {}", self.names[column], scores[column]));
        self.lines.push(format!(" Game {}\n {first:<30} {second}", self.games));
        let win = win.or(rows.table.win().map(|win| (win.winner.index(), win.points)));
        if let Some((column, points)) = win {
            scores[column] = scores[column].saturating_add(points.into());
        }
        self.lines.extend(rows.lines(has_moves, win));
        self.lines.extend(rows.comments);
        self.lines.push(String::new());
    }
}

/// What a review has said of the players.
fn ratings(record: &Record) -> impl Iterator<Item = String> {
    record.preface.iter().filter_map(|note| match note {
        Note::Comment(text) if Review::is_rating(text) => Some(format!("; {}", plain(text))),
        _ => None,
    })
}

fn tags(record: &Record) -> Vec<String> {
    let event = record.event.as_ref().map(|event| format!("; [Event \"{}\"]", printable(event)));
    let date = record
        .date
        .as_ref()
        .map(|date| format!("; [EventDate \"{}\"]", plain(date).replace('-', ".")));
    let others = record
        .tags
        .iter()
        .filter(|(name, _)| ![LENGTH_TAG, POINTS_TAG, SCORE_TAG].contains(&&**name));
    let others = others.map(|(name, value)| printable(&format!("; [{name} \"{value}\"]")));
    event.into_iter().chain(date).chain(others).collect()
}

/// The score before a game that was read from a file.
fn stated_scores(record: &Record) -> Option<[u64; 2]> {
    let (left, right) =
        record.tags.iter().find(|(name, _)| name == SCORE_TAG)?.1.split_once(' ')?;
    Some([left.parse().ok()?, right.parse().ok()?])
}

fn number(record: &Record, tag: &str) -> Option<u32> {
    record.tags.iter().find(|(name, _)| name == tag)?.1.parse().ok()
}
