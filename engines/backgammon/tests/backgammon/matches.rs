//! Matches, beavers, and the cube decisions at a score.

use plywood_backgammon::{Backgammon, BeforeRoll, CubeDecision, Position};
use plywood_core::random::{generator, random_move};
use plywood_core::{Game, Notation, Position as _, Score, Setup, Turn};

use crate::engine::{figures, search};
use crate::{after, game, plays, read, xgid};

const START: &str = "-b----E-C---eE---c-e----B-";

/// Black is on roll in a match to 7, and needs `away[0]` points.
fn at_score(money: &str, away: [u8; 2], is_crawford: bool) -> Position {
    let [own, other] = away.map(|away| 7 - away);
    let score = format!(":{own}:{other}:{}:7:10", u8::from(is_crawford));
    read(&money.replace(":0:0:0:0:10", &score)).unwrap()
}

fn opening(away: [u8; 2], is_crawford: bool) -> Position {
    at_score(&format!("XGID={START}:0:0:1:00:0:0:0:0:10"), away, is_crawford)
}

fn xgid_of(table: &Position) -> String {
    table.other_notations().remove(0).1
}

fn cube(table: Position, depth: u32, named: &[(&str, &str)]) -> CubeDecision {
    *search(&game(&[]), table, depth, 1, named).insights.get().unwrap()
}

#[test]
fn a_match_has_one_crawford_game_and_ends_at_its_length() {
    let (game, mut crawford_games) = (game(&[("match", "5")]), 0);
    for seed in 0..30 {
        let mut rng = generator(seed, 0);
        let (mut table, mut scores) = (game.start_by_lot(&mut rng), Vec::new());
        while let Some(mv) = random_move(&table, &mut rng) {
            let (score, text) =
                (table.occasion().unwrap().match_score.unwrap(), table.write_move(mv));
            assert!(
                table.outcome(&[]).is_none() && !(score.contains("Crawford") && text == "double")
            );
            table.play(mv);
            if text.ends_with("starts") {
                scores.push(table.occasion().unwrap().match_score.unwrap());
            }
        }
        let first =
            scores.iter().position(|score| score.contains('4') && !score.starts_with("4-4"));
        let flagged = scores.iter().enumerate().filter(|(_, score)| score.contains("Crawford"));
        assert!(flagged.map(|(index, _)| index).eq(first), "{scores:?}");
        crawford_games += usize::from(first.is_some());
        let fields: Vec<_> = xgid_of(&table).split(':').map(|it| it.parse().unwrap_or(0)).collect();
        let has_won = [fields[6], fields[5]].map(|points: u32| f64::from(points >= 5));
        assert_eq!(table.outcome(&[]).unwrap().scores(), has_won);
    }
    assert!(crawford_games > 5);
}

#[test]
fn only_a_side_that_can_gain_is_asked_about_the_cube() {
    let is_asked = |away, is_crawford| opening(away, is_crawford).turn() != Turn::Chance;
    assert!(is_asked([2, 1], false) && is_asked([2, 2], false));
    assert!(!is_asked([2, 1], true) && !is_asked([1, 2], false));
    let refusal = opening([2, 1], true).read_move_or_explain("double").unwrap_err().to_string();
    assert!(refusal.contains("Crawford"), "{refusal}");
    assert_eq!(plays(&after(opening([1, 3], false), "double")), ["pass", "take"]);
}

#[test]
fn a_passed_double_scores_and_a_lot_begins_the_next_game() {
    let between = after(opening([2, 5], false), "double pass");
    assert_eq!((between.turn(), between.outcome(&[])), (Turn::Chance, None));
    assert_eq!(plays(&between), ["black-starts", "white-starts"]);
    assert_eq!(
        xgid_of(&after(between, "white-starts")),
        format!("XGID={START}:0:0:-1:00:6:2:1:7:10")
    );
}

