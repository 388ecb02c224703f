//! `plywood perft --check`

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use plywood::Board;
use plywood_core::perft::Perft;
use plywood_core::text::Lines;
use plywood_view::GameEntry;

use super::suite::{self, Tally, Verdict};
use crate::cli::exit::Exit;
use crate::cli::{list_rules, output};

static POSITIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/positions");

/// Unless a depth is given, greater counts are left out, so that all games take a few seconds.
const MOST_LEAVES: u64 = 3_000_000;

#[derive(serde::Serialize)]
struct CheckedSuite<'a> {
    game: &'a str,
    variant: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    rules: BTreeMap<String, String>,
    #[serde(flatten)]
    tally: &'a Tally,
}

pub fn check(
    only: Option<&GameEntry>,
    perft: &Perft<'_>,
    depth: Option<u32>,
    json: bool,
) -> anyhow::Result<Exit> {
    let mut total = Tally::default();
    for entry in only.as_ref().map_or(plywood::GAMES, std::slice::from_ref) {
        let (game, variants) = (entry.about().name, entry.about().variants);
        for text in suites(game) {
            let setup = list_rules::read(&mut Lines::of_text(text))?;
            let tally = check_suite(&entry.open(&setup)?.into(), text, perft, depth)?;
            (total.passed, total.failed) =
                (total.passed + tally.passed, total.failed + tally.failed);
            let variant = setup.variant.as_deref().unwrap_or(variants[0]);
            let switches: String =
                setup.rules.iter().map(|(key, value)| format!("  {key}={value}")).collect();
            let describe = || format!("{game:12}{variant:15}{}{switches}", tally.describe());
            let rules = setup.rules.iter().cloned().collect();
            output::answer(&CheckedSuite { game, variant, rules, tally: &tally }, json, describe)?;
        }
    }
    output::answer(&total, json, || total.describe())?;
    Ok(if total.failed > 0 || total.passed == 0 { Exit::Failed } else { Exit::Done })
}

/// The texts of a game's `perft*.epd`, that of its usual rules first.
fn suites(game: &str) -> impl Iterator<Item = &'static str> {
    let mut files: Vec<_> = POSITIONS.get_dir(game).into_iter().flat_map(Dir::files).collect();
    files.retain(|file| {
        file.path().file_stem().is_some_and(|name| name.as_encoded_bytes().starts_with(b"perft"))
    });
    files.sort_by_key(|file| file.path().file_stem());
    files.into_iter().filter_map(|file| file.contents_utf8())
}

fn check_suite(
    start: &Board,
    text: &str,
    perft: &Perft<'_>,
    most: Option<u32>,
) -> anyhow::Result<Tally> {
    let mut tally = Tally::default();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (board, operations) = start.at_epd(line)?;
        let mut counts = suite::expected_counts(&operations)?;
        counts.retain(|&(depth, leaves)| most.map_or(leaves <= MOST_LEAVES, |most| depth <= most));
        let Some(checked) = suite::check(&board, perft, &counts)? else { continue };
        tally.add(&checked);
        if !checked.is_ok() {
            output::error(checked.describe());
        }
    }
    Ok(tally)
}
