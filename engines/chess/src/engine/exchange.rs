//! Static exchange evaluation: what a series of captures on one square comes to.

use crate::rules::{Move, MoveKind, Position, Role};

impl Role {
    /// The textbook value in centipawns. The king is never traded.
    #[inline(always)]
    pub(crate) const fn worth(self) -> i32 {
        [100, 300, 300, 500, 900, 0][self.index()]
    }
}

impl Position {
    /// The material that a legal move wins at once.
    #[inline(always)]
    pub(crate) fn immediate_gain(&self, mv: Move) -> i32 {
        self.victim(mv).map_or(0, Role::worth)
            + mv.promotion().map_or(0, |role| role.worth() - Role::Pawn.worth())
    }

    /// Whether a legal move nets at least `threshold`, if each side recaptures with its cheapest
    /// piece for as long as that pays. Pins are ignored.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        // How far the side that has just captured is above what it needs.
        let mut surplus = self.immediate_gain(mv) - threshold;
        let mut at_stake = mv.promotion().unwrap_or(self.moved_piece(mv).role()).worth();
        if surplus < 0 || surplus >= at_stake {
            return surplus >= 0;
        }
        let (board, to) = (self.board(), mv.to());
        let mut occupied = board.occupied() ^ mv.from().bit();
        if mv.kind() == MoveKind::EnPassant {
            occupied ^= mv.en_passant_victim().bit();
        }
        let mut attackers = board.attackers(to, occupied) & occupied;
        let mut ahead = self.mover();
        while surplus < at_stake {
            let recapturers = attackers & board.side(!ahead);
            let Some(role) =
                Role::ALL.into_iter().find(|&role| (recapturers & board.role(role)).any())
            else {
                break;
            };
            occupied ^= (recapturers & board.role(role)).first().bit();
            attackers = (attackers | board.sliders_attacking(to, occupied)) & occupied;
            if role == Role::King && (attackers & board.side(ahead)).any() {
                break;
            }
            (surplus, at_stake, ahead) = (at_stake - surplus - 1, role.worth(), !ahead);
        }
        ahead == self.mover()
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::{Game, Notation};

    use crate::Chess;

    #[test]
    fn exchanges_come_to_their_known_values() {
        let cases = [
            ("1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w - -", "Rxe5", 100),
            ("1k1r3q/1ppn3p/p4b2/4p3/8/P2N2P1/1PP1R1BP/2K1Q3 w - -", "Nxe5", -200),
            ("4k3/8/2p5/3p4/4P3/8/8/3RK3 w - -", "exd5", 100),
            ("4k3/3p4/8/8/8/8/3R4/3RK3 w - -", "Rxd7", 100),
            ("4k3/3p4/8/8/8/8/3R4/4K3 w - -", "Rxd7", -400),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q", -100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "Nd5", -300),
        ];
        for (fen, text, value) in cases {
            let position = Chess::default().read_position(fen, &mut Vec::new()).unwrap();
            let mv = position.read_move(text).unwrap();
            assert!(
                position.exchange_reaches(mv, value) && !position.exchange_reaches(mv, value + 1),
                "{text} in {fen}"
            );
        }
    }
}
