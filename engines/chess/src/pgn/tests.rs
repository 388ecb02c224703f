use std::path::Path;

use plywood_core::random::{generator, random_move};
use plywood_core::record::{Note, Record, RecordFormat, RecordedMove};
use plywood_core::text::Lines;
use plywood_core::{Notation, Position as _, Score};
use proptest::prelude::*;

use super::*;

fn read(text: &str) -> Vec<Result<Record, InputError>> {
    Chess::default().read(Lines::of_text(text)).collect()
}

fn moves_of(record: &Record) -> String {
    record.moves.iter().map(|mv| mv.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn outline(text: &str) -> Vec<String> {
    let outline =
        |game: Result<_, InputError>| game.map_or_else(|e| e.to_string(), |g| moves_of(&g));
    read(text).into_iter().map(outline).collect()
}

#[test]
fn one_game_reads_alike_however_it_is_saved() {
    for text in [
        "[Event \"x\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O 1-0\n",
        "[Event \"x\"][Site \"C:\\\"]\n\n\n[Black \"a \"b\" c\"]1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5 4.0-0",
        "% escape\n1. e4 {a (\n[%clk 1] ; b} 1... e5 ; 2. d4\n2. ♘f3!? $14 Nf6 +/- 3. Bc4 Bc5 4. O-O *",
        "1. e4 (1. d4 d5 (1... f5 {)}) 1-0) e5$1 2. Nf3 Nf6 3. Bc4 3. ... Bc5 4. O-O\n\n1-0\n1-0\u{1A}",
        "1. e4= e5+/= 2. Nf3± Nf6+- 3. Bc4 Bc5 4. 0 - 0!± 1/2 - 1/2",
        "[WhiteElo 1850][Variant \"wild/2\"] 1. e4 ↑ e5⇆ 2. Nf3!?→ Nf6(?) 3. Bc4±⊞ Bc5 4. O-O*",
        "[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 {both left} 0-0",
        "e2e4, e7e5, g1f3, g8f6, f1c4, f8c5, e1g1",
    ] {
        assert_eq!(outline(text), ["e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1"], "{text}");
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_results_or_tags() {
    for text in [
        "[Event \"a\"]\n1. e4 e5\n[Event \"b\"]\n1. d4",
        "1. e4 e5 1/2-1/2 1. d4 *",
        "1. e4 e5 1 - 0 1. d4 *",
        "1. e4 e5* 1. d4*",
        "1. e4\n1... e5\n1. d4",
    ] {
        assert_eq!(outline(text), ["e2e4 e7e5", "d2d4"], "{text}");
    }
    assert_eq!(
        outline("[Event \"a\"]\n[Event \"b\"]\n1. e4 -- 2. d4 Z0 3. c4 <>"),
        ["", "e2e4 0000 d2d4 0000 c2c4 0000"]
    );
}

#[test]
fn a_game_of_tags_alone_stays_apart() {
    let text = "[White \"a\"]\n\n[Site \"s\"]\n[White \"b\"]\n[Result \"0-0\"]\n\n0-0\n\n[White \"c\"] 1. e4";
    let games: Vec<_> = read(text).into_iter().map(Result::unwrap).collect();
    let shapes: Vec<_> = games.iter().map(|game| (game.tags.len(), game.moves.len())).collect();
    assert_eq!(shapes, [(1, 0), (3, 0), (1, 1)]);
    assert!(Chess::default().write(&games[1]).unwrap().ends_with("\n0-0\n\n"));
}

#[test]
fn a_comment_below_a_result_is_about_the_next_game() {
    let games = read("1. e4 1-0 {won\nfast}\n\n{round two}\n[Event \"b\"] 1. d4 *\n\n{the end}");
    let [Ok(first), Ok(second)] = &games[..] else { panic!("{games:?}") };
    let found = [&first.moves[0].notes, &second.preface, &second.moves[0].notes].map(Vec::clone);
    assert_eq!(
        found,
        ["won fast", "round two", "the end"].map(|text| [Note::Comment(text.into())])
    );
}

#[test]
fn a_result_that_disagrees_is_told() {
    for (text, warning) in [
        (
            "[Result \"1-0\"] 1. e4 0-1",
            "the Result tag is 1-0, but the moves end in 0-1, which counts",
        ),
        ("1. f3 e5 2. g4 Qh4# 1-0", "the result is 1-0, but the moves end otherwise: checkmate"),
        ("[Result \"0-1\"] 1. f3 e5 2. g4 Qh4# *", ""),
    ] {
        assert_eq!(read(text).remove(0).unwrap().warnings.concat(), warning);
    }
}

#[test]
fn a_broken_game_names_its_line_and_the_next_is_read() {
    for (broken, fault) in [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", "line 3: illegal move 'Ke3'"),
        ("1. e4 { never\nclosed", "line 2: a comment opens"),
        ("1. e4\n(1. d4 d5 1-0", "line 3: a variation opens"),
        ("1. e4 ) e5", "line 2: a ) closes nothing"),
        ("[White]\n[Black \"b\"]\n1. e4 *", "line 2: '[White]' is not a tag"),
        ("1. Nf3 e5 2. c3 e4 3. g3 e3 4. Dxe3", "line 2: illegal move 'Dxe3': D is no piece"),
        (
            &("[Mine \"1\"]\n".repeat(100_000) + "1. e4 *"),
            "line 1001: a game has at most 1000 tags",
        ),
        ("[FEN \"8/8 w\"]\n1. e4 *", "line 2: "),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 2: the variant 'Atomic'"),
        ("1. e4 f5 2. Qh5+ --", "line 2: a side that is in check"),
    ] {
        let games = outline(&format!("[Event \"a\"]\n{broken}\n[Event \"b\"]\n1. d4 {{ok}} *"));
        assert!(games[0].starts_with(fault), "{games:?}");
        assert_eq!(games[1..], ["d2d4"]);
    }
}

#[test]
fn a_game_is_written_in_the_export_format() {
    let mut record = Record::new("4k3/8/8/8/8/8/8/R3K3 b Q - 0 7".to_owned());
    record.players = vec![r#"a "b"\"#.to_owned(), "c\n".to_owned()];
    record.clocks = vec![None, Some("1+0.01".to_owned())];
    record.moves = ["e8d8", "e1c1", "d8c7"].map(|mv| RecordedMove::new(mv.to_owned())).into();
    (record.moves[1].score, record.moves[1].depth) = (Some(Score::Mate(9)), Some(20));
    record.scores = Some(vec![1.0, 0.0]);
    record.remark = Some("said } 0-1".to_owned());
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a \"b\"\\"]
[Black "c\\n"]
[Result "1-0"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 7"]
[PlyCount "3"]
[BlackTimeControl "1+0.01"]

7... Kd8 8. O-O-O+ {+M17/20} 8... Kc7 {said ) 0-1} 1-0

"#;
    assert_eq!(Chess::default().write(&record).unwrap(), expected);
}

#[test]
fn tags_comments_signs_and_variations_are_kept() {
    let text = "{head}\n[Black \"b\"]\n[Mine \"1\"]\n[Mine \"2\"]\n{first} 1. e4!? {two\nlines} \
        (1. d4 $1 ( 1. Ke9 {no} )) e5 +/- ; rest }\n2. Nf3 1-0 {last}";
    let mut record = read(text).remove(0).unwrap();
    record.moves[2].notes.push(Note::Variation(vec!["f2f4".to_owned(), "e5f4".to_owned()]));
    let written = Chess::default().write(&record).unwrap();
    let (tags, moves) = written.split_once("\n\n").unwrap();
    assert!(tags.contains("[Black \"b\"]") && tags.ends_with("[Mine \"1\"]\n[Mine \"2\"]"));
    assert_eq!(
        moves.trim().replace('\n', " "),
        "{head} {first} 1. e4 $5 {two lines} (1. d4 $1 (1. Ke9 {no})) 1... e5 $16 {rest )} \
         2. Nf3 {last} (2. f4 exf4) 1-0"
    );
}

#[test]
fn a_castling_right_names_its_file_only_if_another_rook_stands_outside() {
    let record = Record::new("rr2k2r/8/8/8/8/8/8/1R2KR1R w FBha - 0 1".to_owned());
    let text = Chess::default().write(&record).unwrap();
    assert!(text.contains(" w FQkq - "), "{text}");
    assert_eq!(read(&text)[0].as_ref().unwrap().start, record.start);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back(seed: u64, chess960: bool, name in r#"[a"\\\]\[{}%é ]{1,90}"#) {
        let chess = if chess960 { Chess::CHESS960 } else { Chess::default() };
        let mut rng = generator(seed, 0);
        let mut position = chess.random_start(&mut rng);
        let mut record = Record::new(position.write_position());
        while let Some(mv) = random_move(&position, &mut rng).filter(|_| record.moves.len() < 200) {
            record.moves.push(RecordedMove::new(position.write_move(mv)));
            position.play(mv);
        }
        record.players = vec![name.clone(), "b".to_owned()];
        record.scores = Some(position.outcome(&[]).map_or(vec![0.5; 2], |end| end.scores().into()));
        record.line = Some(1);
        record.preface = vec![Note::Comment("[%clk 1] # {a".to_owned())];
        let expected = record.clone();
        record.remark = Some(name);
        let mut games = read(&chess.write(&record).unwrap());
        let mut game = games.pop().unwrap().unwrap();
        game.tags.clear();
        game.moves.last_mut().unwrap().notes.pop();
        prop_assert_eq!((games.len(), game), (0, expected));
    }

    #[test]
    fn no_text_makes_the_reader_panic_or_hang(
        text in r#"(e4|e5|1\.|1-0|--|\[Event "|\[FEN "|"\]|[\]\[(){}";$%\\é♘ \n]){0,40}"#,
    ) {
        prop_assert!(read(&text).len() <= text.len());
    }
}

#[test]
#[ignore = "reads ../shared/data/pgn"]
fn the_sample_files_give_their_published_counts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/pgn");
    let sources = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let rows = sources.lines().map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let rows: Vec<_> =
        rows.filter(|row| row.get(1).is_some_and(|name| name.ends_with(".pgn"))).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let lines = Lines::open(&folder.join(row[1])).unwrap();
        let plies: Vec<_> =
            Chess::default().read(lines).map(|game| game.unwrap().moves.len()).collect();
        let counts = [plies.len(), plies.iter().sum()].map(|count| count.to_string());
        assert_eq!(counts, row[2..4], "{}", row[1]);
    }
}
