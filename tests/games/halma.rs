use crate::support::{Board, DRAWN, FIRST_WINS, Rules, board, place, ranks};

/// The position in which the players have swapped camps with those opposite, after some changes.
fn arrived(rules: &Rules, carried: &[(&str, &str)], mover: char) -> String {
    let start = board(&rules.0.start()).into_iter();
    let mut board: Board =
        start.map(|((file, rank), piece)| ((15 - file, 15 - rank), piece)).collect();
    for (from, to) in carried {
        let piece = board.remove(&place(from)).unwrap();
        board.insert(place(to), piece);
    }
    format!("{} {mover}", ranks(&board, 16))
}

#[test]
fn a_player_is_home_when_its_target_is_full_and_not_all_of_it_is_the_opponents() {
    let two = Rules::of("halma");
    two.assert_ends(
        &arrived(&two, &[("l1", "k1"), ("e16", "h8")], 'a'),
        "k1-l1",
        &FIRST_WINS,
        "home",
    );
    let spoiled = arrived(&two, &[("l1", "k1"), ("p1", "h9"), ("e16", "p1")], 'a');
    two.assert_ends(&spoiled, "k1-l1", &FIRST_WINS, "home");
}

#[test]
fn a_team_wins_when_both_partners_are_home() {
    let four = Rules::of("halma four");
    let short = [("m1", "l1"), ("d16", "e16"), ("d1", "h8"), ("m16", "h10")];
    four.assert_ends(
        &arrived(&four, &short, 'a'),
        "l1-m1 h8-h7 e16-d16",
        &[1.0, 0.0, 1.0, 0.0],
        "home",
    );
    // A partner in the target is no spoiler.
    let swapped = [("p1", "h5"), ("a16", "p1"), ("h5", "a16"), ("d1", "h8"), ("m16", "h10")];
    assert_eq!(four.after(&arrived(&four, &swapped, 'a'), "").outcome(), None);
}

#[test]
fn a_game_is_drawn_by_repetition_and_by_length() {
    let two = Rules::of("halma");
    two.assert_ends("", &"e16-f16 l1-k1 f16-e16 k1-l1 ".repeat(2), &DRAWN, "threefold repetition");
    let mut plies = 0;
    two.wander(1, 2000, |_| plies += 1);
    assert_eq!(plies, 1000);
}

#[test]
fn a_typed_chain_is_one_move_and_is_drawn_with_its_stops() {
    let state =
        Rules::of("halma").after("", "d14-e13 l1-k1 e13-f12 k1-l1 c14-d14 l1-k1 c13-d12 k1-l1");
    assert_eq!(state.read_move("a14-c12-e12").unwrap().text, "a14-e12");
    assert_eq!(state.strokes("a14-e12").unwrap().len(), 2);
}

#[test]
fn bad_positions_and_moves_are_explained() {
    let (two, four) = (Rules::of("halma"), Rules::of("halma four"));
    let (of_two, of_four) = (two.0.start().position(), four.0.start().position());
    two.assert_refuses_positions(&[(&of_four, "rank 4"), (&of_two.replace(" a", " c"), "a or b")]);
    four.assert_refuses_positions(&[(&of_two, "19 pieces")]);
    let faults = [("pass", "no other move"), ("e16-h16", "neither"), ("d16-f16-h16", "f16-h16")];
    two.assert_refuses_moves("", &faults);
    let nearly = arrived(&two, &[("p1", "h9"), ("e16", "h7")], 'a');
    two.assert_refuses_moves(&nearly, &[("l1-k1", "must stay")]);
}

#[test]
fn each_switch_gives_the_other_reading() {
    let strict = Rules::of("halma blocked-home=false");
    let spoiled = arrived(&strict, &[("l1", "k1"), ("p1", "h9"), ("e16", "p1")], 'a');
    assert_eq!(strict.after(&spoiled, "k1-l1").outcome(), None);
    let beside = Rules::of("halma four partners=beside");
    let short = [("m1", "l1"), ("d16", "h8"), ("m16", "h10")];
    beside.assert_ends(&arrived(&beside, &short, 'a'), "l1-m1", &[1.0, 1.0, 0.0, 0.0], "home");
    Rules::of("halma most-plies=2").assert_ends("", "e16-f16 l1-k1", &DRAWN, "ply limit");
    // From m1 the only way to m3 leads out of the target, over l1 to k1 and over l2.
    let detour = [("m2", "h8"), ("m3", "h12"), ("e16", "h10")];
    let can_jump = |words| {
        let rules = Rules::of(words);
        rules.after(&arrived(&rules, &detour, 'a'), "").read_move("m1-m3").is_ok()
    };
    assert!(can_jump("halma") && !can_jump("halma leave-target=false"));
}
