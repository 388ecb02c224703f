//! A book from the moves of games.

use std::cmp::Reverse;
use std::collections::HashMap;

use plywood_core::record::Record;
use plywood_core::{Game, InputError, Notation, Position as _};

use super::{Book, Entry, code, key};
use crate::Chess;

/// Counts the first moves of games.
pub struct Maker {
    plies: usize,
    /// By key and move: its games, and the half points that it took in them.
    tallies: HashMap<(u64, u16), [u64; 2]>,
}

impl Maker {
    /// For a book that ends after so many plies of each game.
    pub fn new(plies: usize) -> Self {
        Self { plies, tallies: HashMap::new() }
    }

    /// Counts a game. One without a result counts as a draw.
    pub fn add(&mut self, game: &Record) -> Result<(), InputError> {
        let mut position = Chess::default().read_position(&game.start, &mut Vec::new())?;
        for recorded in game.moves.iter().take(self.plies).take_while(|mv| mv.leads_to.is_none()) {
            let mv = position.read_move_or_explain(&recorded.text)?;
            let share =
                game.scores.as_ref().and_then(|scores| scores.get(position.mover().index()));
            let [games, points] = self.tallies.entry((key(&position), code(mv))).or_default();
            *games += 1;
            *points += share.map_or(1, |share| (2.0 * share).round() as u64);
            position.play(mv);
        }
        Ok(())
    }

    /// The moves that were played in `least_games` or more, and did not lose them all. Each weighs
    /// its half points, scaled down where a position's do not fit in 16 bits.
    pub fn finish(self, least_games: u64) -> Book {
        let kept = self
            .tallies
            .into_iter()
            .filter(|&(_, [games, points])| games >= least_games && points > 0);
        let mut moves: Vec<_> =
            kept.map(|((key, code), [_, points])| (key, Reverse(points), code)).collect();
        moves.sort_unstable();
        let entries = moves.chunk_by(|one, next| one.0 == next.0).flat_map(|moves| {
            let divisor = moves[0].1.0.div_ceil(u16::MAX.into());
            moves.iter().map(move |&(key, Reverse(points), code)| Entry {
                key,
                code,
                weight: points.div_ceil(divisor) as u16,
            })
        });
        Book(entries.collect())
    }
}
