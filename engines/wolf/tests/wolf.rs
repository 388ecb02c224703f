//! The rules, and the table against a plain search.

use std::collections::HashMap;

use plywood_core::cache::{Cache, Check};
use plywood_core::solved::Exact;
use plywood_core::{Game, History, Notation, Position as _, Signals};
use plywood_wolf::{Position, Wolf};

fn game() -> (Wolf, Cache, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    (Wolf::new(&Default::default()).unwrap().with_tables_in(cache.clone()), cache, folder)
}

/// No position comes twice in a game, so plain minimax ends.
fn minimax(position: Position, known: &mut HashMap<u64, (Position, Exact)>) -> Exact {
    if let Some(&(_, value)) = known.get(&position.key()) {
        return value;
    }
    let values = position.moves().into_iter().map(|mv| minimax(position.after(mv), known).before());
    let value = values.max().unwrap_or(Exact::Loss(0));
    known.insert(position.key(), (position, value));
    value
}

#[test]
fn the_table_agrees_with_minimax_on_every_position_of_the_game() {
    let (game, cache, _folder) = game();
    let (solution, mut known) = ((game.capabilities().solution)().unwrap(), HashMap::new());
    // The sheep are well known to win.
    assert!(minimax(game.start(), &mut known) < Exact::Draw);
    assert!(known.len() > 700_000);
    for (position, value) in known.values() {
        assert_eq!(solution.probe(position), Ok(*value), "{}", position.write_position());
    }
    let recipe = &solution.tables()[0];
    let table = cache.open(&recipe.spec(), Check::Contents).unwrap();
    Cache::verify(&**recipe, &table, 1, &Signals::new()).unwrap();
}

#[test]
fn each_ending_has_its_winner() {
    for (text, scores, reason) in [
        ("1w6/8/8/8/8/8/8/s1s1s1s1 s", [1.0, 0.0], "the wolf is through"),
        ("8/8/8/8/3w4/8/8/s1s1s1s1 s", [1.0, 0.0], "the sheep cannot move"),
        ("1s1s1s2/8/8/8/8/8/1s6/w7 w", [0.0, 1.0], "the wolf is trapped"),
    ] {
        let outcome = game().0.read_position(text, &mut Vec::new()).unwrap().outcome(&[]).unwrap();
        assert_eq!((outcome.scores(), outcome.reason()), (&scores[..], reason));
    }
}

#[test]
fn bad_positions_and_moves_are_explained() {
    let game = game().0;
    for (text, fault) in [
        ("1s1s1s1s/8/8/8/8/8/8/4w3", "side to move"),
        ("1s1s1s1s/8/8/8/8/8/8/4w3 b", "w or s"),
        ("1s1s1s1s/8/8/8/8/8/8/3w4 w", "d1 is a light square"),
        ("1s1s1s2/8/8/8/8/8/8/4w3 w", "4 sheep, not 3"),
        ("1s1s1s1s/8/8/8/8/8/8/8 w", "one wolf, not 0"),
    ] {
        let error = game.read_position(text, &mut Vec::new()).unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
    for (moves, fault) in [
        ("b8-a7", "no wolf on b8"),
        ("e1-e2", "one step diagonally"),
        ("e1-w99", "off the board"),
        ("e1-d2 b8-a7 d2-e1 a7-b8", "only toward rank 1"),
        ("e1-d2 b8-c7 d2-e1 d8-c7", "c7 is taken"),
    ] {
        let error = History::new(game.start()).play_text(moves).unwrap_err().to_string();
        assert!(error.contains(fault), "{moves}: {error}");
    }
}
