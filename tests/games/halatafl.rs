use crate::support::{DRAWN, FIRST_WINS, Rules, SECOND_WINS, moves};

const TWO_IN_A_ROW: &str = "ggg/ggg/2g4/3g3/3f3/3/3 f";

#[test]
fn a_fox_may_stop_after_any_jump_unless_a_switch_or_the_variant_says_otherwise() {
    let listed = |words, position| moves(&Rules::of(words).after(position, "")).join(" ");
    assert_eq!(listed("halatafl", TWO_IN_A_ROW), "d3-c3 d3-d2 d3-e3 d3xd5 d3xd5xb5");
    assert_eq!(listed("halatafl chain-jumps=false", TWO_IN_A_ROW), "d3-c3 d3-d2 d3-e3 d3xd5");
    assert_eq!(listed("halatafl chickens", "ggg/ggg/2g3g/3g3/3f3/3/f2 f"), "d3xd5xb5");
}

#[test]
fn two_ways_round_a_ring_are_two_moves() {
    let state = Rules::of("halatafl").after("ggg/3/3g3/2g1g2/2fg3/3/3 f", "");
    let rings: Vec<_> = moves(&state).into_iter().filter(|mv| mv.ends_with("xc3")).collect();
    assert_eq!(rings, ["c3xc5xe5xe3xc3", "c3xe3xe5xc5xc3"]);
}

#[test]
fn diagonals_run_only_through_every_other_point() {
    let count = |position| Rules::of("halatafl diagonal").after(position, "").count_moves();
    assert_eq!([count("ggg/g2/7/3f3/7/3/3 f"), count("ggg/g2/7/7/3f3/3/3 f")], [8, 4]);
}

#[test]
fn each_ending_has_its_result() {
    let (classic, chickens) = (Rules::of("halatafl"), Rules::of("halatafl chickens"));
    classic.assert_ends("3/3/7/2g4/7/g2/fgg g", "c4-c3", &FIRST_WINS, "no legal move");
    classic.assert_ends("ggg/3/7/3g3/3f3/3/3 f", "d3xd5", &SECOND_WINS, "too few geese");
    classic.assert_ends("", &"c5-c4 d4-d3 c4-c5 d3-d4 ".repeat(2), &DRAWN, "threefold repetition");
    assert_eq!(classic.shuffle("ggg/g1g/7/7/7/3/1f1 g"), (200, "quiet-ply limit"));
    chickens.assert_ends("f1f/3/7/3g3/2g1g2/ggg/ggg g", "d4-d3", &FIRST_WINS, "full pen");
    chickens.assert_ends("ggg/ggg/g5g/3g3/3f3/3/f2 f", "d3xd5", &SECOND_WINS, "too few chickens");
}

#[test]
fn bad_positions_and_moves_are_explained() {
    let classic = Rules::of("halatafl");
    classic.assert_refuses_positions(&[
        ("ggg/ggg/ggggggg/7/7/3/3 g", "0 foxes"),
        ("ggg/ggg/ggggggg/g2f3/7/3/3 g", "14 geese"),
        ("7/ggg/ggggggg/3f3/7/3/3 g", "rank 7"),
        ("ggg/ggg/ggggggg/3f3/7/3/3 w", "g or f"),
    ]);
    let faults = [("d4-d3", "not the mover's"), ("c5-b4", "one step"), ("a5-a6", "stand on a6")];
    classic.assert_refuses_moves("", &faults);
    Rules::of("halatafl geese-retreat=false")
        .assert_refuses_moves("", &[("c5-c4 d4-d3 c4-c5", "toward rank 7")]);
    Rules::of("halatafl chickens")
        .assert_refuses_moves("ggg/ggg/2g3g/3g3/3f3/3/f2 f", &[("d3xd5", "must go on")]);
}

#[test]
fn each_switch_gives_the_other_reading() {
    let listed = |words| moves(&Rules::of(words).after(TWO_IN_A_ROW, "")).join(" ");
    assert_eq!(listed("halatafl must-jump=true"), "d3xd5 d3xd5xb5");
    assert_eq!(listed("halatafl must-go-on=true"), "d3-c3 d3-d2 d3-e3 d3xd5xb5");
    Rules::of("halatafl fewest-geese=8").assert_ends(
        TWO_IN_A_ROW,
        "d3xd5",
        &SECOND_WINS,
        "too few geese",
    );
    let start = |words| Rules::of(words).0.start().position();
    assert_eq!(start("fox-and-geese geese=7"), "3/3/ggggggg/3f3/7/3/3 g");
    assert_eq!(start("halatafl geese=15"), "ggg/ggg/ggggggg/g2f2g/7/3/3 g");
}
