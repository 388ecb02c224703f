//! Who takes part in a game, and whose turn it is.

/// The most seats that any game has.
pub const MAX_SEATS: usize = 4;

/// A place at the table, counted from 0 in the game's own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat as an index into a list of seats.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Who decides the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A player chooses it.
    Player(Seat),
    /// It is drawn by [`Position::chance_weight`](crate::Position::chance_weight).
    Chance,
}
