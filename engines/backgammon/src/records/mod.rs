//! Records of games: `.mat`, which is read and written, and GNU Backgammon's SGF, which is read.
//!
//! Each game of a file is a record, whose start has the score. A record that holds a whole match is
//! written as all its games.

mod mat;
mod sgf;
mod sheet;

use plywood_core::record::{Likeness, Record, RecordFormat, RecordWriter};
use plywood_core::text::Lines;
use plywood_core::{InputError, Setup};

use crate::Backgammon;

const START_TAG: &str = "Start";
const JACOBY_TAG: &str = "Jacoby";
const BEAVER_TAG: &str = "Beaver";
/// A record's tags for what the file says outside its own: the length of the match, the score
/// before the game, and the win.
const LENGTH_TAG: &str = "point match";
const SCORE_TAG: &str = "score before";
const POINTS_TAG: &str = "points won";

/// What a file tells of its rules.
#[derive(Default)]
struct Stated {
    has_cube: bool,
    is_jacoby: bool,
    has_beavers: bool,
    is_match: bool,
}

impl RecordFormat for Backgammon {
    fn extension(&self) -> &'static str {
        "mat"
    }

    fn read(&self, mut lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        if sgf::begins(lines.peek()) {
            Box::new(sgf::read(self, lines))
        } else {
            Box::new(mat::Games::new(self, lines))
        }
    }

    fn stated_setup(&self, mut lines: Lines) -> Setup {
        let Stated { has_cube, is_jacoby, has_beavers, is_match } =
            if sgf::begins(lines.peek()) { sgf::stated(lines) } else { mat::stated(lines) };
        let switches = [
            ("cube", has_cube),
            ("jacoby", is_jacoby && !is_match),
            ("beavers", has_beavers && !is_match),
        ];
        let rules = switches.into_iter().filter(|&(_, is_on)| is_on);
        Setup {
            variant: None,
            rules: rules.map(|(name, _)| (name.into(), "true".into())).collect(),
        }
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        mat::Session::new(self).write(record)
    }

    fn likeness(&self, text: &str) -> Likeness {
        let is_sgf = sgf::begins(text.as_bytes()) && text.contains("GM[6]");
        if is_sgf || mat::is_like(text) { Likeness::Sure } else { Likeness::None }
    }

    fn session(&self) -> Option<RecordWriter<'_>> {
        let mut session = mat::Session::new(self);
        Some(Box::new(move |record| session.write(record)))
    }
}