#[test]
fn a_beaver_quadruples_the_stake_and_keeps_the_cube() {
    let with_beavers = game(&[("beavers", "true")]);
    let beavered = after(with_beavers.start(), "double beaver");
    assert_eq!(xgid_of(&beavered), format!("XGID={START}:2:1:-1:00:0:0:2:0:10"));
    assert!(after(game(&[("cube", "true")]).start(), "double").read_move("beaver").is_err());
    for named in [&[][..], &[("rollout", "36"), ("truncate", "1")]] {
        let cube = cube(with_beavers.start(), 1, named);
        assert_eq!(cube.action, "no double, beaver");
        assert!((cube.double_beaver.unwrap() - 2.0 * cube.double_take).abs() < 0.01, "{cube:?}");
    }
}

#[test]
fn rules_and_scores_that_cannot_be_are_refused() {
    for (rules, cause) in [
        (&[("match", "65")][..], "at most 64"),
        (&[("match", "7"), ("jacoby", "true")], "for money"),
        (&[("match", "7"), ("cube", "false")], "needs the cube"),
    ] {
        let rules = rules.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let refusal = Backgammon::new(&Setup { variant: None, rules }).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    for (rest, cause) in [
        ("0:0:1:00:7:2:0:7", "match is over"),
        ("0:0:1:00:3:2:1:7", "just one point"),
        ("1:1:1:00:6:2:1:7", "has no cube"),
    ] {
        let refusal = read(&format!("XGID={START}:{rest}:10")).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_trailer_doubles_at_once_after_the_crawford_game() {
    for (away, depth) in (2..=7).flat_map(|away| (0..=2).map(move |depth| (away, depth))) {
        // The leader has a free drop against an even number, and uses it when the other is on roll.
        let expected = if away == 2 { "double, pass" } else { "double, " };
        let cube = cube(opening([away, 1], false), depth, &[]);
        assert!(cube.action.starts_with(expected), "{away}-away at depth {depth}: {cube:?}");
    }
}

#[test]
fn a_last_roll_is_worth_what_the_score_makes_of_it() {
    // 19 of the 36 throws win. At two-away each, a take decides the match and a pass leaves 68%.
    let table = at_score(&xgid(&[(5, 1), (2, 1)], &[(1, 1)], "00"), [2, 2], false);
    for named in [&[][..], &[("rollout", "36")]] {
        let report = search(&game(&[]), table, 2, 1, named);
        let chances = report.lines.iter().map(|line| match line.score {
            Score::Equity { match_win: Some(chance), .. } => chance,
            other => panic!("{other}"),
        });
        let (wins, lead) = (19.0 / 36.0, 0.6775);
        let expected = [wins, wins * lead + (1.0 - wins) * (1.0 - lead)];
        assert!(chances.zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{:?}", report.lines);
    }
}

#[test]
fn a_rollout_at_a_score_agrees_with_the_search() {
    let race = xgid(&[(8, 2), (6, 4), (5, 3)], &[(9, 2), (6, 5), (4, 3)], "00");
    for away in [[4, 2], [3, 7], [7, 5]] {
        let table = at_score(&race, away, false);
        let (deep, played) = (cube(table, 2, &[]), cube(table, 0, &[("rollout", "72")]));
        let gaps = [deep.no_double - played.no_double, deep.double_take - played.double_take];
        assert!(gaps.iter().all(|gap| gap.abs() < 0.1), "{away:?}: {deep:?} {played:?}");
    }
}

#[test]
fn a_gammon_counts_only_where_the_score_has_a_use_for_it() {
    let before_roll = |away, is_crawford| {
        let report = search(&game(&[]), opening(away, is_crawford), 0, 1, &[]);
        figures(report.insights.get::<BeforeRoll>().unwrap().0)
    };
    let (equity, chances, _) = before_roll([1, 1], false);
    assert!((equity - (2.0 * chances.win - 1.0)).abs() < 1e-4);
    let (equity, keen, _) = before_roll([2, 1], true);
    assert!((equity - (2.0 * keen.win - 1.0 + 2.0 * keen.win_gammon)).abs() < 1e-4);
    assert!(keen.win_gammon > chances.win_gammon && keen.win < chances.win, "it plays otherwise");
}
