//! From a record to a document.

use std::collections::{HashMap, VecDeque};

use plywood_core::record::{Note, Record, RecordFormat, RecordedMove};
use plywood_core::{Error, InputError};
use plywood_view::review::read_accuracy;
use plywood_view::{AnyGame, AnyState};

use super::export::{self, APPENDIX, Appendix, MOST_NESTED, outline};
use super::notes::Notes;
use super::{Document, Node, ROOT, Unread, heading};
use crate::page::ply::Ply;

/// The document of a record that `game` has read, and what was assumed.
pub fn import(game: &AnyGame, mut record: Record) -> Result<(Document, Vec<String>), InputError> {
    let appendix = record.tags.extract_if(.., |(name, _)| name == APPENDIX).last();
    let mut warnings = record.warnings.clone();
    let plain = without_appendix(game, record)?;
    let Some((_, text)) = appendix else { return Ok((plain, warnings)) };
    let whole = serde_json::from_str(&text).map(|appendix: Appendix| appendix.added_to(&plain));
    let whole = whole.ok().filter(|whole| fits(whole, &plain).unwrap_or(false));
    if whole.is_none() {
        warnings.push(format!(
            "the notes in the tag {APPENDIX} no longer fit the game, and are left out"
        ));
    }
    Ok((whole.unwrap_or(plain), warnings))
}

/// Whether a record without its appendix is still what the whole document gives. Another program
/// may have changed the game, and left the appendix as it was.
fn fits(whole: &Document, plain: &Document) -> Result<bool, Error> {
    let (game, record) = export::read_back(&whole.game, &export::write(whole)?.text)?;
    let again = without_appendix(&game, record)?;
    Ok(again.start == plain.start && outline(&again)? == outline(plain)?)
}

fn without_appendix(game: &AnyGame, mut record: Record) -> Result<Document, InputError> {
    let start = game.replay(&record, 0)?;
    let mut document = Document { start: Some(record.start.clone()), ..Document::under(game) };
    let own = record.own_rules.clone();
    let is_offered = |name: &String| game.about().variants.contains(&name.as_str());
    document.variant = own.variant.filter(is_offered).or(document.variant);
    document.rules.extend(own.rules);
    heading::read(game, &mut record, &mut document);

    let mut grower = Grower {
        game,
        notes: Notes::of(game, start.picture().rows.len()),
        nodes: vec![Node::default()],
        known: HashMap::new(),
        waiting: VecDeque::new(),
    };
    let start = Place { id: ROOT, state: start };
    grower.annotate(&record.preface, &start, &start, 0);
    document.end = grower.add_line(start, &record.moves, 0)?.last().copied().unwrap_or(ROOT);
    while let Some(variation) = grower.waiting.pop_front() {
        grower.add_variation(variation);
    }
    document.nodes = grower.nodes;
    take_accuracy(game, &mut document);
    Ok(document)
}

/// The line stays a comment, unless the rest of the review is there too.
fn take_accuracy(game: &AnyGame, document: &mut Document) {
    let comment = &document.nodes[0].comment;
    let (before, last) = comment.rsplit_once('\n').unwrap_or(("", comment));
    let is_reviewed = document.nodes.iter().any(|node| node.judged.is_some());
    if let Some(accuracy) = read_accuracy(last, game.seats()).filter(|_| is_reviewed) {
        (document.nodes[0].comment, document.accuracy) = (before.to_owned(), accuracy);
    }
}

#[derive(Clone)]
struct Place {
    id: u32,
    state: AnyState,
}

/// A variation that has not been read yet.
struct Waiting {
    from: Place,
    unread: Unread,
    /// The node that keeps it, if it cannot be read.
    keeper: u32,
    depth: usize,
}

/// Grows the tree. A node's id is its place among the nodes.
struct Grower<'a> {
    game: &'a AnyGame,
    notes: Notes,
    nodes: Vec<Node>,
    /// A variation that repeats a move joins it.
    known: HashMap<(u32, String, Option<String>), u32>,
    waiting: VecDeque<Waiting>,
}

impl Grower<'_> {
    /// Returns the node of each move.
    fn add_line(
        &mut self,
        mut at: Place,
        moves: &[RecordedMove],
        depth: usize,
    ) -> Result<Vec<u32>, InputError> {
        let mut ids = Vec::new();
        for recorded in moves {
            let (before, next) = (at.clone(), self.nodes.len() as u32);
            self.game.play_recorded(&mut at.state, recorded)?;
            let (ply, leads_to) =
                (Ply::recorded(&before.state, &recorded.text), recorded.leads_to.clone());
            at.id =
                *self.known.entry((before.id, ply.mv.clone(), leads_to.clone())).or_insert(next);
            if at.id == next {
                self.nodes.push(Node {
                    id: next,
                    parent: Some(before.id),
                    ply,
                    leads_to,
                    ..Node::default()
                });
            }
            self.annotate(&recorded.notes, &before, &at, depth);
            ids.push(at.id);
        }
        Ok(ids)
    }

    fn annotate(&mut self, notes: &[Note], before: &Place, after: &Place, depth: usize) {
        self.notes.read(notes, &mut self.nodes[after.id as usize]);
        for note in notes {
            let (from, unread) = match note {
                Note::Aside(text) => (before, Unread::Aside(text.clone())),
                Note::Sequel(text) => (after, Unread::Sequel(text.clone())),
                _ => continue,
            };
            self.waiting.push_back(Waiting {
                from: from.clone(),
                unread,
                keeper: after.id,
                depth: depth + 1,
            });
        }
    }

    fn add_variation(&mut self, Waiting { from, unread, keeper, depth }: Waiting) {
        let line = self.read_variation(&from.state, &unread).filter(|_| depth < MOST_NESTED);
        let added =
            line.and_then(|line| Some((self.add_line(from, &line.moves, depth).ok()?, line)));
        let Some((ids, line)) = added else {
            return self.nodes[keeper as usize].unread.push(unread);
        };
        let words = line.preface.iter().filter_map(|note| match note {
            Note::Comment(words) => Some(words.as_str()),
            _ => None,
        });
        self.nodes[ids[0] as usize].lead_in += &Vec::from_iter(words).join("\n");
    }

    /// None, unless all of it has a place in the tree.
    fn read_variation(&self, state: &AnyState, unread: &Unread) -> Option<Record> {
        let (Unread::Aside(text) | Unread::Sequel(text)) = unread else { return None };
        let format: &dyn RecordFormat = self.game.record_format()?;
        let (line, mut end) = (format.read_variation(&state.position(), text).ok()?, state.clone());
        line.moves.iter().try_for_each(|mv| self.game.play_recorded(&mut end, mv)).ok()?;
        let has_only_words = line.preface.iter().all(|note| matches!(note, Note::Comment(_)));
        (has_only_words && !line.moves.is_empty() && line.start == state.position()).then_some(line)
    }
}
