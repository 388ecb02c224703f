use plywood_backgammon::{Backgammon, Move};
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
    let for_money = read(&game(&[]), &text.replace("3 point", "0 point")).remove(1);
    assert!(for_money.unwrap_err().to_string().contains("--rule cube=true"));
}

#[test]
fn titles_scores_resignations_and_odd_names_are_kept() {
    let text = "Club final\n 7 point match\n Game 4\n #1 : 3      ;b : 5\n  1) 31: 8/5 6/5        42: ???\n  2) Resigned Game            Wins 2 points\nThanks for playing\n";
    let game = game(&[]);
    let record = read(&game, text).remove(0).unwrap();
    assert_eq!(record.players, ["#1", ";b"]);
    assert_eq!(played(&game, &record).0, ["31", "8/5 6/5", "no-double", "42"]);
    assert_eq!(record.scores, Some(vec![0.0, 1.0]));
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

/// The moves of a record, and the position at its end.
fn played(game: &Backgammon, record: &Record) -> (Vec<String>, String) {
    let moves: Vec<_> = record.moves.iter().map(|mv| mv.text.clone()).collect();
    let start = game.read_position(&record.start, &mut Vec::new()).unwrap();
    let end = moves.iter().fold(start, |table, mv| table.after(table.read_move(mv).unwrap()));
    (moves, end.write_position())
}

#[test]
fn a_match_is_written_as_its_games_and_each_reads_back_at_its_score() {
    let game = game(&[("match", "5")]);
    let (mut session, mut text, mut games) = (game.session().unwrap(), String::new(), Vec::new());
    for seed in 0..12 {
        let mut rng = generator(seed, 0);
        let mut table = game.start_by_lot(&mut rng);
        let (mut record, mut moves) = (Record::new(table.write_position()), Vec::new());
        while let Some(mv) = random_move(&table, &mut rng) {
            let text = table.write_move(mv);
            match mv {
                Move::Start(_) => games.push((std::mem::take(&mut moves), table.write_position())),
                _ => moves.push(text.clone()),
            }
            record.moves.push(RecordedMove::new(text));
            table.play(mv);
        }
        games.push((moves, table.write_position()));
        text += &session(&record).unwrap();
    }
    assert!(text.matches(" 5 point match").count() == 12 && !text.contains("[Start"), "{text}");
    assert!(text.contains(")  Drops   ") && !text.contains(")  Drops\n"), "{text}");
    let plain = crate::game(&[]);
    let records: Vec<_> = read(&plain, &text).into_iter().map(Result::unwrap).collect();
    assert!(records.iter().all(|record| record.warnings.is_empty()));
    assert_eq!(Vec::from_iter(records.iter().map(|record| played(&plain, record))), games);
    let mut again = plain.session().unwrap();
    assert_eq!(String::from_iter(records.iter().map(|record| again(record).unwrap())), text);
}

#[test]
fn a_lone_game_at_match_point_is_the_crawford_game_unless_it_shows_otherwise() {
    let game = game(&[]);
    let head = " 7 point match\n Game 9\n a : 6     b : 2\n  1) 31: 8/5 6/5              ";
    for (entry, score, warnings) in
        [("42: 8/4 6/4", "6-2 to 7, Crawford", 1), ("Doubles => 2", "6-2 to 7", 0)]
    {
        let record = read(&game, &format!("{head}{entry}\n")).remove(0).unwrap();
        let start = game.read_position(&record.start, &mut Vec::new()).unwrap();
        assert_eq!(start.occasion().unwrap().match_score.unwrap(), score);
        assert_eq!(record.warnings.len(), warnings);
        let again = read(&game, &game.write(&record).unwrap()).remove(0).unwrap();
        assert_eq!((again.start, again.warnings.len()), (record.start, 0));
    }
}

#[test]
fn sgf_gives_the_same_games_as_mat() {
    let sgf = "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[Ann]PB[Bob]RU[Crawford]RE[B+4R]\n\
        ;W[41miih]A[0][miih E ver 3 0.7]\n;B[65aggl];W[double];B[take];W[21xvfe]C[Why?]\n;PL[B]DI[44])\n\
        (;FF[4]GM[6]MI[length:5][game:1][ws:0][bs:4]PW[Ann]PB[Bob]RU[Crawford:CrawfordGame];B[31qtst])";
    let mat = " 5 point match\n Game 1\n Ann : 0        Bob : 0\n  1) 41: 13/9 9/8             65: 24/13\n\
        2) Doubles => 2                Takes\n  3) 21: 24/22 6/5            44: ???\n                              Wins 4 points\n\
        Game 2\n Ann : 0        Bob : 4\n  1)                          31: 8/5 6/5\n";
    let game = game(&[]);
    let summary = |text| {
        let records = read(&game, text).into_iter().map(Result::unwrap);
        Vec::from_iter(records.map(|it| (played(&game, &it), it.players, it.round, it.scores)))
    };
    assert_eq!((summary(sgf).len(), summary(sgf)), (2, summary(mat)));
    for (from, to, cause) in [
        ("GM[6]", "GM[1]", "line 1: this SGF has no GM[6]"),
        ("RU[Crawford]", "RU[Nackgammon]", "line 1: the variation 'Nackgammon'"),
        ("aggl", "aggm", "line 3: illegal move"),
        ("aggl", "agg", "line 3: cannot read '65agg'"),
    ] {
        let found = read(&game, &sgf.replacen(from, to, 1));
        let refusal = found[0].as_ref().unwrap_err().to_string();
        assert!(refusal.starts_with(cause) && found[1].is_ok(), "{refusal}");
    }
}

#[test]
fn sgf_may_set_the_board_and_the_cube_and_a_beaver_survives_both_formats() {
    let sgf = "(;GM[6]RU[Jacoby];PL[B]DI[41];PL[B]AE[a:y]AW[f][f][y]AB[u][s][q];CV[2];CP[b]\
        ;B[double];W[double];B[take];B[31qtst])";
    let setup = game(&[]).stated_setup(Lines::of_text(sgf));
    assert_eq!(Vec::from_iter(setup.rules.iter().map(|it| &it.0)), ["cube", "jacoby", "beavers"]);
    let game = game(&[("jacoby", "true"), ("beavers", "true")]);
    let record = read(&game, sgf).remove(0).unwrap();
    let xgid = "XGID=a---A-A-A----------b------:1:1:1:00:0:0:3:0:10";
    assert_eq!(record.start, crate::read(xgid).unwrap().write_position());
    assert_eq!(played(&game, &record).0, ["double", "beaver", "31", "8/5 6/5"]);
    let mat = game.write(&record).unwrap();
    assert_eq!(game.stated_setup(Lines::of_text(&mat)), setup);
    assert_eq!(played(&game, &read(&game, &mat).remove(0).unwrap()), played(&game, &record));
}
