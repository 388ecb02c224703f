use plywood_core::random::{generator, random_move};
use plywood_core::{Game, MoveFault, Notation, Position as _, Seat, Turn};

use crate::{cube_game, game, read, table};

#[test]
fn every_phase_survives_its_text() {
    for game in [
        game(&[]),
        cube_game(),
        game(&[("cube", "true"), ("opening", "standard")]),
        game(&[("beavers", "true"), ("jacoby", "true")]),
        game(&[("match", "3"), ("opening", "standard")]),
    ] {
        for seed in 0..40 {
            let mut rng = generator(seed, 0);
            let mut table = Some(game.start_by_lot(&mut rng));
            while let Some(now) = table {
                let mut warnings = Vec::new();
                assert_eq!(game.read_position(&now.write_position(), &mut warnings), Ok(now));
                assert_eq!(warnings, [""; 0]);
                // An XGID cannot say that a double was declined or passed, or that a game opens.
                if matches!(now.turn(), Turn::Player(_)) && now.outcome(&[]).is_none() {
                    let (_, xgid) = now.other_notations().remove(0);
                    assert_eq!(game.read_position(&xgid, &mut warnings), Ok(now));
                }
                table = random_move(&now, &mut rng).map(|mv| now.after(mv));
            }
        }
    }
}

#[test]
fn an_xgid_is_seen_by_the_side_on_roll() {
    let checkers = "-b----E-C---eE---c-d----AA";
    let [bottom, top] =
        ["1", "-1"].map(|turn| read(&format!("XGID={checkers}:0:0:{turn}:31:0:0:0:0:10")).unwrap());
    assert_eq!([bottom.turn(), top.turn()], [Turn::Player(Seat(1)), Turn::Player(Seat(0))]);
    assert!(crate::plays(&bottom).iter().all(|play| play.starts_with("bar/")));
    assert!(crate::plays(&top).iter().all(|play| !play.contains("bar")));
    assert_eq!(bottom.picture().points, top.picture().points);
}

#[test]
fn a_match_id_gives_the_dice_the_cube_and_the_score_unless_the_rules_forbid_them() {
    // The example of GNU Backgammon's manual: 52 to play in a match to 9, with the cube at 2.
    let mut warnings = Vec::new();
    let text = "4HPwATDgc/ABMA:QYkqASAAIAAA";
    let xgid = &read(text).unwrap().other_notations()[0].1;
    assert_eq!(xgid, "XGID=-b----E-C---eE---c-e----B-:1:-1:1:52:4:2:0:9:10");
    let table = game(&[("cube", "false")]).read_position(text, &mut warnings).unwrap();
    assert_eq!(
        (table.picture().dice, table.turn(), warnings.len()),
        (vec![5, 2], Turn::Player(Seat(1)), 2)
    );
}

#[test]
fn the_ids_may_have_labels_and_either_order() {
    let expected = read("4HPwATDgc/ABMA:cIkFAAAAAAAE").unwrap();
    for text in [
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cIkFAAAAAAAE",
        "Match ID: cIkFAAAAAAAE Position ID: 4HPwATDgc/ABMA",
        "cIkFAAAAAAAE:4HPwATDgc/ABMA",
    ] {
        assert_eq!(read(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn an_id_keeps_its_jacoby_rule_and_its_beavers() {
    let xgid = |flags| format!("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:{flags}:0:10");
    let ids = |last| format!("4HPwATDgc/ABMA:cIkFAAAAAAA{last}");
    let flags = (0..4).map(xgid).zip(["E", "A", "E:beavers", "A:beavers"]);
    for (text, last) in flags.chain([(ids("A"), "A"), (ids("E"), "E")]) {
        let mut warnings = Vec::new();
        assert_eq!(
            cube_game().read_position(&text, &mut warnings).unwrap().write_position(),
            ids(last)
        );
        assert!(warnings.is_empty(), "{warnings:?}");
    }
}

#[test]
fn a_bad_position_is_refused_with_the_reason() {
    for (text, reason) in [
        ("", "not a position"),
        ("4HPwATDgc/ABM", "13 characters"),
        ("4HPwATDgc/ABMé", "only letters"),
        ("//////////////", "80 checkers"),
        ("AAAAAAAAAAAAAA", "no checkers"),
        ("4HPwATDgc/ABMA:cIkHAAAAAAAA", "die"),
        ("4HPwATDgc/ABMA:cAsAAAAAAAAE", "marked as over"),
        ("AQAAAAAAAgAAAA", "both sides"),
        ("XGID=-b----E-C---eE---c-e----C-:0:0:1:31:0:0:0:0:10", "16 checkers"),
        ("XGID=Ab----E-C---eE---c-e----A-:0:0:1:31:0:0:0:0:10", "place 1"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:71:0:0:0:0:10", "not a roll"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:2:31:0:0:0:0:10", "turn"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0", "3 fields"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
    let offered = "4HPwATDgc/ABMA:cBEAAAAAAAAE";
    assert_eq!(crate::plays(&read(offered).unwrap()), ["pass", "take"]);
    let refusal = game(&[("cube", "false")]).read_position(offered, &mut Vec::new()).unwrap_err();
    assert!(refusal.to_string().contains("--rule cube=true"), "{refusal}");
}

#[test]
fn a_play_is_read_in_any_spelling() {
    let hitting = table(&[(25, 1), (13, 2)], &[(2, 1), (14, 1), (16, 1)], "22");
    for text in [
        "bar/23* 13/11*/9* 13/11",
        "25/23 13/11(2) 11/9",
        "13/11*(2), 11/9*, Bar/23*",
        "b/23 13/11*9 13/11",
    ] {
        let mv = hitting.read_move(text).unwrap();
        assert_eq!(hitting.write_move(mv), "bar/23* 13/11* 13/9*", "{text}");
    }
    let one_blot = table(&[(24, 1)], &[(7, 1)], "65");
    for (text, meant) in [("24/13", "24/13"), ("24/18/13", "24/18*/13"), ("24/13*", "24/18*/13")] {
        assert_eq!(one_blot.write_move(one_blot.read_move(text).unwrap()), meant);
    }
    assert!(matches!(
        table(&[(24, 1)], &[(7, 1), (6, 1)], "65").read_move("24/13"),
        Err(MoveFault::Ambiguous(_))
    ));
}

#[test]
fn a_bad_play_is_refused_with_the_reason() {
    let start = |dice| game(&[]).start().with_dice(dice).unwrap();
    for (table, text, reason) in [
        (start("51"), "24/19 6/5", "19 is blocked"),
        (start("31"), "7/4 6/5", "no checker on 7"),
        (start("31"), "5/8 5/6", "24 down"),
        (start("31"), "8/4 6/5", "does not take"),
        (start("31"), "8/5* 6/5", "no blot"),
        (start("31"), "pass", "can be played"),
        (start("61"), "6/off 6/5", "home"),
        (start("33"), "8/5(2)", "4 times"),
        (start("31"), "8/5(9)", "cannot read"),
        (table(&[(25, 1), (8, 2)], &[(1, 1)], "31"), "8/4", "enter first"),
        (game(&[]).start(), "8/5 6/5", "rolled first"),
    ] {
        let error = table.read_move_or_explain(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
