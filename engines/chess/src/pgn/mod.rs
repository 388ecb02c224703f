//! PGN, the usual record of a game.

mod reader;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

use plywood_core::InputError;
use plywood_core::record::{Record, RecordFormat};
use plywood_core::text::Lines;

use crate::Chess;

/// A pass, as UCI writes it. Annotators use one to show a threat.
const NULL_MOVE: &str = "0000";

impl RecordFormat for Chess {
    fn extension(&self) -> &'static str {
        "pgn"
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(reader::Reader::new(*self, lines))
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        writer::write(*self, record)
    }
}
