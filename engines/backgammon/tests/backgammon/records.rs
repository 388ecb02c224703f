use plywood_backgammon::Backgammon;
use plywood_core::random::{generator, random_move};
use plywood_core::record::{Record, RecordFormat, RecordedMove};
use plywood_core::text::Lines;
use plywood_core::{Game, InputError, Notation, Position as _};

use crate::{after, cube_game, game};

fn read(game: &Backgammon, text: &str) -> Vec<Result<Record, InputError>> {
    game.read(Lines::of_text(text)).collect()
}

#[test]
fn a_session_reads_back_as_it_was_played() {
    for game in [game(&[]), cube_game()] {
        let (mut session, mut text, mut records) =
            (game.session().unwrap(), String::new(), Vec::new());
        for seed in 0..30 {
            let mut rng = generator(seed, 0);
            let mut table = if seed == 3 {
                after(game.start().with_dice("31").unwrap(), "8/4")
            } else {
                game.start_by_lot(&mut rng)
            };
            let mut record = Record::new(table.write_position());
            while let Some(mv) = random_move(&table, &mut rng) {
                record.moves.push(RecordedMove::new(table.write_move(mv)));
                table.play(mv);
            }
            record.scores = Some(table.outcome(&[]).unwrap().scores().to_vec());
            text += &session(&record).unwrap();
            records.push(record);
        }
        let summary = |record: Record| (record.start, record.moves, record.scores);
        let found = read(&game, &text).into_iter().map(|record| summary(record.unwrap()));
        assert!(found.eq(records.into_iter().map(summary)), "{text}");
    }
}

#[test]
fn a_broken_game_names_its_line_and_the_rest_go_on() {
    let text = " 3 point match\n\n Game 1\n Ann Lee : 0     Bob : 0\n  1) 31: 8/5 6/4\n\n Game 2\n Ann Lee : 0     Bob : 1\n  1)                             61: 13/7 8/7\n  2) 21: 13/10                    Doubles => 2\n  3)  Drops                       Wins 1 point\n";
    let [first, second] = &read(&cube_game(), text)[..] else { panic!() };
    assert!(first.as_ref().unwrap_err().to_string().starts_with("line 5: illegal move"));
    let second = second.as_ref().unwrap();
    assert_eq!(
        (second.players.join("-"), &second.scores),
        ("Ann Lee-Bob".to_owned(), &Some(vec![0.0, 1.0]))
    );
    assert!(
        read(&game(&[]), text)[1].as_ref().unwrap_err().to_string().contains("--rule cube=true")
    );
}

#[test]
fn titles_scores_resignations_and_odd_names_are_kept() {
    let text = "Club final\n 7 point match\n Game 4\n #1 : 3      ;b : 5\n  1) 31: 8/5 6/5        42: ???\n  2) Resigned Game            Wins 2 points\nThanks for playing\n";
    let game = game(&[]);
    let record = read(&game, text).remove(0).unwrap();
    assert_eq!(record.players, ["#1", ";b"]);
    assert_eq!((record.moves.len(), &record.scores), (3, &Some(vec![0.0, 1.0])));
    let written = game.write(&record).unwrap();
    for part in
        ["; Club final", " Game 4\n #1 : 3 ", " ;b : 5\n", "42: ???", "Wins 2 points", "Thanks"]
    {
        assert!(written.contains(part), "{written}");
    }
}

#[test]
fn a_board_may_be_set_at_the_start_or_later() {
    let text = " Game 1\n a : 0     b : 0\n; Set Pos=-a-A----------------------/0\n  1)                          21: 24/21\n; Set Pos=-----B------------------a-/0\n  2) 21: 5/2\n";
    let game = game(&[]);
    let record = read(&game, text).remove(0).unwrap();
    let xgid = "XGID=----------------------a-A-:0:0:1:00:0:0:0:0:10";
    assert_eq!(record.start, crate::read(xgid).unwrap().write_position());
    assert!(record.moves[1].leads_to.is_some());
    assert_eq!(read(&game, &game.write(&record).unwrap()).remove(0).unwrap().moves, record.moves);
}

#[test]
fn a_set_board_brings_its_cube_and_a_tag_the_jacoby_rule() {
    let text = "; [Jacoby \"On\"]\n 0 point match\n Game 1\n a : 0     b : 0\n; Set Pos=-b----E-C---eD---c-e---AB-/-2\n  1) 31: 8/5 6/5\n";
    let setup = game(&[]).stated_setup(Lines::of_text(text));
    assert_eq!(Vec::from_iter(setup.rules.iter().map(|(name, _)| name)), ["cube", "jacoby"]);
    let jacoby = game(&[("jacoby", "true")]);
    let xgid = "XGID=-ba---E-C---dE---c-e----B-:2:-1:-1:00:0:0:1:0:10";
    let expected = jacoby.read_position(xgid, &mut Vec::new()).unwrap().write_position();
    assert_eq!(read(&jacoby, text).remove(0).unwrap().start, expected);
    let refusal = read(&game(&[]), text).remove(0).unwrap_err().to_string();
    assert!(refusal.contains("cube=true"), "{refusal}");
}

#[test]
fn a_title_stays_a_title_whatever_it_says() {
    let game = game(&[]);
    let text = "Set Pos=?\n[Variation \"x\"]\n Game 1\n a : 0     b : 0\n  1) 31: 8/5 6/5\n";
    let record = read(&game, text).remove(0).unwrap();
    assert_eq!(read(&game, &game.write(&record).unwrap()).remove(0).unwrap().moves, record.moves);
}

#[test]
fn another_variation_is_refused_for_its_whole_match() {
    let games = " 3 point match\n Game 1\n a : 0     b : 0\n Game 2\n a : 1     b : 0\n";
    let found = read(&game(&[]), &format!("; [Variation \"NackGammon\"]\n{games}{games}"));
    let is_refused = |game: &Result<_, InputError>| {
        game.as_ref().is_err_and(|error| error.to_string().contains("'NackGammon'"))
    };
    assert_eq!(Vec::from_iter(found.iter().map(is_refused)), [true, true, false, false]);
}
