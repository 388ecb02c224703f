use plywood_backgammon::{Backgammon, BeforeRoll, CubeDecision, Move, Position, RolloutGames};
use plywood_core::{
    EngineOptions, Game, History, Limits, Notation, Position as _, Probabilities, Report, Request,
    Score, Search, Signals,
};

use crate::{after, cube_game, game, table, xgid};

pub fn search(
    game: &Backgammon,
    table: Position,
    depth: u32,
    threads: usize,
    named: &[(&str, &str)],
) -> Report<Move> {
    let (mut options, signals) = (EngineOptions::default(), Signals::new());
    options.threads = threads;
    options.named =
        named.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let mut request = Request::new(Limits::depth(depth), &signals);
    request.lines = 2;
    game.engine(&options).unwrap().search(&History::new(table), &request, &mut |_| {})
}

pub fn figures(score: Score) -> (f64, Probabilities, Option<f64>) {
    let Score::Equity { equity, probabilities, error, .. } = score else { panic!("{score}") };
    (equity, probabilities, error)
}

#[test]
fn the_opening_plays_of_every_book_are_found() {
    let game = game(&[]);
    for (dice, best) in [
        ("31", "8/5 6/5"),
        ("61", "13/7 8/7"),
        ("42", "8/4 6/4"),
        ("65", "24/13"),
        ("66", "24/18(2) 13/7(2)"),
    ] {
        let table = game.start().with_dice(dice).unwrap();
        for depth in [0, 2] {
            assert_eq!(
                table.write_move(*search(&game, table, depth, 1, &[]).best().unwrap()),
                best
            );
        }
    }
}

#[test]
fn without_filters_the_value_is_that_of_the_whole_tree() {
    fn unpruned(engine: &mut dyn Search<Position>, table: Position, depth: u32) -> f64 {
        let of_play = |&mv: &Move| {
            let next = table.after(mv);
            let of_roll = |&roll: &Move| {
                unpruned(engine, next.after(roll), depth - 1) * f64::from(next.chance_weight(roll))
            };
            -next.moves().iter().map(of_roll).sum::<f64>() / 36.0
        };
        match depth {
            0 => {
                let signals = Signals::new();
                let request = Request::new(Limits::depth(0), &signals);
                figures(engine.search(&History::new(table), &request, &mut |_| {}).lines[0].score).0
            }
            _ => table.moves().iter().map(of_play).fold(f64::MIN, f64::max),
        }
    }
    let (game, table) = (game(&[]), table(&[(20, 1), (9, 1)], &[(18, 1), (8, 1)], "21"));
    let expected = unpruned(&mut *game.engine(&EngineOptions::default()).unwrap(), table, 2);
    for threads in [1, 2] {
        let found =
            figures(search(&game, table, 2, threads, &[("filters", "false")]).lines[0].score).0;
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }
}

#[test]
fn the_last_roll_has_its_exact_cube_decision() {
    // Of the 36 throws, 19 bear off a five and a two, 26 a two and a two, and 34 a lone four.
    for (checkers, wins, action) in [
        (&[(6, 1), (1, 1)][..], 15.0, "no double, take"),
        (&[(5, 1), (2, 1)], 19.0, "double, take"),
        (&[(2, 2)], 26.0, "double, take"),
        (&[(4, 1)], 34.0, "double, pass"),
    ] {
        let table =
            cube_game().read_position(&xgid(checkers, &[(1, 1)], "00"), &mut Vec::new()).unwrap();
        let insights = search(&cube_game(), table, 2, 1, &[]).insights;
        let (cube, equity) = (insights.get::<CubeDecision>().unwrap(), wins / 18.0 - 1.0);
        assert!(
            (cube.no_double - equity).abs() + (cube.double_take - 2.0 * equity).abs() < 1e-3,
            "{cube:?}"
        );
        assert_eq!(cube.action, action);
        let answer = *search(&cube_game(), after(table, "double"), 2, 1, &[]).best().unwrap();
        assert_eq!(answer == Move::Take, action.ends_with("take"));
    }
}

#[test]
fn a_last_play_scores_its_gammon_or_backgammon() {
    for (straggler, points) in [(18, 2.0), (19, 3.0)] {
        let report =
            search(&game(&[]), table(&[(1, 1)], &[(6, 14), (straggler, 1)], "21"), 0, 1, &[]);
        let (equity, chances, _) = figures(report.lines[0].score);
        assert_eq!(
            (equity, chances.win_gammon, chances.win_backgammon),
            (points, 1.0, points - 2.0)
        );
    }
}

#[test]
fn a_rollout_is_narrow_and_the_same_on_any_threads() {
    let (game, race) =
        (game(&[]), table(&[(12, 2), (8, 3), (6, 5)], &[(11, 2), (9, 3), (5, 5)], "42"));
    let [one, two] = [1, 2].map(|threads| search(&game, race, 0, threads, &[("rollout", "72")]));
    assert_eq!((&one.lines, one.insights.get()), (&two.lines, Some(&RolloutGames(72))));
    let (equity, _, error) = figures(one.lines[0].score);
    // The plain results of so few games would leave an interval of about 0.2.
    assert!(error.is_some_and(|error| 0.0 < error && error < 0.04), "{error:?}");
    assert!((equity - figures(search(&game, race, 2, 1, &[]).lines[0].score).0).abs() < 0.05);
}

#[test]
fn a_rollout_that_ends_after_a_turn_is_a_search_of_depth_2() {
    let (game, table) = (game(&[]), game(&[]).start());
    let before_roll = |depth, named| {
        figures(search(&game, table, depth, 1, named).insights.get::<BeforeRoll>().unwrap().0).0
    };
    // The lines of depth 1 look one roll beyond the first, and 36 games have each first throw once.
    let truncated = before_roll(0, &[("rollout", "36"), ("truncate", "1")]);
    assert!((truncated - before_roll(1, &[])).abs() < 0.01, "{truncated}");
    assert!((truncated - before_roll(0, &[])).abs() > 1e-3, "{truncated}");
}

#[test]
fn under_the_jacoby_rule_a_gammon_counts_only_after_a_double() {
    let text = xgid(&[(1, 4)], &[(18, 15)], "00");
    for (rule, no_double) in [("cube", 2.0), ("jacoby", 1.0)] {
        let game = game(&[(rule, "true")]);
        let table = game.read_position(&text, &mut Vec::new()).unwrap();
        for (depth, named) in [(0, &[][..]), (2, &[]), (1, &[("rollout", "36")])] {
            let report = search(&game, table, depth, 1, named);
            let line = report.lines.iter().find(|line| line.pv[0] == Move::NoDouble).unwrap();
            assert!((figures(line.score).0 - no_double).abs() < 0.02, "{rule}: {}", line.score);
        }
        let points = |moves| after(table, moves).outcome(&[]).unwrap().points();
        assert_eq!(points("no-double 11 1/off(4)"), Some(no_double as u32));
        assert_eq!(points("double take 11 1/off(4)"), Some(4));
    }
}

#[test]
fn of_two_equal_plays_the_one_that_bears_more_off_is_chosen() {
    let table = table(&[(1, 3), (2, 1), (3, 1)], &[(1, 3), (2, 1)], "51");
    let report = search(&game(&[]), table, 0, 1, &[]);
    assert_eq!(report.lines[0].score, report.lines[1].score);
    assert_eq!(table.write_move(*report.best().unwrap()), "3/off 1/off");
}
