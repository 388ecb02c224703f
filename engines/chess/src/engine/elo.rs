//! The level at which the engine plays like a given rating.

use std::ops::RangeInclusive;

use plywood_core::InputError;

/// The ratings that `UCI_Elo` takes.
pub const ELO_RANGE: RangeInclusive<u32> = RATINGS[0]..=RATINGS[RATINGS.len() - 1];

/// The rating of each level from 1, on the scale of Stockfish's own `UCI_Elo`: the setting
/// of Stockfish that it holds level. They move with the network and the search; `chess/elo` checks them.
const RATINGS: [u32; 8] = [800, 1080, 1560, 1880, 2360, 2550, 2680, 2900];

/// A level with its fraction.
pub fn level(elo: u32) -> Result<f64, InputError> {
    let (least, most) = ELO_RANGE.into_inner();
    let around = RATINGS.windows(2).zip(1..).find(|(pair, _)| (pair[0]..=pair[1]).contains(&elo));
    let (pair, lower) = around
        .ok_or_else(|| InputError::new(format!("UCI_Elo is from {least} to {most}, not {elo}")))?;
    Ok(f64::from(lower) + f64::from(elo - pair[0]) / f64::from(pair[1] - pair[0]))
}
