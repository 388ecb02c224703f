use std::collections::BTreeSet;

use plywood_backgammon::Move;
use plywood_core::picture::Stroke;
use plywood_core::random::{generator, random_move};
use plywood_core::{Game, Notation, Position as _, Turn};

use crate::{after, cube_game, game, plays, read, table, xgid};

#[test]
fn both_dice_are_played_if_any_order_allows() {
    // After 13/8 the six is stuck, so the five must follow 13/7.
    let blocked = [(7, 2), (6, 2), (23, 2)];
    assert_eq!(plays(&table(&[(24, 1), (13, 1)], &[(7, 2), (6, 2), (18, 2)], "65")), ["13/2"]);
    let forced = table(&[(24, 1), (13, 1), (7, 1)], &blocked, "65");
    assert_eq!(plays(&forced), ["13/8 7/1"]);
    let error = forced.read_move_or_explain("13/7").unwrap_err().to_string();
    assert!(error.contains("both dice"), "{error}");
}

#[test]
fn of_two_dice_that_exclude_each_other_the_larger_is_played() {
    let either = table(&[(24, 1)], &[(12, 2)], "65");
    assert_eq!(plays(&either), ["24/18"]);
    assert!(either.read_move_or_explain("24/19").unwrap_err().to_string().contains("larger"));
    assert_eq!(plays(&table(&[(24, 1)], &[(12, 2), (7, 2)], "65")), ["24/19"]);
    assert_eq!(plays(&table(&[(25, 1), (6, 3)], &[(6, 2), (5, 2)], "65")), ["pass"]);
}

#[test]
fn a_high_die_bears_off_only_from_the_highest_point() {
    assert_eq!(plays(&table(&[(4, 1), (2, 3)], &[(1, 1)], "66")), ["4/off 2/off(3)"]);
    assert_eq!(plays(&table(&[(6, 2), (2, 1)], &[(1, 1)], "43")), ["6/3 6/2"]);
}

#[test]
fn gammons_and_backgammons_count() {
    for (loser, points) in [
        (&[(6, 14)][..], 1),
        (&[(6, 14), (18, 1)], 2),
        (&[(6, 14), (19, 1)], 3),
        (&[(6, 14), (25, 1)], 3),
        (&[(6, 13), (25, 1)], 1),
    ] {
        let outcome = after(table(&[(1, 1)], loser, "21"), "1/off").outcome(&[]).unwrap();
        assert_eq!((outcome.scores(), outcome.points()), (&[0.0, 1.0][..], Some(points)));
    }
}

#[test]
fn the_cube_multiplies_the_stake_and_belongs_to_the_taker() {
    let start =
        cube_game().read_position(&xgid(&[(6, 3)], &[(13, 15)], "00"), &mut Vec::new()).unwrap();
    let passed = after(start, "double pass").outcome(&[]).unwrap();
    assert_eq!((passed.scores(), passed.points()), (&[0.0, 1.0][..], Some(1)));
    assert_eq!(after(start, "double take 66 6/off(3)").outcome(&[]).unwrap().points(), Some(4));
    let taken = after(start, "double take 21 6/3");
    assert_eq!(plays(&taken), ["double", "no-double"]);
    assert_eq!(after(taken, "no-double 21 13/10").turn(), Turn::Chance);
}

#[test]
fn only_the_standard_opening_has_no_doubles() {
    assert_eq!(game(&[]).start().count_moves(), 21);
    assert_eq!(game(&[("opening", "standard")]).start().count_moves(), 15);
}

/// Each side's checkers from the tray to the bar, with the mover first.
type Sides = [[u8; 26]; 2];

fn sides(id: &str) -> Sides {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits: String =
        id.chars().map(|digit| format!("{:06b}", DIGITS.find(digit).unwrap())).collect();
    let bits: Vec<_> =
        bits.as_bytes()[..80].chunks(8).flat_map(|byte| byte.iter().rev().copied()).collect();
    let mut sides = Sides::default();
    for (place, run) in bits.split(|&bit| bit == b'0').take(50).enumerate() {
        sides[1 - place / 25][place % 25 + 1] = run.len() as u8;
    }
    sides
}

/// Every way to play the dice in this order, with the pips that each uses.
fn slow_plays([own, other]: Sides, dice: &[usize], used: usize, out: &mut Vec<(usize, Sides)>) {
    out.push((used, [other, own]));
    let Some((&die, rest)) = dice.split_first() else { return };
    let last = own.iter().rposition(|&count| count > 0).unwrap_or(0);
    for from in (1..=25).filter(|&from| own[from] > 0 && (last < 25 || from == 25)) {
        let (mut own, mut other) = (own, other);
        own[from] -= 1;
        if from > die && other[25 + die - from] < 2 {
            own[from - die] += 1;
            other[25] += std::mem::take(&mut other[25 + die - from]);
        } else if last > 6 || from > die || from < die && from < last {
            continue;
        }
        slow_plays([own, other], rest, used + die, out);
    }
}

#[test]
fn the_plays_of_random_games_equal_those_of_a_plain_generator() {
    for seed in 0..60 {
        let (mut table, mut rng) = (game(&[]).start(), generator(seed, 0));
        while let Some(roll @ Move::Roll(dice)) = random_move(&table, &mut rng) {
            table.play(roll);
            let [a, b] = [0, 1].map(|die| usize::from(dice.to_string().as_bytes()[die] - b'0'));
            let mut found = Vec::new();
            for order in if a == b { vec![vec![a; 4]] } else { vec![vec![a, b], vec![b, a]] } {
                slow_plays(sides(&table.write_usual_position()), &order, 0, &mut found);
            }
            let most = found.iter().map(|play| play.0).max().unwrap();
            let slow: BTreeSet<_> =
                found.iter().filter(|play| play.0 == most).map(|play| play.1).collect();
            let leads_to = |&mv: &Move| sides(&table.after(mv).write_usual_position());
            let mut fast: Vec<_> = table.moves().iter().map(leads_to).collect();
            fast.sort();
            assert!(fast.iter().eq(&slow), "{}", table.write_position());
            table.play(random_move(&table, &mut rng).unwrap());
        }
    }
}

#[test]
fn a_play_has_a_stroke_for_each_die() {
    let table = read("4HPwATDgc/ABMA").unwrap().with_dice("65").unwrap();
    let strokes = table.strokes(table.read_move("24/13").unwrap());
    let [Stroke::Carry(from, stop), Stroke::Carry(again, _)] = strokes[..] else {
        panic!("{strokes:?}")
    };
    let picture = table.picture();
    let point = picture.points.iter().find(|point| point.cell() == from).unwrap();
    assert_eq!((stop, point.count, point.piece.unwrap().letter), (again, 2, 'w'));
    assert_eq!(picture.columns[usize::from(from.column)], "1");
}
