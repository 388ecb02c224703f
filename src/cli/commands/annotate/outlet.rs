//! Where reviews go, in the order of their games, and what they add up to.

use std::io::Write;
use std::path::Path;

use plywood::{Board, Warned};
use plywood_core::InputError;
use plywood_core::files::Draft;
use plywood_core::record::{Record, RecordWriter};
use plywood_view::review::{Habits, Review, Totals};
use serde::Serialize;

use super::{page, summary};
use crate::cli::output;

/// A reviewed game.
pub struct Written {
    review: Warned<Review>,
    document: Document,
    in_words: String,
}

enum Document {
    Text(String),
    Page(page::Game),
    /// For a format that keeps a running score, and so is written in turn.
    Record(Box<Record>),
}

impl Written {
    pub fn new(board: &Board, review: Warned<Review>, is_page: bool) -> Result<Self, InputError> {
        let (game, mut record) = (board.game(), board.record().clone());
        let in_words = summary::in_words(&record, &review);
        let document = match game.record_format() {
            _ if is_page => Document::Page(page::Game::new(game, &record, &review)?),
            Some(format) => {
                review.annotate(&mut record);
                match format.session() {
                    Some(_) => Document::Record(record.into()),
                    None => Document::Text(format.write(&record)?),
                }
            }
            None => Document::Text(in_words.clone()),
        };
        Ok(Self { review, document, in_words })
    }
}

/// The totals so far.
#[derive(Default, Serialize)]
struct Running {
    file: Totals,
    all: Totals,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    review: &'a Warned<Review>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<&'a Running>,
}

pub struct Outlet<'a> {
    draft: Option<Draft<'a>>,
    is_page: bool,
    is_json: bool,
    reviewed: usize,
    totals: Running,
    habits: Option<Habits>,
    broken: Vec<InputError>,
}

impl<'a> Outlet<'a> {
    pub fn new(
        draft: Option<Draft<'a>>,
        is_page: bool,
        is_json: bool,
        player: Option<&str>,
    ) -> Self {
        Self {
            draft,
            is_page,
            is_json,
            reviewed: 0,
            totals: Running::default(),
            habits: player.map(Habits::new),
            broken: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        Written { review, document, in_words }: Written,
        session: Option<&mut RecordWriter<'_>>,
    ) -> anyhow::Result<()> {
        let head = if self.is_page && self.reviewed == 0 { page::head() } else { String::new() };
        let document = match document {
            Document::Text(text) => text,
            Document::Page(game) => game.section(self.reviewed),
            Document::Record(record) => {
                session.map_or(Ok(String::new()), |write| write(&record))?
            }
        };
        self.reviewed += 1;
        self.totals.file.add(&review);
        self.totals.all.add(&review);
        self.habits.iter_mut().for_each(|habits| habits.add(&review));
        let summary = if self.is_json {
            let totals = Some(&self.totals).filter(|totals| totals.all.games > 0);
            serde_json::to_string(&JsonLine { review: &review, totals })? + "\n"
        } else {
            in_words
        };
        self.deliver(&(head + &document), &summary)
    }

    /// `path` is given if the file is one of several.
    pub fn end_file(&mut self, path: Option<&Path>, broken: Vec<InputError>) -> anyhow::Result<()> {
        let totals = std::mem::take(&mut self.totals.file);
        let Some(path) = path else {
            self.broken = broken;
            return Ok(());
        };
        // A page is made to be shared, so it gets no path.
        let name = path.file_name().unwrap_or_default().display().to_string();
        self.broken.extend(broken.into_iter().map(|fault| fault.at(&name)));
        self.sum_up(&name, &totals)
    }

    /// Gives the file back, and tells how many games were reviewed.
    pub fn finish(mut self) -> anyhow::Result<(Option<Draft<'a>>, usize)> {
        let all = std::mem::take(&mut self.totals.all);
        self.sum_up("In all", &all)?;
        if let Some(habits) = self.habits.take().filter(|_| self.reviewed > 0) {
            let in_words = if self.is_json {
                serde_json::to_string(&habits)? + "\n"
            } else {
                summary::habits(&habits)
            };
            self.close_with(&page::habits(&habits), &in_words)?;
        }
        if self.is_page && self.reviewed > 0 && !self.broken.is_empty() {
            self.deliver(&page::left_out(&self.broken), "")?;
        }
        Ok((self.draft, self.reviewed))
    }

    fn sum_up(&mut self, name: &str, totals: &Totals) -> anyhow::Result<()> {
        if totals.games < 2 {
            return Ok(());
        }
        let in_words = if self.is_json { String::new() } else { summary::totals(name, totals) };
        self.close_with(&page::totals(name, totals), &in_words)
    }

    /// Tells of several games together.
    fn close_with(&mut self, section: &str, in_words: &str) -> anyhow::Result<()> {
        if self.is_page {
            return self.deliver(section, in_words);
        }
        if self.draft.is_none() && !self.is_json {
            // Standard output holds the record.
            output::note(format_args!("{}", in_words.trim_end()));
        }
        self.deliver("", in_words)
    }

    fn deliver(&mut self, document: &str, summary: &str) -> anyhow::Result<()> {
        self.draft.as_mut().map(|draft| draft.append(document)).transpose()?;
        let text = if self.draft.is_some() || self.is_json { summary } else { document };
        Ok(output::Stdout.write_all(text.as_bytes())?)
    }
}
