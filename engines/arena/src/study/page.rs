//! A study's `report.html`: a table, charts, and a typical game of each set of rules.

use std::collections::BTreeSet;
use std::path::Path;

use maud::{Markup, PreEscaped, html};
use plywood_core::{Error, InputError};
use plywood_view::drawing::Drawing;
use plywood_view::words::capitalised;

use super::{Finding, Findings, Study, comparison};
use crate::report::replay::{self, Listed};
use crate::report::{charts, section, table, write_page};
use crate::stats::Figure;

type Measure = fn(&Finding) -> Option<Figure>;

const MEASURES: [(&str, Measure); 7] = [
    ("Draws, in percent", |it| Some(it.draw_share.times(100.0))),
    ("Plies a game", |it| Some(it.plies())),
    ("The ply at which a game is decided", |it| it.decided_at),
    ("Choices at a move", |it| Some(it.choices)),
    ("Lead changes a game", |it| Some(it.lead_changes)),
    ("Comebacks, in percent of the wins", |it| Some(it.comebacks?.times(100.0))),
    ("Luck, in percent", |it| Some(it.depth.as_ref()?.luck?.times(100.0))),
];

pub fn write(
    path: &Path,
    study: &Study,
    findings: &Findings,
    warn: &dyn Fn(&str),
) -> Result<(), Error> {
    let (sets, title) = (&findings.sets, format!("A study of {}", study.game.about().title));
    let labels: Vec<_> = sets.iter().map(Finding::label).collect();
    let endings = BTreeSet::from_iter(
        sets.iter().filter_map(|it| Some(it.typical_game()?.result.reason.as_str())),
    );
    let content = html! {
        header {
            h1 { (title) }
            p.faint { "Seed " (study.seed) @if !findings.finished { ", not finished" } ". Each ± and each bar is a 95% interval." }
        }
        main {
            (section("The rules compared", html! {
                (table(&comparison(sets)))
                @for sentence in sets.iter().filter_map(Finding::as_fairest) { p.finding { b { (sentence) } } }
            }))
            div.charts { @for (name, chart) in all_charts(sets) { (section(&name, chart)) } }
            (section("A typical game of each", replay::frame(["Rules", "rules"], &labels, endings)))
            @for finding in sets.iter().filter(|it| it.depth.is_some()) { (details(finding)) }
        }
    };
    let pack = |(at, finding): (usize, &Finding)| {
        let listed = finding.typical_game().cloned().map(|played| {
            Ok(Listed {
                number: at as u64 + 1,
                names: vec![at],
                remark: played.result.reason.clone(),
                played,
            })
        });
        replay::pack(&study.game.open(&finding.set.setup)?, listed.into_iter())
    };
    let games = sets.iter().enumerate().map(pack).collect::<Result<String, InputError>>()?;
    write_page(path, &title, warn, |out| {
        writeln!(out, "{}{}{games}", content.0, replay::names(&labels))
    })
}

fn all_charts(sets: &[Finding]) -> Vec<(String, Markup)> {
    let named = |finding: &Finding, what: &str| match sets.len() {
        1 => capitalised(what),
        _ => format!("{}: {what}", finding.label()),
    };
    // Of two sides, one score tells the other.
    let scores = sets.iter().flat_map(|finding| {
        let shown = if finding.sides().count() == 2 && sets.len() > 1 { 1 } else { usize::MAX };
        finding
            .sides()
            .take(shown)
            .map(move |seat| (named(finding, seat.seat), seat.figure().times(100.0)))
    });
    let depths = || sets.iter().filter_map(|finding| Some((finding, finding.depth.as_ref()?)));
    let efforts = depths().flat_map(|(finding, depth)| {
        let name = move |seat, limits| named(finding, &format!("{seat} at {limits}"));
        depth
            .efforts
            .iter()
            .map(move |it| (name(it.seats[0].seat, &it.limits), it.seats[0].figure().times(100.0)))
    });
    let gains = || {
        depths().flat_map(|(finding, depth)| {
            depth.thinking.iter().map(move |it| (named(finding, it.seat), it))
        })
    };
    let equal = sets.first().map(|finding| 100.0 / finding.sides().count() as f64);
    let mut all = vec![
        ("Scores, in percent", charts::intervals(scores, equal)),
        ("Scores as the effort grows", charts::intervals(efforts, equal)),
        (
            "Points of score for a doubling of effort",
            charts::intervals(gains().map(|(name, it)| (name, it.score.times(100.0))), Some(0.0)),
        ),
        (
            "Plies for a doubling of effort",
            charts::intervals(gains().map(|(name, it)| (name, it.plies)), Some(0.0)),
        ),
    ];
    for (name, measure) in MEASURES.into_iter().filter(|_| sets.len() > 1) {
        let figures = sets.iter().filter_map(|it| Some((it.label().to_owned(), measure(it)?)));
        all.push((name, charts::intervals(figures, None)));
    }
    all.into_iter().filter_map(|(name, chart)| Some((name.to_owned(), chart?))).collect()
}

fn details(finding: &Finding) -> Markup {
    let content = html! {
        p.faint { (finding.heading()) }
        table.facts { @for (name, text) in finding.facts() { tr { th { (name) } td { (text) } } } }
        @if let Some(survey) = &finding.survey {
            div.survey { (PreEscaped(Drawing::new(&survey.picture, false).element(&[], ""))) }
            @for note in &survey.picture.notes { p.finding { (note) } }
        }
    };
    section(finding.label(), content)
}
