use std::collections::BTreeSet;

use crate::support::{DRAWN, FIRST_WINS, Rules, SECOND_WINS, moves, run_with};

#[test]
fn pieces_wrap_merge_and_slide() {
    for (before, mv, after) in [
        // Round both edges, and no rank crowns.
        ("7w/8/8/4b3/8/8/8/8 w", "h8-a1", "8/8/8/4b3/8/8/8/w7 b"),
        // Two friends become a king, and so do a king and a man.
        ("1b6/8/8/8/8/8/1w6/w7 w", "a1-b2", "1b6/8/8/8/8/8/1W6/8 b"),
        ("1b6/8/8/8/8/8/1W6/w7 w", "b2-a1", "1b6/8/8/8/8/8/8/W7 b"),
        // The jumped piece slides to the jumper's left: past the jumper's side, and round the edge.
        ("1b6/8/8/8/3b4/2w5/8/8 w", "c3xe5", "1b6/8/8/4w3/2b5/8/8/8 b"),
        ("1b6/8/8/8/wb6/w7/8/8 w", "a3xc5", "1b6/8/8/2w5/w6b/8/8/8 b"),
        ("8/8/8/4b3/3w4/8/8/w7 b", "e5xc3", "8/8/8/8/4w3/2b5/8/w7 w"),
        // It merges with a friend, or leaves a rank that is full.
        ("1b6/8/8/8/2bb4/2w5/8/8 w", "c3xe5", "1b6/8/8/4w3/2B5/8/8/8 b"),
        ("1b6/8/8/8/wwwbwwww/2w5/8/8 w", "c3xe5", "1b6/8/8/4w3/www1wwww/8/8/8 b"),
    ] {
        assert_eq!(Rules::of("toroidal").after(before, mv).position(), after);
    }
}

#[test]
fn a_jump_must_go_on_unless_it_lands_on_a_friend() {
    let listed = |position| moves(&Rules::of("toroidal").after(position, "")).join(" ");
    assert_eq!(listed("1b6/8/5b2/8/3b4/2w5/8/8 w"), "c3xe5xg7");
    assert_eq!(listed("1b6/8/3b4/2w5/1b6/w7/8/8 w"), "a3xc5 c5xe7");
}

#[test]
fn each_ending_has_its_result() {
    let rules = Rules::of("toroidal");
    rules.assert_ends("8/8/8/8/3b4/2w5/8/8 w", "c3xe5", &FIRST_WINS, "no piece in heaven");
    rules.assert_ends("8/8/8/b3b3/1b1b4/2w5/8/8 w", "", &SECOND_WINS, "no legal move");
    let (kings, there_and_back) = ("8/8/8/4B3/8/8/8/W7 w", "a1-b2 e5-f6 b2-a1 f6-e5 ");
    rules.assert_ends(kings, &there_and_back.repeat(2), &DRAWN, "threefold repetition");
    assert_eq!(rules.shuffle("8/8/8/4B3/B7/8/8/WW6 w"), (100, "quiet-ply limit"));
}

#[test]
fn bad_positions_and_moves_are_explained() {
    let rules = Rules::of("toroidal");
    rules.assert_refuses_positions(&[
        ("1b6/8/8/8/8/8/8/WWWWWWW1 w", "14 men"),
        ("b7/8/8/8/8/8/8/1w6 w", "neither side"),
        ("1k6/8/8/8/8/8/8/w7 w", "rank 8"),
    ]);
    rules.assert_refuses_moves(
        "",
        &[("c3-c4", "diagonally forward"), ("c3-d4 f6-e5 a3-b4", "must"), ("d4-e5", "no piece")],
    );
}

/// `tables verify` derives each value again from the moves, by the rules alone.
#[test]
fn the_tables_of_three_pieces_hold_every_position_and_hold_up() {
    let cache = tempfile::tempdir().unwrap();
    // For either side to move and either colour: the placings in which each side has a piece in heaven.
    let two_men_against_one = 2 * 2 * 32 * (63 * 62 / 2 - 32 * 31 / 2);
    for (table, positions) in [("m-m", 2 * 32 * 31), ("mm-m", two_men_against_one)] {
        let built = run_with(cache.path(), &format!("tables build toroidal-standard-{table}"), &[]);
        let counts = ["wins", "draws", "losses"].map(|count| built[count].as_u64().unwrap());
        assert_eq!(counts.iter().sum::<u64>(), positions, "{table}");
    }
    let solved = run_with(cache.path(), "solve toroidal --fen", &["8/8/8/8/3b4/2w5/8/W7 w"]);
    assert_eq!((&solved["value"], &solved["plies"]), (&"win".into(), &1.into()));
    run_with(cache.path(), "tables verify", &[]);
}

#[test]
fn each_switch_gives_the_other_reading() {
    let listed = |rule: &str, position| {
        moves(&Rules::of(&format!("toroidal {rule}")).after(position, "")).join(" ")
    };
    let onto_friend = "1b6/8/3b4/2w5/1b6/w7/8/8 w";
    assert_eq!(listed("jump-merge=goes-on", onto_friend), "a3xc5xe7 c5xe7");
    assert_eq!(listed("jump-merge=never", onto_friend), "c5xe7");
    assert_eq!(listed("kings-merge=false", "1b6/8/8/8/8/8/1W6/w7 w"), "a1-h2 b2-a3 b2-c1 b2-c3");
    let stuck = "8/8/8/b3b3/1b1b4/2w5/8/8 w";
    Rules::of("toroidal stuck=draws").assert_ends(stuck, "", &DRAWN, "no legal move");
    let (kings, there_and_back) = ("8/8/8/4B3/8/8/8/W7 w", "a1-b2 e5-f6 b2-a1 f6-e5 ");
    Rules::of("toroidal repetition=false quiet-plies=12").assert_ends(
        kings,
        &there_and_back.repeat(3),
        &DRAWN,
        "quiet-ply limit",
    );
}

#[test]
fn a_piece_that_slides_after_the_move_is_not_in_the_way_of_it() {
    let (usual, late) = (Rules::of("toroidal"), Rules::of("toroidal slide=after-move"));
    let mut differences = 0;
    usual.wander(300, 200, |state| {
        let (own, other) = (moves(state), moves(&late.after(&state.position(), "")));
        differences += usize::from(own != other);
        let first_legs =
            |moves: Vec<String>| BTreeSet::from_iter(moves.iter().map(|mv| mv[..5].to_owned()));
        assert_eq!(first_legs(own), first_legs(other), "{}", state.position());
    });
    assert!(differences > 0);
}
