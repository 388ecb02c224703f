use plywood_core::{
    EngineOptions, Game, History, Limits, Notation, Position as _, Report, Request, Score, Search,
    Signals,
};
use plywood_go::{Move, Position};

use crate::{after, read, small};

fn engine(threads: usize, hash_mib: usize) -> Box<dyn Search<Position>> {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mib) = (threads, hash_mib);
    small().engine(&options).unwrap()
}

fn search(engine: &mut dyn Search<Position>, position: &Position, nodes: u64) -> Report<Move> {
    engine.search(
        &History::new(position.clone()),
        &Request::new(Limits::nodes(nodes), &Signals::new()),
        &mut |_| {},
    )
}

fn best(position: &Position) -> String {
    position.write_move(*search(&mut *engine(1, 16), position, 300).best().unwrap())
}

#[test]
fn either_side_takes_the_vital_point_of_three() {
    for mover in ["b", "w"] {
        let text = format!(
            "1b1bw1w1w/bbbbwwwww/1b1bw1w1w/bbbbbwwww/bbbbbw1w1/bbbbbwwww/bbbbbbw1w/wwwwbbwww/3wbbw1w {mover} -"
        );
        assert_eq!(best(&read(&text).unwrap()), "B1");
    }
}

#[test]
fn it_captures_dead_stones_before_it_passes() {
    let won = "1b1bbbw1w/bbbbbbwww/1b1bbbw1w/bbbbbbwww/bbbbbbw1w/bbbbbbwww/bbbbbbw1w/bbbbbbwww/w1bbbbw1w w -";
    let passed = after(read(won).unwrap(), "pass").unwrap();
    assert_eq!(best(&passed), "B1");
    assert_eq!(best(&after(passed, "B1 pass").unwrap()), "pass");
}

#[test]
fn stones_in_seki_are_not_dead() {
    let seki = read("1b1bw1w1w/bbbbwwwww/bbbbwwwww/bbbbwwwww/bbbbwwwww/wwwbwwwww/bbwbbbbbb/1bwwwwwwb/bb1ww1wwb b -").unwrap();
    assert_eq!(seki.dead_stones(), []);
    assert_ne!(best(&seki), "C1");
}

#[test]
fn the_tree_is_inherited_until_a_reset() {
    let (mut engine, start) = (engine(1, 16), small().start());
    let first = search(&mut *engine, &start, 600);
    let [own, reply, expected, ..] = first.lines[0].pv[..] else { panic!("{first:?}") };
    let next = start.after(own).after(reply);
    let inherited = search(&mut *engine, &next, 1);
    assert!(inherited.best() == Some(&expected) && inherited.lines[0].support.unwrap().visits > 10);
    engine.reset(0);
    assert_eq!(search(&mut *engine, &start, 600).lines, first.lines);
}

#[test]
fn threads_share_a_tree_that_is_full_and_still_play_a_whole_game() {
    let (mut engine, mut position) = (engine(2, 1), small().start());
    let report = search(&mut *engine, &position, 6000);
    assert!(report.nodes == 6000 && (990..=1000).contains(&report.hash_permille), "{report:?}");
    for _ in 0..400 {
        let Some(&mv) = search(&mut *engine, &position, 20).best() else { break };
        assert!(position.moves().contains(&mv));
        position.play(mv);
    }
    assert!(position.outcome(&[]).is_some());
}

#[test]
fn by_territory_it_leaves_dead_stones_where_they_are() {
    let won = "1b1bbbw1w/bbbbbbwww/1b1bbbw1w/bbbbbbwww/bbbbbbw1w/bbbbbbwww/bbbbbbw1w/bbbbbbwww/w1bbbbw1w b - 1 komi=0.5 rules=japanese";
    assert_eq!(best(&read(won).unwrap()), "pass");
}

#[test]
fn the_tree_does_not_outlive_a_change_of_komi() {
    let (mut engine, start) = (engine(1, 16), small().start());
    let mut share = |komi| match search(&mut *engine, &start.clone().with_komi(komi).unwrap(), 50)
        .lines[0]
        .score
    {
        Score::Lead { win_rate, .. } => win_rate,
        other => panic!("{other}"),
    };
    assert!(share(-5.5) > 0.9 && share(19.5) < 0.1);
}
