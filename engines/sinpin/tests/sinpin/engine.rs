//! The engine's plans.

use plywood_core::random::{generator, random_move};
use plywood_core::{
    EngineOptions, Game, History, Limits, Notation, Position as _, Request, Signals, Turn,
};
use plywood_sinpin::{Move, Position, Sinpin};

use crate::open;

fn best(game: &Sinpin, position: &Position, style: &str, depth: u32) -> Move {
    let mut options = EngineOptions::default();
    options.named.push(("style".to_owned(), style.to_owned()));
    let (history, signals) = (History::new(position.clone()), Signals::new());
    let request = Request::new(Limits::depth(depth), &signals);
    *game.engine(&options).unwrap().search(&history, &request, &mut |_| {}).best().unwrap()
}

#[test]
fn the_planner_fetches_the_gems_that_a_runner_leaves() {
    let game = open("").unwrap();
    let position = game.read_position("***A.O", &mut Vec::new()).unwrap();
    let after = |style| position.after(best(&game, &position, style, 3)).write_position();
    assert!(after("runner").starts_with("out:5"));
    assert!(after("planner").ends_with(" ...A.O"));
}

#[test]
fn a_runner_finishes_generated_levels() {
    for seed in 100..104 {
        let game = open(&format!("level={seed}")).unwrap();
        let (mut position, mut rng) = (game.start(), generator(seed, 0));
        while position.outcome(&[]).is_none() {
            position.play(match position.turn() {
                Turn::Chance => random_move(&position, &mut rng).unwrap(),
                Turn::Player(_) => best(&game, &position, "runner", 2),
            });
        }
        assert!(position.write_position().contains("out:"), "seed {seed}");
    }
}
