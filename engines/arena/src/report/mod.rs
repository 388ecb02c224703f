//! `report.html`: one file that needs nothing else, and tells nothing of the machine that made it.
//!
//! The figures and charts are plain HTML and SVG. The games follow in compressed batches, of which
//! the page unpacks only the one that is being replayed.

pub mod charts;
mod public;
pub mod replay;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plywood_core::Error;
use plywood_core::files::write_atomically;

use crate::event::Event;
use crate::folder::{Folder, Journal, set_aside};
use crate::plan::{Bot, Plan, Replays};
use crate::played::{FORMAT_VERSION, PlayedGame};
use crate::summary::{Rows, Summary};
use crate::tally::Tally;
use replay::Listed;

const STYLE: &str = include_str!("page/style.css");
const SCRIPT: &str = include_str!("page/replay.js");

/// The name of an element near the top of every report.
const MARK: &str = "plywood-format-version";

/// A report with more games than this would be slow to write and to open.
const MOST_REPLAYS: usize = 5000;
/// So it replays games of about so many plies, up to half of them forfeits.
const SAMPLE_PLIES: u64 = 40_000;
const SAMPLE_GAMES: RangeInclusive<u64> = 20..=500;

/// Leaves in view only the games that the report replays.
pub fn choose_replays(journal: &mut Journal, plan: &Plan, tally: &Tally) {
    if let Some(Replays(numbers)) = &plan.replays {
        journal.keep_in_view(|index| numbers.contains(&(index + 1)));
    } else if journal.indexes().count() > MOST_REPLAYS {
        let games = SAMPLE_PLIES * tally.games / tally.plies.max(1);
        let games = games.clamp(*SAMPLE_GAMES.start(), *SAMPLE_GAMES.end()) as usize;
        let mut chosen: HashSet<_> = tally.forfeited.iter().copied().take(games / 2).collect();
        let others = journal.indexes().filter(|index| !chosen.contains(index));
        chosen.extend(others.take(games - chosen.len()).collect::<Vec<_>>());
        journal.keep_in_view(|index| chosen.contains(&index));
    }
}

pub struct Report<'a> {
    pub event: &'a Event,
    /// Under their public names, which the summary has too.
    pub bots: &'a [Bot],
    pub summary: &'a Summary,
    pub llr_curve: &'a [f64],
}

impl Report<'_> {
    pub fn write(
        &self,
        folder: &Folder,
        journal: &Journal,
        warn: &dyn Fn(&str),
    ) -> Result<(), Error> {
        let (replays, names) = (journal.indexes().count() as u64, self.names());
        // The games are too many to hold at once, so the page is written around them.
        write_page(&folder.report_path(), &self.title(), warn, |out| {
            writeln!(out, "{}{}", self.content(&folder.date, replays).0, replay::names(&names))?;
            journal.convert(out, |batch| {
                replay::pack(&self.event.game, batch.games().map(|played| Ok(self.listed(played?))))
            })
        })
    }

    fn title(&self) -> String {
        format!("{} tournament", self.event.game.about().title)
    }

    fn names(&self) -> Vec<&str> {
        self.bots.iter().map(|bot| bot.name.as_str()).collect()
    }

    fn listed(&self, played: PlayedGame) -> Listed {
        let names = self.event.schedule.fixture(played.index).bots;
        // What a failing program has said may hold its paths.
        let culprit = played.forfeit.as_ref().map(|forfeit| &self.bots[names[forfeit.seat]].name);
        let by = culprit.map(|name| format!(" by {name}")).unwrap_or_default();
        Listed {
            number: played.number(),
            names,
            remark: format!("{}{by}", played.result.reason),
            played,
        }
    }

    fn content(&self, date: &str, replays: u64) -> Markup {
        let summary = self.summary;
        html! {
            header {
                h1 { (self.title()) }
                p { (summary.setting) }
                p.faint {
                    (summary.games) " games" @if !summary.finished { " so far" }
                    ", begun on " (date) ", seed " (self.event.plan.seed)
                }
            }
            main {
                (section("Standings", html! {
                    (table(&summary.standings()))
                    @for line in summary.findings() { p.finding { (line) } }
                    @for line in &summary.warnings { p.finding { "Warning: " (line) } }
                }))
                @if let Some(cross) = summary.cross_table() { (section("Cross table", table(&cross))) }
                (section("Bots by seats", table(&summary.seat_table())))
                div.charts {
                    @if let Some(chart) = charts::elo(summary) {
                        (section("Elo, with 95% intervals", chart))
                    }
                    @if let Some(test) = &summary.sprt {
                        (section("SPRT: the log-likelihood ratio", charts::llr(test, self.llr_curve)))
                    }
                    (section("How the games ended", charts::endings(&summary.endings)))
                }
                (section("Games", self.games(replays)))
                (section("Bots", self.bots()))
            }
        }
    }

    fn bots(&self) -> Markup {
        html! {
            table {
                tr { th { "Name" } th { "Kind" } th { "Limits" } th { "Threads" } th { "Options" } }
                @for bot in self.bots {
                    tr {
                        td { (bot.name) } td { (bot.kind.name()) } td { (bot.told()) }
                        td { (bot.threads()) } td { (bot.public_options().join(", ")) }
                    }
                }
            }
        }
    }

    fn games(&self, replays: u64) -> Markup {
        html! {
            @if replays < self.summary.games {
                p.faint {
                    "This page replays " (replays) " of the " (self.summary.games) " games. For others, \
                     run the tournament's command again with " code { "--replays FIRST-LAST" } "."
                }
            }
            (replay::frame(["Players", "bots"], &self.names(), self.summary.endings.iter().map(|it| it.reason.as_str())))
        }
    }
}

/// Writes a page around what `body` writes. Someone's own file in its place is set aside.
pub fn write_page(
    path: &Path,
    title: &str,
    warn: &dyn Fn(&str),
    body: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<(), Error> {
    if !is_report(path) {
        set_aside(path, warn)?;
    }
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name=(MARK) content=(FORMAT_VERSION);
            title { (title) }
            style { (PreEscaped(STYLE)) }
        }
    };
    write_atomically(path, |out| {
        write!(out, "{}<html lang=\"en\">{}<body>", DOCTYPE.0, head.0)?;
        body(out)?;
        writeln!(out, "<script type=\"module\">{SCRIPT}</script></body></html>")
    })
}

fn is_report(path: &Path) -> bool {
    let mut top = Vec::new();
    File::open(path).and_then(|file| file.take(512).read_to_end(&mut top)).is_ok()
        && String::from_utf8_lossy(&top).contains(MARK)
}

pub fn section(heading: &str, content: Markup) -> Markup {
    html! { section { h2 { (heading) } (content) } }
}

pub fn table(table: &Rows) -> Markup {
    html! {
        div.scroll {
            table.figures {
                thead { tr { @for heading in &table.header { th { (heading) } } } }
                tbody { @for row in &table.rows { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}
