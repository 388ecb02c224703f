//! The names of openings, from a user's file.

use std::collections::HashMap;
use std::path::Path;

use plywood::{Board, records};
use plywood_core::InputError;
use plywood_core::coach::Opening;
use plywood_core::text::Lines;
use plywood_view::InputKind;
use plywood_view::review::{Review, stated_opening};

use crate::cli::args::Common;

/// By position, so that the order of the moves does not matter.
pub struct OpeningNames(HashMap<String, Opening>);

impl OpeningNames {
    pub fn read(start: &Board, path: &Path, common: &Common) -> Result<Self, InputError> {
        let mut lines = common.open(path)?;
        let is_of_games = InputKind::of(lines.peek()) == InputKind::Tagged;
        let named = if is_of_games { of_games(start, lines) } else { of_rows(start, lines) };
        let named = named.map_err(|error| error.at(path.display()))?;
        if named.is_empty() {
            return Err(InputError::new(format!("{} names no opening", path.display())));
        }
        Ok(Self(
            named
                .into_iter()
                .map(|(board, opening)| (board.state().epd_position(), opening))
                .collect(),
        ))
    }

    /// Gives a review the name of its game's last position that has one.
    pub fn name(&self, board: &Board, review: &mut Review) -> Result<(), InputError> {
        let mut state = board.game().replay(board.record(), 0)?;
        for recorded in &board.record().moves {
            board.game().play_recorded(&mut state, recorded)?;
            if let Some(Opening { name, code }) = self.0.get(&state.epd_position()) {
                (review.opening, review.eco) = (Some(name.clone()), code.clone());
            }
        }
        Ok(())
    }
}

fn of_games(start: &Board, lines: Lines) -> Result<Vec<(Board, Opening)>, InputError> {
    let mut named = Vec::new();
    for (line, record) in records::read(start.game(), lines) {
        let record = record.map_err(|error| error.at_line(line))?;
        if let Some(opening) = stated_opening(&record) {
            named.push((start.replaying(record, usize::MAX)?, opening));
        }
    }
    Ok(named)
}

fn of_rows(start: &Board, lines: Lines) -> Result<Vec<(Board, Opening)>, InputError> {
    let mut heading = None;
    let mut read = |text: String| {
        let cells: Vec<_> = text.split('\t').map(|cell| cell.trim().trim_matches('"')).collect();
        let place =
            |names: &[&str]| cells.iter().position(|cell| names.contains(&&*cell.to_lowercase()));
        let titled = [place(&["eco", "code"]), place(&["name"]), place(&["pgn", "moves"])];
        if titled[1].is_some() && heading.is_none() {
            heading = Some(titled);
            return Ok(None);
        }
        let usual = if cells.len() > 2 { [0, 1, 2].map(Some) } else { [None, Some(0), Some(1)] };
        let cell = |place: Option<usize>| {
            cells.get(place?).filter(|cell| !cell.is_empty()).map(|&cell| cell.to_owned())
        };
        match heading.unwrap_or(usual).map(cell) {
            [code, Some(name), Some(moves)] => {
                Ok(Some((start.after(&moves)?, Opening { name, code })))
            }
            [None, None, None] => Ok(None),
            _ => Err(InputError::new(
                "a row has a name and moves, after any code, with tabs between",
            )),
        }
    };
    let rows = lines
        .entries()
        .map(|line| line.text.and_then(&mut read).map_err(|error| error.at_line(line.number)));
    rows.filter_map(Result::transpose).collect()
}
