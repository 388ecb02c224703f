use plywood_core::record::{Note, Record, RecordFormat};
use plywood_core::text::Lines;
use plywood_core::{Game, InputError, Notation, Setup};
use plywood_go::{Go, read_first_game};

use crate::small;

fn read(text: &str) -> Vec<Result<Record, InputError>> {
    small().read(Lines::of_text(text)).collect()
}

fn moves(record: &Record) -> String {
    record.moves.iter().map(|mv| mv.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_keeps_its_main_line_names_comments_and_variations() {
    let text = "mail header\n(;GM[1]SZ[9]KM[7.5]PlayerBlack[a\\]b]PW[Ünal]RE[W+R]AddBlack[aa:ba]\n[cc]BR[3k]\n\
                ;W[ee]C[one (;\\\\\ntwo](;B[ai](;W[tt])(;W[dd]C[)]))(;B[bb];W[]))";
    let mut record = read(text).remove(0).unwrap();
    assert_eq!(
        (record.start.as_str(), moves(&record).as_str()),
        ("bb7/9/2b6/9/9/9/9/9/9 w -", "E5 A1 pass")
    );
    assert_eq!(
        (record.players.join(" "), &record.scores),
        ("a]b Ünal".to_owned(), &Some(vec![0.0, 1.0]))
    );
    assert_eq!(record.moves[0].notes, [Note::Comment("one (;\\\ntwo".to_owned())]);
    assert_eq!(record.moves[1].notes, [Note::Aside("(;B[bb];W[])".to_owned())]);
    assert_eq!(record.moves[2].notes, [Note::Aside("(;W[dd]C[)])".to_owned())]);
    assert_eq!(read(&small().write(&record).unwrap()).remove(0).unwrap().moves, record.moves);

    record.moves[0].notes = vec![Note::Variation(vec!["D4".to_owned(), "pass".to_owned()])];
    let written = small().write(&record).unwrap();
    assert!(written.contains("BR[3k]"), "{written}");
    assert_eq!(
        read(&written).remove(0).unwrap().moves[0].notes,
        [Note::Aside("(;W[df];B[])".to_owned())]
    );
}

#[test]
fn marks_clocks_and_signs_are_kept() {
    let text = "(;SZ[9];N[start];B[ee]BL[59.5]BM[2]TR[aa][bb];TR[cc];W[cc]LB[dd:a\\]]C[why])";
    let record = read(text).remove(0).unwrap();
    assert!(record.moves[0].notes.contains(&Note::Glyph(4)));
    let written = small().write(&record).unwrap();
    let nodes = ";N[start]\n;B[ee]BL[59.5]BM[2]TR[aa][bb];TR[cc]\n;W[cc]C[why]LB[dd:a\\]]\n)\n";
    assert!(written.ends_with(nodes), "{written}");
}

#[test]
fn variations_after_the_last_move_and_play_after_two_passes_are_kept() {
    for (text, main_line, kept) in [
        ("(;SZ[9];B[ee](;C[resigns])(;W[cc]C[why not]))", "E5", "(;W[cc]C[why not])"),
        ("(;SZ[9]AB[cc](;C[hint])(;B[ee]))", "", "(;B[ee])"),
        ("(;SZ[9];B[ee];W[];B[];W[cc])", "E5 pass pass C7", ";B[]\n;W[cc]"),
    ] {
        let record = read(text).remove(0).unwrap();
        let written = small().write(&record).unwrap();
        assert!(moves(&record) == main_line && written.contains(kept), "{written}");
        assert_eq!(read(&written).remove(0).unwrap().moves, record.moves);
    }
}

#[test]
fn a_bracket_at_every_move_needs_no_stack() {
    let text = format!("(;SZ[9]{}(;B[aa]{})", "(;\n".repeat(50_000), ")\n".repeat(50_001));
    assert_eq!(moves(&read(&text).remove(0).unwrap()), "A9");
}

#[test]
fn a_broken_game_names_its_place_and_the_rest_go_on() {
    for (text, reason) in [
        ("(;SZ[9]\n;B[aa]\n;W[aa])", "line 3: move 2: illegal move 'A9': the point is taken"),
        ("(;SZ[9];B[ee];Wcc;B[gg])", "'W' has no [value]"),
        ("(;SZ[9];B[ee]W[cc])", "two moves"),
        ("SZ[9];B[ee];W[cc])", "outside any game"),
        ("(;SZ[9];B[zz])", "'zz' is not a point"),
        ("(;SZ[21];B[aa])", "2 to 19 lines"),
        ("(;SZ[9]AW[ab][ba];B[aa])", "suicide"),
        ("(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])", "move 2: illegal move 'B8'"),
        ("(;GM[6]SZ[9])", "not Go"),
        ("(;SZ[9:13])", "square"),
        ("(;SZ[9]KM[lots])", "not a number"),
        ("(;SZ[9];B[aa];AW[ab][ba])", "no liberty"),
        ("(;SZ[9]\n;B[aa] 12)", "line 2: '1' is out of place"),
    ] {
        let [Err(error), Ok(next)] = &read(&format!("{text}(;SZ[9];B[ee])"))[..] else {
            panic!("{text}")
        };
        assert!(error.to_string().contains(reason), "{error}");
        assert_eq!(moves(next), "E5");
    }
    for (text, reason) in [("(;SZ[9];B[aa", "ends inside"), ("1. e4 e5", "not SGF")] {
        assert!(
            matches!(&read(text)[..], [Err(error)] if error.to_string().contains(reason)),
            "{text}"
        );
    }
}

#[test]
fn a_handicap_as_moves_and_the_files_own_komi_are_kept() {
    let record = read("(;SZ[9]HA[2]KM[0.5];B[gc];B[cg];W[ee])").remove(0).unwrap();
    assert_eq!(
        (&*record.start, &*moves(&record)),
        ("9/9/6b2/9/9/9/2b6/9/9 w - komi=0.5 handicap=2", "E5")
    );
    let written = small().write(&record).unwrap();
    assert!(written.contains("KM[0.5]") && !written.contains("KM[7.5]"), "{written}");
}

#[test]
fn the_named_charset_is_heeded() {
    // The second byte of this letter is a backslash.
    let bytes = b"(;CA[Shift_JIS]SZ[9];B[ee]C[\x94\x5C];W[cc])".to_vec();
    let record = small().read(Lines::new(std::io::Cursor::new(bytes)).unwrap()).next();
    let record = record.unwrap().unwrap();
    assert_eq!(moves(&record), "E5 C7");
    assert_eq!(record.moves[0].notes, [Note::Comment("能".to_owned())]);
}

#[test]
fn each_game_of_a_collection_has_its_own_size_komi_and_charset() {
    let bytes = b"(;SZ[9]KM[7.5]CA[koi8-r]PB[\xF1\xCE])\n(;SZ[3]CA[windows-1251]PB[\xDF\xED];KM[6,5];B[aa])";
    let lines = Lines::new(&bytes[..]).unwrap();
    let games: Vec<_> = small().read(lines).map(Result::unwrap).collect();
    let found: Vec<_> = games.iter().map(|game| (&*game.start, &*game.players[0])).collect();
    assert_eq!(found, [("9/9/9/9/9/9/9/9/9 b -", "Ян"), ("3/3/3 b - komi=6.5", "Ян")]);
    let start = small().read_position(&games[1].start, &mut Vec::new()).unwrap();
    assert_eq!((start.size(), start.komi()), (3, 6.5));
}

#[test]
fn the_komi_is_the_users_or_else_the_files_and_none_is_invented() {
    let given = Setup { variant: None, rules: vec![("komi".to_owned(), "2".to_owned())] };
    for (game, root, komi, warning) in [
        (small(), "AP[foxwq]KM[50]", 0.5, "KM[50] was read as"),
        (small(), "AP[foxwq]RU[Chinese]KM[375]", 7.5, "KM[375] was read as"),
        (small(), "KM[50]RU[Tibetan]", 50.0, "not known here"),
        (small(), "HA[2]", 0.0, "without KM"),
        (small(), "PB[a]PW[b]", 7.5, "without KM"),
        (Go::new(&given).unwrap(), "KM[6.5]", 2.0, "had komi 6.5"),
    ] {
        let record =
            game.read(Lines::of_text(&format!("(\nSZ[9]{root})"))).next().unwrap().unwrap();
        assert_eq!(game.read_position(&record.start, &mut Vec::new()).unwrap().komi(), komi);
        assert!(record.warnings.concat().contains(warning), "{:?}", record.warnings);
        let written = game.write(&record).unwrap().replace("PL[W]", "");
        assert_eq!(written, format!("(;FF[4]GM[1]CA[UTF-8]SZ[9]{root}\n)\n"));
    }
}

#[test]
fn what_other_rules_allow_and_what_is_set_up_is_played_and_written_back() {
    let kos =
        "AB[ba][ab][bc][be][af][bg][ga][fb][gc][cf]AW[ca][db][cc][ce][df][cg][ha][ib][hc][bb][gb]";
    let cycle = format!("SZ[9]{kos};B[cb];W[bf];B[hb];W[bb];B[cf];W[gb]");
    for (game, end, warnings) in [
        ("RU[NZ]SZ[3]AB[aa]AW[ab][bb][ca];B[ba];W[cc]", "2w/ww1/2w b", 0),
        ("SZ[3]AB[aa]AW[ab][bb][ca];B[ba]", "2w/ww1/3 w", 1),
        ("SZ[3];B[aa];AE[aa]AW[cc];B[bb]", "3/1b1/2w w", 0),
        (&format!("RU[Japanese]{cycle}"), "1bw3bw1/bw1w1bw1w/", 0),
        (&format!("RU[AGA]{cycle}"), "1bw3bw1/bw1w1bw1w/", 1),
        (&cycle, "1bw3bw1/bw1w1bw1w/", 1),
    ] {
        let text = format!("(;KM[7.5]{game})");
        let record = read(&text).remove(0).unwrap();
        assert_eq!(record.warnings.len(), warnings, "{game}");
        let written = small().write(&record).unwrap();
        assert_eq!(read(&written).remove(0).unwrap().moves, record.moves);
        let last =
            read_first_game(Lines::of_text(&written), &small().start()).unwrap().pop().unwrap();
        assert!(last.write_position().starts_with(end), "{}", last.write_position());
    }
}

#[test]
fn a_pass_that_was_put_in_is_not_counted() {
    let positions =
        read_first_game(Lines::of_text("(;SZ[9];B[aa];B[bb];W[cc])"), &small().start()).unwrap();
    assert_eq!(Vec::from_iter(positions.iter().map(|at| at.stones().count())), [0, 1, 2, 3]);
}

#[test]
fn an_escaped_colon_stays_escaped() {
    let record = read(r"(;SZ[9]AP[a\:b:1];B[aa]C[x\:y]LB[aa:\:\\])").remove(0).unwrap();
    let written = small().write(&record).unwrap();
    assert!(written.contains(r"AP[a\:b:1]") && written.contains(r"C[x:y]LB[aa:\:\\]"), "{written}");
}

#[test]
fn a_game_beyond_the_limit_is_one_error() {
    let games = read(&format!("(;SZ[9]{})", ";B[];W[]\n".repeat(60_000)));
    assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("200000 nodes")));
}

#[test]
fn a_game_is_written_with_its_rules_and_its_handicap_and_read_back_with_them() {
    for (rules, root, start) in [
        ("chinese", "RU[Chinese]HA[3]", "w - handicap=3"),
        ("aga", "RU[AGA]HA[3]", "w - rules=aga handicap=3"),
        ("japanese", "RU[Japanese]HA[3]", "w - rules=japanese"),
        ("plain", "RU[Chinese]AB", "w -"),
    ] {
        let game = crate::game("9x9", &[("rules", rules), ("handicap", "3")]).unwrap();
        let written = game.write(&Record::new(game.start().write_position())).unwrap();
        let record = read(&written).remove(0).unwrap();
        assert!(
            written.contains(root) && record.start.ends_with(start),
            "{written} {}",
            record.start
        );
        assert_eq!(
            crate::read(&record.start).unwrap().lead_without(&[]),
            game.start().lead_without(&[])
        );
    }
}
