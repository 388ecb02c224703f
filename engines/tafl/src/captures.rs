//! Captures: between two enemies, of a shield wall, and of the king.

use crate::board::{EAST, NORTH, Squares, THRONE, Way, for_ways, neighbours, slide, step, union};
use crate::position::Position;

impl Position {
    /// What closes an enemy in from behind, for one side.
    #[inline(always)]
    fn anvils(&self, of_attackers: bool) -> Squares {
        self.pieces(of_attackers) | self.rules.board.corners | THRONE & !self.king
    }

    /// The pieces that one side captures between two.
    #[inline(always)]
    fn prey(&self, of_attackers: bool) -> Squares {
        let safe = if self.rules.weak_king { THRONE | neighbours(THRONE) } else { !0 };
        self.pieces(!of_attackers) & !(self.king & safe)
    }

    /// The sides of the king that neither an attacker nor the throne closes. On the edge, all do.
    #[inline(always)]
    pub(crate) fn gaps(&self) -> Squares {
        let is_on_edge = self.king & self.rules.board.edge != 0;
        if is_on_edge { !0 } else { neighbours(self.king) & !(self.attackers | THRONE) }
    }

    /// The squares on which a piece of one side would close an enemy in, shield walls aside.
    #[inline(always)]
    pub(crate) fn traps(&self, of_attackers: bool) -> Squares {
        let (anvils, prey, gaps) =
            (self.anvils(of_attackers), self.prey(of_attackers), self.gaps());
        let last_gap = if of_attackers && gaps.is_power_of_two() { gaps } else { 0 };
        union(for_ways!(way => step(step(anvils, way) & prey, way))) | last_gap
    }

    /// What the mover captures with the piece that has just come to `to`.
    #[inline(always)]
    pub(crate) fn captured_by(&self, to: Squares) -> Squares {
        let (side, beside) = (self.attackers_to_move, neighbours(to));
        if beside & self.pieces(!side) == 0 {
            return 0;
        }
        let anvils = self.anvils(side);
        let closed_in = union(for_ways!(way => step(to, way) & step(anvils, -way)));
        let mut captured = closed_in & self.prey(side);
        if side && beside & self.king != 0 && self.gaps() == 0 {
            captured |= self.king;
        }
        if self.rules.is_copenhagen && to & self.rules.board.edge != 0 {
            captured |= union(for_ways!(way => self.shield_wall(to, way))) & !self.king;
        }
        captured
    }

    /// The row along the edge that begins next to `to`, if the mover has closed it in.
    #[inline(always)]
    fn shield_wall(&self, to: Squares, way: Way) -> Squares {
        let (own, board) = (self.own(), self.rules.board);
        let across = if way.abs() == EAST { NORTH } else { EAST };
        let faced = board.edge & (step(own, across) | step(own, -across));
        let row = slide(to, way, self.pieces(!self.attackers_to_move) & faced);
        let is_closed = step(row, way) & (own | board.corners) != 0;
        if is_closed && row.count_ones() >= 2 { row } else { 0 }
    }
}
