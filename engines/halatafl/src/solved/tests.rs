//! The smallest tables, against the rules and a plain search.

use std::collections::HashMap;

use plywood_core::cache::{Cache, Check};
use plywood_core::random::{generator, random_move};
use plywood_core::solved::Exact;
use plywood_core::{Notation, Position as _, Signals};

use crate::notation;
use crate::position::Position;
use crate::rules::{Rules, Variant};

const DEPTH: u16 = 4;

fn minimax(position: &Position, depth: u16) -> Exact {
    let reply = |&mv: &_| minimax(&position.after(mv), depth - 1).before();
    match position.count_moves() {
        0 => Exact::Loss(0),
        _ if depth == 0 => Exact::Draw,
        _ => position.moves().iter().map(reply).max().unwrap(),
    }
}

#[test]
fn four_and_five_geese_agree_with_plain_search() {
    for (variant, chain_jumps) in
        [(Variant::Classic, true), (Variant::Classic, false), (Variant::Diagonal, true)]
    {
        let rules = Rules { chain_jumps, ..Rules::usual(variant) };
        let (folder, signals) = (tempfile::tempdir().unwrap(), Signals::new());
        let cache = Cache::at(folder.path());
        let tables = super::tables(rules, cache.clone()).unwrap();
        // The sets of geese, times the fox's points, times the side to move.
        for (recipe, positions) in tables.tables().iter().zip([40920 * 29 * 2, 237_336 * 28 * 2]) {
            let table = cache.load(&**recipe, &signals).unwrap();
            assert!(cache.open(&recipe.spec(), Check::Contents).is_ok());
            Cache::verify(&**recipe, &table, 7, &signals).unwrap();
            let facts: HashMap<_, _> = recipe.facts(&table).into_iter().collect();
            assert_eq!(facts["wins"] + facts["draws"] + facts["losses"], positions);
        }
        let (start, mut decided) =
            (notation::read("3/1g1/2g1g2/1g1f1g1/7/3/3 g", rules).unwrap(), 0);
        for game in 0..20 {
            let mut rng = generator(8, game);
            let next = |position: &Position| Some(position.after(random_move(position, &mut rng)?));
            for position in std::iter::successors(Some(start), next).take(40) {
                let value = tables.probe(&position).unwrap();
                let near = if value.plies().is_some_and(|plies| plies <= DEPTH) {
                    value
                } else {
                    Exact::Draw
                };
                assert_eq!(near, minimax(&position, DEPTH), "{}", position.write_position());
                decided += usize::from(near != Exact::Draw);
            }
        }
        assert!(decided > 20, "{decided}");
    }
}

#[test]
fn the_last_moves_of_the_chickens_agree_with_plain_search() {
    let rules = Rules::usual(Variant::Chickens);
    let (cache, signals) = (Cache::in_memory(), Signals::new());
    let tables = super::tables(rules, cache.clone()).unwrap();
    for recipe in &tables.tables()[..2] {
        Cache::verify(&**recipe, &cache.load(&**recipe, &signals).unwrap(), 7, &signals).unwrap();
    }
    let (start, mut decided) = (notation::read("f2/3/7/f6/gggg1gg/gg1/gg1 g", rules).unwrap(), 0);
    for game in 0..120 {
        let mut rng = generator(8, game);
        let next = |position: &Position| Some(position.after(random_move(position, &mut rng)?));
        for position in std::iter::successors(Some(start), next).take(20) {
            let near = Some(tables.probe(&position).unwrap());
            let near = near.filter(|value| value.plies().is_some_and(|plies| plies <= DEPTH));
            assert_eq!(
                near.unwrap_or(Exact::Draw),
                minimax(&position, DEPTH),
                "{}",
                position.write_position()
            );
            decided += usize::from(near.is_some());
        }
    }
    assert!(decided > 20, "{decided}");
}
