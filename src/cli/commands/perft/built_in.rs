//! `plywood perft --check`

use anyhow::bail;
use include_dir::{Dir, include_dir};
use plywood_core::Setup;
use plywood_core::perft::Perft;
use plywood_view::{AnyGame, GameEntry};
use serde_json::json;

use super::suite::{self, Checked, Verdict};
use crate::{Exit, output};

static POSITIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/positions");

/// Unless a depth is given, greater counts are left out, so that all games take a few seconds.
const MOST_LEAVES: u64 = 3_000_000;

pub fn check(
    only: Option<&GameEntry>,
    perft: &Perft<'_>,
    depth: Option<u32>,
    json: bool,
) -> anyhow::Result<Exit> {
    let mut totals = [0, 0];
    for entry in only.map_or(plywood::GAMES, std::slice::from_ref) {
        let (name, variants) = (entry.about().name, entry.about().variants);
        for variant in [None].into_iter().chain(variants.iter().copied().map(Some)) {
            let ending = variant.map(|variant| format!("-{variant}")).unwrap_or_default();
            let Some(suite) = POSITIONS.get_file(format!("{name}/perft{ending}.epd")) else {
                continue;
            };
            let game =
                entry.open(&Setup { variant: variant.map(String::from), rules: Vec::new() })?;
            let [passed, failed] =
                check_suite(&game, suite.contents_utf8().unwrap_or_default(), perft, depth)?;
            totals = [totals[0] + passed, totals[1] + failed];
            let variant = variant.unwrap_or(variants[0]);
            if json {
                output::json(
                    &json!({ "game": name, "variant": variant, "passed": passed, "failed": failed }),
                )?;
            } else {
                output::line(format_args!(
                    "{name:12}{variant:15}{passed} passed, {failed} failed"
                ))?;
            }
        }
    }
    let [passed, failed] = totals;
    if json {
        output::json(&json!({ "passed": passed, "failed": failed }))?;
    } else {
        output::line(format_args!("{passed} passed, {failed} failed"))?;
    }
    Ok(if failed > 0 || passed == 0 { Exit::Failed } else { Exit::Done })
}

/// How many positions passed, and how many failed.
fn check_suite(
    game: &AnyGame,
    text: &str,
    perft: &Perft<'_>,
    most: Option<u32>,
) -> anyhow::Result<[usize; 2]> {
    let mut tally = [0, 0];
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (state, operations) = game.read_epd(line, &mut Vec::new())?;
        let mut counts = suite::expected_counts(&operations)?;
        counts.retain(|&(depth, leaves)| most.map_or(leaves <= MOST_LEAVES, |most| depth <= most));
        match suite::check(&state, perft, &counts)? {
            Verdict::Checked(Checked { nodes, expected, .. }) if nodes == expected => tally[0] += 1,
            Verdict::Checked(Checked { position, depth, nodes, expected, .. }) => {
                output::error(format_args!(
                    "{position}, depth {depth}: {nodes}, expected {expected}"
                ));
                tally[1] += 1;
            }
            Verdict::Skipped => {}
            Verdict::Interrupted => bail!("interrupted before the check was complete"),
        }
    }
    Ok(tally)
}
