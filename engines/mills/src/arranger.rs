//! Setting men up by hand.

use plywood_core::arranger::{Arrangement, Arranger, Setting};
use plywood_core::{InputError, grid};

pub struct MenAndHands {
    /// The men that a side has in all.
    pub most: u8,
}

fn fields(position: &str) -> Result<[&str; 4], InputError> {
    grid::read_fields(position, ["the board", "the side to move", "White's hand", "Black's hand"])
}

impl Arranger for MenAndHands {
    fn settings(&self, position: &str) -> Result<Vec<Setting>, InputError> {
        let [_, _, white, black] = fields(position)?;
        let hands = [("White's men in hand", white), ("Black's men in hand", black)];
        Ok(hands.map(|(name, count)| Setting::new(name, count, 0..=self.most)).into())
    }

    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        let hands = arrangement.settings.join(" ");
        Ok(format!("{} {} {hands}", arrangement.ranks(), arrangement.side("wb")))
    }

    /// While men are placed in turn, a pass costs the one that was not placed.
    fn after_pass(&self, position: &str) -> Option<String> {
        let [ranks, side, white, black] = fields(position).ok()?;
        let less_one = |count: &str| count.parse::<u8>().ok().map(|count| count.saturating_sub(1));
        Some(match side {
            "w" => format!("{ranks} b {} {black}", less_one(white)?),
            _ => format!("{ranks} w {white} {}", less_one(black)?),
        })
    }
}
