//! The `.mat` record of Jellyfish, which all backgammon programs import.
//!
//! It has a column for each player, and no colours: the left one is read as White. A start other
//! than the usual one goes into a comment, which only Plywood reads.

mod reader;
mod writer;

use plywood_core::InputError;
use plywood_core::record::{Record, RecordFormat, RecordWriter};
use plywood_core::text::Lines;

use crate::Backgammon;
use writer::Session;

const START_TAG: &str = "Start";

impl RecordFormat for Backgammon {
    fn extension(&self) -> &'static str {
        "mat"
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(reader::games(self, lines))
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        Session::new(self).write(record)
    }

    fn session(&self) -> Option<RecordWriter<'_>> {
        let mut session = Session::new(self);
        Some(Box::new(move |record| session.write(record)))
    }
}
