//! `report.html`: one file that needs nothing else.
//!
//! The figures and charts are plain HTML and SVG. The games follow in compressed batches, of which
//! the page unpacks only the one that is being replayed.

mod charts;
mod replay;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plywood_core::Error;
use plywood_core::files::write_atomically;
use plywood_view::AnyGame;

use crate::folder::Journal;
use crate::plan::Plan;
use crate::played::FORMAT_VERSION;
use crate::summary::{Summary, Table};

const STYLE: &str = include_str!("page/style.css");
const SCRIPT: &str = include_str!("page/replay.js");

pub struct Report<'a> {
    pub game: &'a AnyGame,
    pub plan: &'a Plan,
    pub summary: &'a Summary,
    pub llr_curve: &'a [f64],
    pub date: &'a str,
}

impl Report<'_> {
    pub fn write(&self, path: &Path, journal: &Journal) -> Result<(), Error> {
        // The games are too many to hold at once, so the page is written around them.
        write_atomically(path, |out| {
            write!(out, "{}<html lang=\"en\">{}<body>", DOCTYPE.0, self.head().0)?;
            writeln!(out, "{}{}", self.content().0, replay::setting(self.game, self.plan))?;
            journal.convert(out, |batch| replay::pack(self.game, self.plan, batch))?;
            writeln!(out, "<script type=\"module\">{SCRIPT}</script></body></html>")
        })
    }

    fn title(&self) -> String {
        format!("{} tournament", self.game.about().title)
    }

    fn head(&self) -> Markup {
        html! {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="plywood-format-version" content=(FORMAT_VERSION);
                title { (self.title()) }
                style { (PreEscaped(STYLE)) }
            }
        }
    }

    fn content(&self) -> Markup {
        let summary = self.summary;
        html! {
            header {
                h1 { (self.title()) }
                p.faint {
                    (summary.games) " games" @if !summary.finished { " so far" }
                    ", begun on " (self.date) ", seed " (self.plan.seed)
                }
            }
            main {
                (section("Standings", html! {
                    (table(&summary.standings()))
                    @for line in summary.findings() { p.finding { (line) } }
                }))
                @if let Some(cross) = summary.cross_table() { (section("Cross table", table(&cross))) }
                div.charts {
                    @if let Some(chart) = charts::elo(summary) {
                        (section("Elo, with 95% intervals", chart))
                    }
                    @if let Some(test) = &summary.sprt {
                        (section("SPRT: the log-likelihood ratio", charts::llr(test, self.llr_curve)))
                    }
                    (section("How the games ended", charts::endings(summary)))
                    }
                (section("Games", self.games()))
                (section("Bots", self.bots()))
            }
        }
    }

    fn bots(&self) -> Markup {
        html! {
            table {
                tr { th { "Name" } th { "Given as" } th { "Limits" } }
                @for bot in &self.plan.bots {
                    tr { td { (bot.name) } td { code { (bot.typed) } } td { (bot.allowance) } }
                }
            }
        }
    }

    /// The frame that the script fills.
    fn games(&self) -> Markup {
        html! {
            noscript { "Replays need JavaScript." }
            div.games {
                div {
                    div.controls {
                        select #bot aria-label="Bot" {
                            option value="" { "All bots" }
                            @for (at, bot) in self.plan.bots.iter().enumerate() {
                                option value=(at) { (bot.name) }
                            }
                        }
                        select #ending aria-label="Ending" {
                            option value="" { "All endings" }
                            @for ending in &self.summary.endings { option { (ending.reason) } }
                        }
                        input #wanted type="number" min="0" placeholder="Game" aria-label="Game";
                    }
                    table #list {
                        thead { tr { th { "#" } th { "Players" } th { "Result" } th { "Ending" } } }
                        tbody #rows {}
                    }
                    div.controls {
                        button #earlier { "Earlier" } button #later { "Later" } span #shown .faint {}
                    }
                }
                div #replay hidden {
                    h3 #players {}
                    div #board role="img" aria-label="The board" {}
                    div.controls {
                        button #first title="Home" { "Start" }
                        button #back title="Left arrow" { "Back" }
                        button #forward title="Right arrow" { "Next" }
                        button #last title="End" { "End" }
                        span #note .faint {}
                    }
                    p #moves {}
                    p #remark {}
                    p.faint { "From " code #start {} }
                }
            }
        }
    }
}

fn section(heading: &str, content: Markup) -> Markup {
    html! { section { h2 { (heading) } (content) } }
}

fn table(table: &Table) -> Markup {
    html! {
        div.scroll {
            table.figures {
                thead { tr { @for heading in &table.header { th { (heading) } } } }
                tbody { @for row in &table.rows { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}
