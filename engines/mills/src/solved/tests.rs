//! Six men's morris in full, and the smallest tables of nine, against plain search.

use std::collections::HashMap;

use plywood_core::cache::{Cache, Check};
use plywood_core::random::{generator, random_move};
use plywood_core::solved::{Exact, Solution};
use plywood_core::{Notation, Position as _, Signals};

use super::Solved;
use super::placing::placements_left;
use crate::position::{Position, Rules, Variant};

/// The solution, with its first `tables` built and verified.
fn built(
    rules: Rules,
    tables: usize,
) -> (Solved, Vec<HashMap<&'static str, u64>>, tempfile::TempDir) {
    let (folder, signals) = (tempfile::tempdir().unwrap(), Signals::new());
    let cache = Cache::at(folder.path());
    let solved = Solved::new(rules, cache.clone()).unwrap();
    let facts = solved.tables().into_iter().take(tables).map(|recipe| {
        cache.build(&*recipe, &signals).unwrap();
        let table = cache.open(&recipe.spec(), Check::Contents).unwrap();
        Cache::verify(&*recipe, &table, 1 + recipe.spec().bytes as u64 / 200_000, &signals)
            .unwrap();
        recipe.facts(&table).into_iter().collect()
    });
    let facts = facts.collect();
    (solved, facts, folder)
}

fn random_positions(rules: Rules, games: u64) -> impl Iterator<Item = Position> {
    let start = Position { men: [0; 2], in_hand: [rules.men; 2], side: 0, quiet_plies: 0, rules };
    (0..games).flat_map(move |game| {
        let mut rng = generator(8, game);
        let next =
            move |position: &Position| Some(position.after(random_move(position, &mut rng)?));
        std::iter::successors(Some(start), next).take(60)
    })
}

/// Minimax to `depth`, where `leaf` values what is left.
fn minimax(position: &Position, depth: u8, leaf: &impl Fn(&Position) -> Exact) -> Exact {
    let reply = |&mv: &_| minimax(&position.after(mv), depth - 1, leaf).before();
    match position.count_moves() {
        0 => Exact::Loss(0),
        _ if depth == 0 => leaf(position),
        _ => position.moves().iter().map(reply).max().unwrap(),
    }
}

#[test]
fn six_mens_morris_agrees_with_plain_search() {
    for flying in [true, false] {
        let rules = Rules { flying, ..Rules::of(Variant::Six) };
        let (solved, _, _folder) = built(rules, usize::MAX);
        let mut decided = 0;
        for position in
            random_positions(rules, 25).filter(|position| placements_left(position) <= 4)
        {
            let (left, text) = (placements_left(&position), position.write_position());
            let value = solved.prove(&position, &Signals::new()).unwrap();
            if left > 0 {
                assert_eq!(
                    value,
                    minimax(&position, left, &|leaf| solved.probe(leaf).unwrap()),
                    "{text}"
                );
            } else {
                let near =
                    if value.plies().is_some_and(|plies| plies <= 3) { value } else { Exact::Draw };
                assert_eq!(near, minimax(&position, 3, &|_| Exact::Draw), "{text}");
                decided += usize::from(near != Exact::Draw);
            }
        }
        assert!(decided > 20, "{decided}");
    }
}

#[test]
fn the_smallest_tables_of_nine_count_every_position() {
    let (_, facts, _folder) = built(Rules::of(Variant::Nine), 3);
    let total = |facts: &HashMap<_, u64>| facts["wins"] + facts["draws"] + facts["losses"];
    // The ways to set the men down, times the side to move, times the colours where they differ.
    let expected = [2024 * 1330 * 2, 10626 * 1140 * 4, 10626 * 4845 * 2];
    assert_eq!(facts.iter().map(total).collect::<Vec<_>>(), expected);
}
