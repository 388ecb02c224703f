//! Adds a game from outside Plywood, checks it with the conformance kit, trains its net, and plays a
//! tournament.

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
    let game = NIM.open(&setup)?;
    conformance::check(&game, 1, 20, 12)?;

    let (trainer, folder) = (game.trainer().ok_or("nim has a trainer")?, tempfile::tempdir()?);
    let mut lessons = trainer.usual_plan(folder.path().into());
    (lessons.rounds, lessons.positions, lessons.epochs, lessons.nodes) = (2, 3000, 10, 200);
    let weights = trainer.train(&lessons, &signals, &|_| {})?;

    // One ply deep, it has nothing to go by but its net.
    let ours = format!("engine:depth=1,option.weights={}", weights.display());
    let plan = Plan::new(vec![ours.parse()?, "random".parse()?], 40);
    let summary = Tournament::prepare(&NIM, &setup, plan, &signals, &Warnings)?.run(None)?;
    for bot in &summary.bots {
        println!("{} won {} of {} games", bot.name, bot.results.wins, summary.games);
    }
    assert!(summary.bots[0].results.wins >= 35, "the engine should beat random moves");
    Ok(())
}
