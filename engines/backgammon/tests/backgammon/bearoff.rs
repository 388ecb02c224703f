//! The two-sided table against a slow and obvious twin, which plays by the public rules.

use std::collections::HashMap;

use plywood_backgammon::{CubeDecision, Move, Position};
use plywood_core::{Game, Position as _, Seat, Turn};

use crate::engine::search;
use crate::{cube_game, xgid};

/// The points that Black expects.
fn exact(table: Position, known: &mut HashMap<u64, f64>) -> f64 {
    if let Some(outcome) = table.outcome(&[]) {
        return (2.0 * outcome.scores()[1] - 1.0) * f64::from(outcome.points().unwrap());
    }
    if let Some(&value) = known.get(&table.key()) {
        return value;
    }
    let moves = table.moves();
    let values = moves.iter().map(|&mv| (exact(table.after(mv), known), table.chance_weight(mv)));
    let value = match table.turn() {
        Turn::Chance => values.map(|(value, weight)| value * f64::from(weight) / 36.0).sum(),
        Turn::Player(Seat(1)) => values.map(|it| it.0).fold(f64::MIN, f64::max),
        Turn::Player(_) => values.map(|it| it.0).fold(f64::MAX, f64::min),
    };
    *known.entry(table.key()).or_insert(value)
}

#[test]
fn cube_decisions_with_few_checkers_are_exact_at_depth_0() {
    let (game, mut known) = (cube_game(), HashMap::new());
    for (mover, other) in [
        (&[(6, 2), (2, 1)][..], &[(5, 2), (4, 1)][..]),
        (&[(1, 6)], &[(1, 3), (2, 3)]),
        (&[(5, 1), (3, 2)], &[(6, 1), (1, 2)]),
    ] {
        for (cube, stake) in [(":0:0:1:", 1.0), (":1:1:1:", 2.0)] {
            let text = xgid(mover, other, "00").replacen(":0:0:1:", cube, 1);
            let table = game.read_position(&text, &mut Vec::new()).unwrap();
            let found = *search(&game, table, 0, 1, &[]).insights.get::<CubeDecision>().unwrap();
            let ends = [table.after(Move::NoDouble), table.after(Move::Double).after(Move::Take)];
            let [no_double, take] = ends.map(|end| exact(end, &mut known) / stake);
            let gap = (found.no_double - no_double).abs() + (found.double_take - take).abs();
            assert!(gap < 1e-4, "{text}: {found:?}, and not {no_double} and {take}");
        }
    }
}
