//! The tables as a referee asks them.

use plywood_core::cache::Cache;
use plywood_core::{Endgames, Error};

use super::{Miss, Probe, Tablebases, Wdl};
use crate::Position;

/// Results hold right after a capture or a pawn's move, so those are the positions that get one.
pub fn open(path: &str, most_pieces: u32) -> Result<Endgames<Position>, Error> {
    let tables = Tablebases::open(path, &Cache::default())?.up_to(most_pieces);
    let unusable = tables.skipped.iter().map(plywood_core::InputError::new);
    if let Some(fault) = tables.damaged.iter().cloned().chain(unusable).next() {
        return Err(fault.into());
    }
    Ok(Box::new(move |position| {
        if position.quiet_plies() > 0 || !tables.may_cover(position) {
            return Ok(None);
        }
        let share = match (Probe { tables: &tables, waits: &|| true }).result(position) {
            Ok(Wdl::Win) => 1.0,
            Ok(Wdl::Draw) => 0.5,
            Ok(Wdl::Loss) => 0.0,
            Err(Miss::Damaged) => return tables.troubles().1.map_or(Ok(None), Err),
            Err(Miss::Absent | Miss::Unchecked) => return Ok(None),
        };
        let mut shares = [1.0 - share; 2];
        shares[position.mover().index()] = share;
        Ok(Some(shares))
    }))
}
