//! The wins that the board shows: escape, fort, the king's capture and encirclement.

use super::Position;
use crate::board::{EAST, NORTH, Squares, enclosure, neighbours, reach, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Escape,
    Fort,
    KingCaptured,
    Encirclement,
}

impl Ending {
    #[inline(always)]
    pub fn is_won_by_attackers(self) -> bool {
        matches!(self, Self::KingCaptured | Self::Encirclement)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Escape => "the king has escaped",
            Self::Fort => "edge fort",
            Self::KingCaptured => "the king is captured",
            Self::Encirclement => "encirclement",
        }
    }
}

impl Position {
    /// The corners, and the squares from which the king would reach one.
    #[inline(always)]
    pub(crate) fn exits(&self) -> Squares {
        let corners = self.rules.board.corners;
        corners | reach(corners, self.empty() | self.king)
    }

    #[inline(always)]
    pub(crate) fn win_of_attackers(&self) -> Option<Ending> {
        if self.king == 0 {
            return Some(Ending::KingCaptured);
        }
        let ring = enclosure(self.defenders, !self.attackers, self.rules.board.edge);
        ring.map(|_| Ending::Encirclement)
    }

    #[inline(always)]
    pub(crate) fn win_of_defenders(&self) -> Option<Ending> {
        if self.king & self.rules.board.edge == 0 {
            None
        } else if self.king & self.rules.board.corners != 0 {
            Some(Ending::Escape)
        } else {
            (self.rules.is_copenhagen && self.has_fort()).then_some(Ending::Fort)
        }
    }

    /// Whether the king can move, and is still out of reach once the attackers have captured every
    /// defender that they can while no defender moves.
    fn has_fort(&self) -> bool {
        if neighbours(self.king) & self.empty() == 0 || self.attackers == 0 {
            return false;
        }
        let (board, mut walls) = (self.rules.board, self.defenders & !self.king);
        while let Some(inside) = enclosure(self.king, board.squares & !walls, self.attackers) {
            let open = board.squares & !(walls | inside | board.corners);
            let outside = enclosure(self.attackers, open, 0).unwrap_or(open);
            let (hammers, anvils) = (outside & !board.restricted(), outside | board.restricted());
            let between = |way| step(hammers, way) & step(anvils, -way);
            let weak = walls & (between(EAST) | between(-EAST) | between(NORTH) | between(-NORTH));
            if weak == 0 {
                return true;
            }
            walls ^= weak;
        }
        false
    }
}
