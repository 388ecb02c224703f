//! The score of a match.

use std::fmt;

use plywood_core::Seat;

use super::position::opponent;

/// As in GNU Backgammon.
pub const LONGEST_MATCH: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScore {
    pub length: u8,
    /// Each seat's points. Those of a game count as soon as it is over.
    pub points: [u16; 2],
    /// Whether this is the game after a side has first come within a point. It has no cube.
    pub is_crawford: bool,
    /// How the later games open.
    pub has_standard_opening: bool,
}

impl MatchScore {
    /// The points that a seat still needs.
    pub fn away(self, seat: Seat) -> u8 {
        u16::from(self.length).saturating_sub(self.points[seat.index()]) as u8
    }

    pub fn winner(self) -> Option<Seat> {
        [Seat(0), Seat(1)].into_iter().find(|&seat| self.away(seat) == 0)
    }

    /// Whether a side needs just one point.
    pub fn is_at_match_point(self) -> bool {
        self.away(Seat(0)) == 1 || self.away(Seat(1)) == 1
    }

    /// For the game after the one that `winner` has just won.
    #[must_use]
    pub fn for_next_game(self, winner: Seat) -> Self {
        Self { is_crawford: self.away(winner) == 1 && self.away(opponent(winner)) > 1, ..self }
    }

    /// What a record means that gives only scores: this one, and that of the game before, if any.
    pub fn looks_like_crawford(self, before: Option<Self>) -> bool {
        let is_one_sided = self.away(Seat(0)) != self.away(Seat(1));
        self.is_at_match_point() && is_one_sided && !before.is_some_and(Self::is_at_match_point)
    }
}

/// `2-6 to 7, Crawford`
impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { length, points: [white, black], is_crawford, .. } = self;
        write!(f, "{white}-{black} to {length}{}", if *is_crawford { ", Crawford" } else { "" })
    }
}
