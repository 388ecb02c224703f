//! Every dialect is a format of records.

use super::{Dialect, reader, writer};
use crate::record::{Likeness, Record, RecordFormat};
use crate::text::Lines;
use crate::{InputError, Setup};

impl<D: Dialect> RecordFormat for D {
    fn extension(&self) -> &'static str {
        D::EXTENSION
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(reader::read(self, lines))
    }

    fn stated_setup(&self, lines: Lines) -> Setup {
        self.setup_of_file(lines)
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        writer::write(self, record)
    }

    fn likeness(&self, text: &str) -> Likeness {
        let (tags, first_move) = reader::first_game(self, Lines::of_text(text));
        match reader::begins_like_a_game(self, text) {
            true if self.is_own(&tags, first_move.as_deref()) => Likeness::Sure,
            true => Likeness::Possible,
            false => Likeness::None,
        }
    }

    fn has_variations(&self) -> bool {
        true
    }

    fn read_variation(&self, position: &str, text: &str) -> Result<Record, InputError> {
        reader::read_variation(self, position, text)
    }

    fn write_variation(
        &self,
        line: &Record,
        start: &str,
        plies: usize,
    ) -> Result<String, InputError> {
        writer::write_variation(self, line, start, plies)
    }
}
