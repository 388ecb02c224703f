//! `plywood perft --check`

use include_dir::{Dir, include_dir};
use plywood::Board;
use plywood_core::Setup;
use plywood_core::perft::Perft;
use plywood_view::GameEntry;

use super::suite::{self, Tally};
use crate::exit::Exit;
use crate::output;

static POSITIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/positions");

/// Unless a depth is given, greater counts are left out, so that all games take a few seconds.
const MOST_LEAVES: u64 = 3_000_000;

#[derive(serde::Serialize)]
struct CheckedSuite<'a> {
    game: &'a str,
    variant: &'a str,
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
        let (name, variants) = (entry.about().name, entry.about().variants);
        for variant in [None].into_iter().chain(variants.iter().copied().map(Some)) {
            let ending = variant.map(|variant| format!("-{variant}")).unwrap_or_default();
            let Some(suite) = POSITIONS.get_file(format!("{name}/perft{ending}.epd")) else {
                continue;
            };
            let game =
                entry.open(&Setup { variant: variant.map(String::from), rules: Vec::new() })?;
            let tally =
                check_suite(&game.into(), suite.contents_utf8().unwrap_or_default(), perft, depth)?;
            (total.passed, total.failed) =
                (total.passed + tally.passed, total.failed + tally.failed);
            let variant = variant.unwrap_or(variants[0]);
            let describe = || format!("{name:12}{variant:15}{}", tally.describe());
            output::answer(&CheckedSuite { game: name, variant, tally: &tally }, json, describe)?;
        }
    }
    output::answer(&total, json, || total.describe())?;
    Ok(if total.failed > 0 || total.passed == 0 { Exit::Failed } else { Exit::Done })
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
        if !checked.ok {
            output::error(checked.describe());
        }
    }
    Ok(tally)
}
