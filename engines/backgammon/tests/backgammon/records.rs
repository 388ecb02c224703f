use plywood_backgammon::Backgammon;
use plywood_core::random::{generator, random_move};
use plywood_core::record::{Record, RecordFormat, RecordedMove};
use plywood_core::text::Lines;
use plywood_core::{Game, InputError, Notation, Position as _};

use crate::{after, cube_game, game};

fn read(game: &Backgammon, text: &str) -> Vec<Result<Record, InputError>> {
    game.read(Lines::new(std::io::Cursor::new(text.to_owned())).unwrap()).collect()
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
