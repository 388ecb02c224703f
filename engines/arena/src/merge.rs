//! Joins the shards of a tournament.

use std::path::{Path, PathBuf};

use plywood_core::{Error, Setup, Shard};
use plywood_view::GameEntry;

use crate::event::Event;
use crate::folder::{Entry, Folder, Journal, Manifest};
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::played::PlayedGame;
use crate::scoreboard::Scoreboard;
use crate::summary::Summary;

/// Joins the folders of a tournament's shards into `out`, as if one run had played all their games.
///
/// No bot is started, and no part is changed. `plan` is that of the whole tournament.
pub fn merge(
    entry: &GameEntry,
    setup: &Setup,
    plan: Plan,
    parts: &[(Shard, PathBuf)],
    out: &Path,
    warn: &(dyn Fn(&str) + Sync),
) -> Result<Summary, Error> {
    let event = Event::new(entry, setup, plan)?;
    let manifest = Manifest::shared_by(parts.iter().map(|(_, folder)| folder.as_path()))?;
    let journals = parts.iter().map(|(shard, folder)| whole_journal(&event, *shard, folder));
    let journals = journals.collect::<Result<Vec<_>, _>>()?;
    let folder = Folder::claim(out, &manifest, event.extension())?;
    let mut ledger = event.resume(Some(&folder), |_, _| {}, warn)?;
    folder.complete_manifest(&manifest, warn)?;
    let Ledger { board, files: Some(joined) } = &mut ledger else {
        unreachable!("it has a folder")
    };
    for journal in &journals {
        for batch in journal.batches() {
            for game in batch.map_err(|cause| journal.failed("read", &cause))?.games() {
                let game = game?;
                if !joined.journal.holds(game.index) {
                    let fixture = event.schedule.fixture(game.index);
                    board.add(event.brief(&fixture, &game)?);
                    joined.journal.append(Entry::of(&game)?)?;
                }
            }
        }
    }
    let summary = event.conclude(ledger, true, warn)?;
    summary.warnings.iter().for_each(|text| warn(text));
    Ok(summary)
}

/// The games of a shard, if each is sound and none is lost.
fn whole_journal(event: &Event, shard: Shard, folder: &Path) -> Result<Journal, Error> {
    let schedule = event.schedule.clone().for_shard(shard);
    let mut board = Scoreboard::new(&event.plan, &schedule);
    let examine = |game: &PlayedGame| event.admit(&schedule, game);
    let journal = Journal::inspect(&Folder::journal_in(folder), examine, |brief| board.add(brief))?;
    match board.first_missing() {
        None => Ok(journal),
        Some(index) => Err(Error::Failed(format!(
            "shard {shard} has lost games: {} holds {} of {}, and the first that is missing is game \
             {}; delete its shard.json, and run its command again",
            folder.display(),
            board.played(),
            schedule.own_games(),
            index + 1
        ))),
    }
}
