//! From a document to the text of a record.
//!
//! What the format cannot hold, such as a variation in `.mat`, goes into one tag: the appendix.

use std::collections::BTreeMap;

use plywood_core::record::{Note, Record, RecordFormat, RecordedMove};
use plywood_core::text::Lines;
use plywood_core::{Error, ErrorKind, InputError};
use plywood_view::review::write_accuracy;
use plywood_view::{AnyGame, AnyState};
use serde::{Deserialize, Serialize};

use super::import::import;
use super::notes::Notes;
use super::tree::Tree;
use super::{Document, Ending, Node, ROOT, heading};
use crate::by_name::to_json;
use crate::games::find_game;
use crate::page::ply::Ply;
use crate::questions::{WriteRecord, WrittenRecord};
use crate::records;
use crate::warned::Warned;

pub const APPENDIX: &str = "PLYWOOD";
/// Each variation within another is a call deeper.
pub const MOST_NESTED: usize = 64;

/// A document without its heading.
#[derive(Serialize, Deserialize)]
pub struct Appendix {
    version: u32,
    variant: Option<String>,
    rules: BTreeMap<String, String>,
    start: Option<String>,
    nodes: Vec<Node>,
    end: u32,
    accuracy: Vec<Option<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
}

impl Appendix {
    fn of(document: &Document) -> Self {
        let Document { variant, rules, start, mut nodes, end, accuracy, ending, .. } =
            document.clone();
        nodes.iter_mut().for_each(|node| node.ply = Ply::bare(&node.ply.mv));
        Self { version: 1, variant, rules, start, nodes, end, accuracy, ending }
    }

    pub fn added_to(self, plain: &Document) -> Document {
        let Self { variant, rules, start, nodes, end, accuracy, ending, .. } = self;
        let whole = Document { variant, rules, start, nodes, end, accuracy, ..plain.clone() };
        // Of a match, the plain record is only the first game, whose result is not that of the whole.
        let length = |document| Tree::of(document).map_or(0, |tree| tree.main_line().len());
        if length(&whole) > length(plain) { Document { ending, ..whole } } else { whole }
    }
}

/// The game's usual record, or else a line as in `games.jsonl`. It has been read back, and holds
/// the whole document.
pub fn save(document: &Document) -> Result<Warned<WrittenRecord>, Error> {
    let (mut document, warnings) = document.clone().checked()?;
    for needs_appendix in [false, true] {
        if needs_appendix {
            document.tags.push((APPENDIX.to_owned(), to_json(&Appendix::of(&document))?));
        }
        let written = write(&document)?;
        let again = read_back(&document.game, &written.text)
            .and_then(|(game, record)| import(&game, record));
        if again.is_ok_and(|(again, _)| outline(&again) == outline(&document)) {
            return Ok(Warned { value: written, warnings });
        }
    }
    let cause = "a tag or an unread note is of a kind that would damage the record";
    Err(InputError::of(ErrorKind::BadRecord, cause).into())
}

/// The first game of a text, under the rules that the text states.
pub fn read_back(game: &str, text: &str) -> Result<(AnyGame, Record), InputError> {
    let entry = find_game(game)?;
    let game = entry.open(&records::stated_setup(entry, Lines::of_text(text))?)?;
    let first = records::read(&game, Lines::of_text(text)).next();
    Ok((game, first.ok_or_else(|| InputError::new("the record is empty"))?.1?))
}

/// All moves and notes, in a form that ids and the wrapping of lines do not change.
pub(super) fn outline(document: &Document) -> Result<Vec<(usize, bool, Node)>, InputError> {
    let plain = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let entry = |(depth, original): (usize, &Node)| {
        let mut node =
            Node { id: ROOT, parent: None, ply: Ply::bare(&original.ply.mv), ..original.clone() };
        (node.comment, node.lead_in) = (plain(&node.comment), plain(&node.lead_in));
        node.marks.sort();
        if let Some(judged) = &mut node.judged {
            judged.expectation = (judged.expectation * 1e3).round();
        }
        (depth, original.id == document.end, node)
    };
    Ok(Tree::of(document)?.in_order().into_iter().map(entry).collect())
}

