//! The `.mat` record of Jellyfish, which all backgammon programs import.
//!
//! It has a column for each player, and no colours: the left one is read as White. A start other
//! than the usual one goes into a comment, which only Plywood reads.

mod lines;
mod reader;
mod sheet;
mod writer;

use plywood_core::record::{Likeness, Record, RecordFormat, RecordWriter};
use plywood_core::text::Lines;
use plywood_core::{InputError, Setup};

use crate::Backgammon;
use lines::{Kind, kind};
use writer::Session;

const START_TAG: &str = "Start";
const JACOBY_TAG: &str = "Jacoby";
/// A record's tags for what the file says outside its own: the length of the match, the score
/// before the game, and the win.
const LENGTH_TAG: &str = "point match";
const SCORE_TAG: &str = "score before";
const POINTS_TAG: &str = "points won";

impl RecordFormat for Backgammon {
    fn extension(&self) -> &'static str {
        "mat"
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(reader::Games::new(self, lines))
    }

    fn stated_setup(&self, lines: Lines) -> Setup {
        let (mut has_cube, mut is_jacoby, mut is_match) = (false, false, false);
        for text in lines.filter_map(|line| line.text.ok()) {
            match kind(&text) {
                Kind::Tag(JACOBY_TAG, value) => is_jacoby = value.eq_ignore_ascii_case("on"),
                Kind::Length(points) => is_match = points != "0",
                Kind::Board(_, doublings) => has_cube |= doublings != "0",
                Kind::Other => has_cube |= text.contains("Doubles"),
                _ => {}
            }
        }
        let switches = [("cube", has_cube), ("jacoby", is_jacoby && !is_match)];
        let rules = switches.into_iter().filter(|&(_, is_on)| is_on);
        Setup {
            variant: None,
            rules: rules.map(|(name, _)| (name.into(), "true".into())).collect(),
        }
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        Session::new(self).write(record)
    }

    fn likeness(&self, text: &str) -> Likeness {
        let kinds = || text.lines().map(lines::kind);
        let has_game = kinds().any(|kind| matches!(kind, lines::Kind::Game(_)));
        let has_players = text.lines().any(|line| lines::players(line).is_ok());
        if has_game && has_players { Likeness::Sure } else { Likeness::None }
    }

    fn session(&self) -> Option<RecordWriter<'_>> {
        let mut session = Session::new(self);
        Some(Box::new(move |record| session.write(record)))
    }
}
