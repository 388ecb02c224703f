//! Setting pieces up by hand.

use plywood_core::InputError;
use plywood_core::arranger::{Arrangement, Arranger};
use plywood_core::grid::Square;
use plywood_core::picture::Point;

use crate::Draughts;

impl Arranger for Draughts {
    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        let list = |man: char| {
            let entry = |point: &Point| {
                let letter = point.piece?.letter;
                let square = Square::new(point.column, self.variant.size() - 1 - point.row);
                let crown = if letter == man { "" } else { "K" };
                letter.eq_ignore_ascii_case(&man).then(|| format!("{crown}{square}"))
            };
            arrangement.picture.points.iter().filter_map(entry).collect::<Vec<_>>().join(",")
        };
        let side = arrangement.side(if self.variant.white_starts() { "WB" } else { "BW" });
        Ok(format!("{side}:W{}:B{}", list('w'), list('b')))
    }

    fn after_pass(&self, position: &str) -> Option<String> {
        let (side, pieces) = position.split_once(':')?;
        Some(format!("{}:{pieces}", if side == "W" { 'B' } else { 'W' }))
    }
}