/// As much of a document as the format can hold.
pub fn write(document: &Document) -> Result<WrittenRecord, Error> {
    let first = document.first_board()?;
    let (game, start, tree) = (first.game(), first.state(), Tree::of(document)?);
    let writer = Writer {
        game,
        format: game.record_format().filter(|format| format.has_variations()),
        notes: Notes::of(game, start.picture().rows.len()),
        tree: &tree,
        start: start.position(),
    };
    let mut record = writer.game(start)?;
    let accuracy = game.seats().iter().copied().zip(document.accuracy.iter().copied());
    let words_end = record.preface.iter().rposition(|note| matches!(note, Note::Comment(_)));
    let place = words_end.map_or(0, |last| last + 1);
    record.preface.splice(place..place, write_accuracy(accuracy).map(Note::Comment));
    heading::write(game, document, &mut record);

    let dead = tree.main_line().last().and_then(|last| last.dead.clone());
    if let (None, Some(dead)) = (&record.scores, dead) {
        let agreed = game.settle(&game.replay(&record, usize::MAX)?, &dead);
        (record.scores, record.dead) = (agreed.map(|outcome| outcome.scores().to_vec()), dead);
    }
    Ok(first.replaying(record, usize::MAX)?.ask(&WriteRecord)?.value)
}

struct Writer<'a> {
    game: &'a AnyGame,
    /// None, if the game's record has no variations.
    format: Option<&'a dyn RecordFormat>,
    notes: Notes,
    tree: &'a Tree<'a>,
    start: String,
}

/// Where a line begins.
#[derive(Clone)]
struct Fork {
    state: AnyState,
    plies: usize,
    depth: usize,
}

impl Writer<'_> {
    fn game(&self, start: &AnyState) -> Result<Record, InputError> {
        let (mut record, main_line) = (Record::new(self.start.clone()), self.tree.main_line());
        let fork = Fork { state: start.clone(), plies: 0, depth: 0 };
        record.preface = self.notes.write(self.tree.root);
        record.moves = self.moves(main_line, &fork)?;

        // What was tried after the game's end is a variation that repeats its last move.
        let Some(&last) = main_line.last() else {
            for &first in self.tree.children(ROOT) {
                record
                    .preface
                    .extend(self.variation(&self.tree.line_from(first), &fork)?.map(Note::Sequel));
            }
            return Ok(record);
        };
        if let Some(&next) = self.tree.children(last.id).first() {
            let plies = main_line.len() - 1;
            let fork = Fork { state: self.game.replay(&record, plies)?, plies, depth: 0 };
            let again =
                Node { ply: last.ply.clone(), leads_to: last.leads_to.clone(), ..Node::default() };
            let line = [vec![&again], self.tree.line_from(next)].concat();
            record.moves[plies].notes.extend(self.variation(&line, &fork)?.map(Note::Aside));
        }
        Ok(record)
    }

    /// A move that is the first of its siblings has the others as its variations.
    fn moves(&self, line: &[&Node], from: &Fork) -> Result<Vec<RecordedMove>, InputError> {
        let (mut fork, mut moves) = (from.clone(), Vec::new());
        for node in line {
            let mut recorded = node.bare_move();
            recorded.notes = self.notes.write(node);
            let siblings = node.parent.map_or(&[][..], |parent| self.tree.children(parent));
            let is_sequel = fork.depth > 0 && fork.plies == 0;
            if let Some((_, others)) =
                siblings.split_first().filter(|(first, _)| first.id == node.id && !is_sequel)
            {
                for &other in others {
                    recorded.notes.extend(
                        self.variation(&self.tree.line_from(other), &fork)?.map(Note::Aside),
                    );
                }
            }
            self.game.play_recorded(&mut fork.state, &recorded)?;
            fork.plies += 1;
            moves.push(recorded);
        }
        Ok(moves)
    }

    fn variation(&self, line: &[&Node], from: &Fork) -> Result<Option<String>, InputError> {
        let Some(format) = self.format else { return Ok(None) };
        if from.depth >= MOST_NESTED {
            let cause = format!("at most {MOST_NESTED} variations may lie within one another");
            return Err(InputError::of(ErrorKind::Limit, cause));
        }
        let mut record = Record::new(from.state.position());
        record.preface =
            line[0].lead_in.lines().map(|words| Note::Comment(words.to_owned())).collect();
        record.moves = self.moves(line, &Fork { depth: from.depth + 1, ..from.clone() })?;
        format.write_variation(&record, &self.start, from.plies).map(Some)
    }
}
