//! How likely each result is.

/// The chances of the side to move. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Chances {
    /// That it wins.
    pub win: f64,
    /// That the game is drawn.
    pub draw: f64,
    /// That it loses.
    pub loss: f64,
}

impl Chances {
    /// The share of the win that it can expect.
    pub fn expectation(self) -> f64 {
        self.win + self.draw / 2.0
    }
}
