//! The tables under the counts of plies, against plain search.

use plywood_core::cache::Cache;
use plywood_core::random::{generator, random_move};
use plywood_core::solved::{Exact, Solution};
use plywood_core::{History, Position as _, Signals};
use plywood_search::proof::{Forecast, Prover, QUICK};
use plywood_search::retrograde::Tables;

use super::Endings;
use crate::variant::Variant;
use crate::{Position, fen};

/// Minimax by the rules alone. A lone king's count must be running, and near its end.
fn by_the_rules(position: &Position) -> Exact {
    let best =
        || position.moves().iter().map(|&mv| by_the_rules(&position.after(mv)).before()).max();
    position.outcome(&[]).map_or_else(|| best().unwrap(), |end| Exact::of_outcome(position, &end))
}

#[test]
fn a_lone_king_is_beaten_only_within_its_count() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), Variant::International);
    let cache = Cache::at(folder.path());
    let solution = Tables::new(Endings::new(variant), cache.clone());
    let small = (0..).take_while(|&slice| {
        solution.index().armies(slice).iter().map(|army| army.pieces).sum::<usize>() < 4
    });
    for recipe in &solution.tables()[..small.count()] {
        cache.build(&**recipe, &Signals::new()).unwrap();
    }
    let tables = |position: &Position| solution.probe(position).map(Forecast::from);
    let (mut won, mut drawn) = (0, 0);
    for game in 0..2000 {
        let (mut rng, start) =
            (generator(3, game), fen::read("W:WK46,K48:BK1", variant, &mut Vec::new()).unwrap());
        let next = |position: &Position| Some(position.after(random_move(position, &mut rng)?));
        for position in std::iter::successors(Some(start), next).take(20) {
            let history = History::new(Position { endgame_plies: 7, ..position });
            let mut prover = Prover::new(&history, &tables, QUICK, &|| false);
            for mv in position.moves() {
                if prover.forecast(mv).unwrap().plies() > Some(2) {
                    let value = prover.value(mv).unwrap();
                    assert_eq!(value, by_the_rules(&history.position().after(mv)).before());
                    *if value == Exact::Draw { &mut drawn } else { &mut won } += 1;
                }
            }
        }
    }
    assert!(won > 20 && drawn > 20, "{won} {drawn}");
}
