//! Adds a game from outside Plywood, checks it with the conformance kit, and plays a tournament.

mod nim;

use plywood_arena::{Plan, Tournament, Watcher};
use plywood_core::{Setup, Signals};
use plywood_view::{GameEntry, conformance};

const NIM: GameEntry = GameEntry::of::<nim::Nim>();

struct Warnings;

impl Watcher for Warnings {
    fn warn(&self, text: &str) {
        eprintln!("warning: {text}");
    }

    fn progress(&self, _played: u64, _planned: u64, _score: &str) {}
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (setup, signals) = (Setup::default(), Signals::new());
    conformance::check(&NIM.open(&setup)?, 1, 20, 12)?;

    let plan = Plan::new(vec!["engine:nodes=3000".parse()?, "random".parse()?], 40);
    let summary = Tournament::prepare(&NIM, &setup, plan, &signals, &Warnings)?.run(None)?;
    for bot in &summary.bots {
        println!("{} won {} of {} games", bot.name, bot.results.wins, summary.games);
    }
    assert!(summary.bots[0].results.wins >= 35, "the engine should beat random moves");
    Ok(())
}
