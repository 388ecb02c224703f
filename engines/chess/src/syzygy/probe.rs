//! From what the files hold to the value of a position.
//!
//! The files know no en passant, and where a capture is best they hold whatever packs well. So
//! those moves are searched. Distances leave out positions that a pawn's move wins, too.

use plywood_core::Position as _;

use super::material::Material;
use super::table::{Decoder, Distance};
use super::{Kind, Miss, Tablebases};
use crate::rules::Role;
use crate::{Move, Position};

/// The result for the mover right after a capture or a pawn's move. A win that takes too long for
/// the fifty-move rule is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

impl Wdl {
    fn flipped(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

const AT_ONCE: Distance = Distance { plies: 1, is_rounded: false };

/// Looks up positions that the tables [may cover](Tablebases::may_cover).
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub tables: &'a Tablebases,
    /// Whether to go on waiting for the check of a large file.
    pub waits: &'a dyn Fn() -> bool,
}

impl Probe<'_> {
    pub fn result(self, position: &Position) -> Result<Wdl, Miss> {
        if position.board().has_insufficient_material() {
            return Ok(Wdl::Draw);
        }
        let (moves, mut best) = (position.moves(), Wdl::Loss);
        let captures = || moves.iter().filter(|&&mv| position.victim(mv).is_some());
        for &capture in captures() {
            best = best.max(self.result(&position.after(capture))?.flipped());
            if best == Wdl::Win {
                return Ok(best);
            }
        }
        // With only a capture en passant to make, the file would see a mate or a stalemate.
        if !moves.is_empty() && captures().count() == moves.len() {
            return Ok(best);
        }
        let stored =
            self.read(position, Kind::Results, |table| match table.result(position.board())? {
                0 => Some(Wdl::Loss),
                1..=3 => Some(Wdl::Draw),
                4 => Some(Wdl::Win),
                _ => None,
            });
        Ok(best.max(stored?))
    }

    /// The distance of a position that has moves, and whose `result` is no draw.
    pub fn distance(self, position: &Position, result: Wdl) -> Result<Distance, Miss> {
        if let Some(distance) = self.stored_distance(position, result)? {
            return Ok(distance);
        }
        let mut distances = Vec::new();
        for &mv in position.moves().iter().filter(|&&mv| !is_zeroing(position, mv)) {
            let next = position.after(mv);
            if next.is_checkmate() {
                return Ok(AT_ONCE);
            } else if result == Wdl::Loss || self.result(&next)? == Wdl::Loss {
                distances.push(self.stored_distance(&next, result.flipped())?);
            }
        }
        let distances = distances.into_iter().flatten();
        match if result == Wdl::Win { distances.min() } else { distances.max() } {
            Some(next) => Ok(Distance { plies: next.plies + 1, ..next }),
            // The files are at odds with each other.
            None => self.read(position, Kind::Distances, |_| None),
        }
    }

    /// The distance, unless the file has only the other side to move.
    fn stored_distance(self, position: &Position, result: Wdl) -> Result<Option<Distance>, Miss> {
        let moves = position.moves();
        let mut zeroing = moves.iter().filter(|&&mv| is_zeroing(position, mv));
        if result == Wdl::Win {
            for &mv in zeroing {
                if self.result(&position.after(mv))? == Wdl::Loss {
                    return Ok(Some(AT_ONCE));
                }
            }
        } else if zeroing.nth(moves.len().saturating_sub(1)).is_some() {
            return Ok(Some(AT_ONCE));
        }
        self.read(position, Kind::Distances, |table| {
            table.distance(position.board(), result == Wdl::Win)
        })
    }

    /// The name of the file of distances for `position`, if that is not there.
    pub fn missing_distances(self, position: &Position) -> Option<String> {
        let material = Material::of_board(position.board());
        let is_there = self.tables.files.contains_key(&(material.unsided(), Kind::Distances));
        (!is_there).then(|| format!("{material}.rtbz"))
    }

    fn read<T>(
        self,
        position: &Position,
        kind: Kind,
        read: impl FnOnce(&Decoder) -> Option<T>,
    ) -> Result<T, Miss> {
        let key = (Material::of_board(position.board()).unsided(), kind);
        let file = self.tables.files.get(&key).ok_or(Miss::Absent)?;
        file.look_up(&self.tables.checker, self.waits, read)
    }
}

/// Whether a move restarts the count of the fifty-move rule.
fn is_zeroing(position: &Position, mv: Move) -> bool {
    position.victim(mv).is_some() || position.moved_piece(mv).role() == Role::Pawn
}
