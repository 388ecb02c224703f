//! Exact values of positions.

/// What perfect play gives the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    /// It wins in so many plies.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// It loses in so many plies.
    Loss(u16),
}

/// Looks values up in tables.
pub trait Solution<P>: Send + Sync {
    /// The value of a position, if its table is there.
    fn probe(&self, position: &P) -> Option<Exact>;
}
