//! Records go through a document whole.

use plywood_core::random::generator;
use plywood_core::text::Lines;
use serde_json::{Value, json};

use super::export::{APPENDIX, outline};
use super::marks::Figure;
use super::*;
use crate::{GAMES, records};

fn try_open(game: &str, text: &str, index: usize) -> Result<crate::Warned<Opened>, InputError> {
    open(&json!({ "game": game, "text": text, "index": index }).to_string().parse().unwrap())
}

fn read(game: &str, text: &str) -> Document {
    try_open(game, text, 0).unwrap().value.document
}

/// Saves a document, and checks that nothing is gone once that is opened from another game.
fn saved(document: &Document) -> String {
    let text = save(document).unwrap().value.text;
    let again = read("wolf", &text);
    assert_eq!(outline(&again), outline(document), "{text}");
    assert_eq!((&again.game, &again.accuracy), (&document.game, &document.accuracy), "{text}");
    assert!(document.tags.iter().all(|tag| again.tags.contains(tag)), "{text}");
    if let Some(ending) = &document.ending {
        let kept = again.ending.unwrap();
        assert_eq!((&kept.scores, &kept.reason), (&ending.scores, &ending.reason), "{text}");
    }
    text
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_pgn_keeps_its_tags_variations_comments_and_marks() {
    let moves = "{Before} 1. e4 $1 {Best by test [%clk 0:01:00]} {[%cal Ge2e4,Rd7d5] [%csl Bd4]} \
                 ({Or} 1. d4 d5 (1... Nf6 $5 {Indian} 2. c4) 2. c4) (1. c4 -- 2. d4) (1. Ke2) 1... e5 0-1";
    let document =
        read("go", &format!("[White \"Ada\"]\n[ECO \"C20\"]\n[Date \"2024.??.??\"]\n\n{moves}"));
    assert_eq!((document.nodes.len(), document.players[0].as_str()), (11, "Ada"));
    assert_eq!(document.nodes[1].unread, [Unread::Aside("(1. Ke2)".to_owned())]);
    assert_eq!(document.nodes[1].marks.len(), 3);
    let text = on_one_line(&saved(&document));
    for part in [
        "[White \"Ada\"]",
        "[Result \"0-1\"]",
        "({Or} 1. d4 d5 (1... Nf6 $5 {Indian} 2. c4) 2. c4) (1. c4 -- 2. d4) 1... e5 0-1",
        "{Best by test [%clk 0:01:00]} {[%cal Ge2e4,Rd7d5] [%csl Bd4]}",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains(APPENDIX), "{text}");
}

#[test]
fn an_sgf_keeps_its_komi_resignation_and_markup() {
    let text = "(;SZ[19]KM[5.5]RE[W+R]PB[Ada]BR[3d]TR[aa];B[pd]C[a\\]b]LB[cc:A]BL[30]\
                (;W[dp];B[pp])(;W[dd]CR[pd](;B[dp])(;B[cp]C[low])))";
    let document = read("chess", text);
    assert_eq!((document.variant.as_deref(), &*document.rules["komi"]), (Some("19x19"), "5.5"));
    assert_eq!((document.nodes.len(), &document.nodes[0].marks[0].figure), (7, &Figure::Triangle));
    let text = saved(&document);
    for part in ["KM[5.5]", "RE[W+R]", "PB[Ada]", "LB[cc:A]", "BL[30]", "(;B[cp]C[low]"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains(APPENDIX), "{text}");
}

/// A game with every kind of note, a variation, and a move that was tried after its end.
fn rich(game: &AnyGame) -> Document {
    let (mut document, mut rng) = (Document::under(game), generator(1, 0));
    let mut states = vec![game.start()];
    document.nodes.push(Node { comment: "Two\nlines".to_owned(), ..Node::default() });
    for parent in [0, 1, 2, 3, 4, 2, 6, 4] {
        let from: &AnyState = &states[parent as usize];
        let is_new = |mv: &String| {
            !document.nodes.iter().any(|it| it.parent == Some(parent) && it.ply.mv == *mv)
        };
        let mv =
            std::iter::repeat_with(|| from.random_move(&mut rng).unwrap()).take(99).find(is_new);
        let Some(mv) = mv else { continue };
        let (id, ply) = (states.len() as u32, Ply::bare(&mv));
        states.push(from.after(&mv).unwrap());
        document.nodes.push(Node { id, parent: Some(parent), ply, ..Node::default() });
    }
    let verdict = Some("Mistake: from +0.10 to #-2".to_owned());
    let judged = Judgement {
        expectation: 0.25,
        score: "#-2".to_owned(),
        grade: Some("mistake".to_owned()),
        verdict,
    };
    (document.nodes[2].judged, document.nodes[3].signs) = (Some(judged), vec![5]);
    document.nodes[6].comment = "<b>Ünï</b> \"quoted\" (aside) [bracket] back\\slash".to_owned();
    document.nodes[4].marks.push(Mark {
        figure: Figure::Arrow,
        from: [0, 0],
        to: [3, 3],
        colour: 'R',
    });
    let scores = (0..game.seats().len()).map(|seat| f64::from(seat == 0)).collect();
    document.ending = Some(Ending { scores, reason: "resignation".to_owned(), tags: Vec::new() });
    document.tags.push(("Event".to_owned(), "An evening".to_owned()));
    (document.end, document.accuracy) = (4, vec![Some(87.5); game.seats().len()]);
    document
}

#[test]
fn every_variant_saves_all_notes_in_a_record_that_the_commands_read() {
    for entry in GAMES.iter().filter(|entry| entry.about().name != "cube") {
        for variant in entry.about().variants {
            let setup = Setup { variant: Some(variant.to_string()), rules: Vec::new() };
            let document = rich(&entry.open(&setup).unwrap());
            let text = saved(&document);
            let game =
                entry.open(&records::stated_setup(entry, Lines::of_text(&text)).unwrap()).unwrap();
            let record = records::read(&game, Lines::of_text(&text)).next().unwrap().1.unwrap();
            assert_eq!(
                (record.moves.len(), record.scores),
                (4, document.ending.map(|it| it.scores)),
                "{text}"
            );
            let has_variations = game.record_format().is_some_and(|format| format.has_variations());
            assert_eq!(text.contains(APPENDIX), !has_variations, "{text}");
        }
    }
}

#[test]
fn an_appendix_holds_what_the_format_cannot_until_the_game_is_changed() {
    let mut document = read("chess", "1. e4 e5 *");
    document.nodes[1].comment = "a set {1, 2}".to_owned();
    let changed = try_open("chess", &saved(&document).replace("1... e5", "1... c5"), 0).unwrap();
    assert_eq!(changed.document.nodes[2].ply.mv, "c7c5");
    assert!(changed.warnings[0].contains("no longer fit"), "{:?}", changed.warnings);
}

#[test]
fn a_cube_that_was_never_turned_is_still_in_the_game() {
    let board = Board::with_rules(
        "backgammon",
        &Setup { variant: None, rules: vec![("cube".into(), "true".into())] },
    );
    let mut document = rich(board.unwrap().game());
    for (node, mv) in
        document.nodes[1..].iter_mut().zip(["no-double", "31", "8/5 6/5", "no-double"])
    {
        node.ply = Ply::bare(mv);
    }
    document.nodes.truncate(5);
    assert_eq!(read("chess", &saved(&document)).rules, document.rules);
}

#[test]
fn a_record_that_would_not_read_back_is_not_saved() {
    let mut document = read("chess", "1. e4 e5 *");
    document.tags.push(("No name".to_owned(), "x".to_owned()));
    assert!(save(&document).is_err_and(|fault| fault.to_string().contains("damage")));
}

#[test]
fn a_game_of_go_is_saved_as_it_is_counted() {
    let position = "2b1bw3/w1b1bw3/2b1bw3/bbbbbw3/4bwwww/bbbbbw3/4bwwww/4bw3/4bw3 b -";
    let board = Board::new("go").unwrap().at(position).unwrap().after("pass pass").unwrap();
    let text = board.ask(&crate::WriteRecord).unwrap().value.text;
    assert!(text.contains("RE[B+1.5]"), "{text}");
    let mut document = read("go", &text);
    (document.ending, document.nodes[2].dead) = (None, Some(Vec::new()));
    assert!(saved(&document).contains("RE[W+5.5]"));
}

#[test]
fn a_text_picks_its_game_variant_and_rules() {
    let xgid = "XGID=-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:0:10";
    for (present, text, expected) in [
        ("chess", "1. 32-28 19-23 2. 28x19 14x23 *", json!(["draughts", "international", {}])),
        ("chess", "[GameType \"21\"]\n1. 11-15 *", json!(["draughts", "english", {}])),
        ("draughts", "[White \"A\"]\n1. Nf3 *", json!(["chess", null, {}])),
        ("go", "1. e4 e5", json!(["go", null, {}])),
        ("go", "1. e4 e5 2. Nf3", json!(["chess", null, {}])),
        ("go", &format!("{} b -", ["13"; 13].join("/")), json!(["go", "13x13", {}])),
        ("mills", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", json!(["chess", null, {}])),
        ("chess", "3/3/4/3/3 w 6 6", json!(["mills", "six", {}])),
        ("chess", xgid, json!(["backgammon", null, {}])),
        (
            "chess",
            "a2:3:0:1,a2:3:0:1,a2:3:0:1 r 1 - A.*O/####",
            json!(["sinpin", null, { "players": "3" }]),
        ),
        ("chess", "R U R' U' F2 D", json!(["cube", null, {}])),
    ] {
        let Document { game, variant, rules, .. } = read(present, text);
        assert_eq!(json!([game, variant, rules]), expected, "{text}");
    }
}

#[test]
fn a_text_that_is_no_game_is_refused_by_the_game_that_it_resembles() {
    for (text, cause) in [
        ("(see above)", "no record, position or list of moves"),
        (" ", "empty"),
        ("e4 e5 Ke3", "illegal move 'Ke3'"),
        ("(;SZ[9];B[ee];W[ee])", "move 2"),
        (" Game 1\n A : 0     B : 0\n  1) 31: 24/19", "line 3"),
        ("[GameType \"20\"]\n1. 32-23 *", "32-23"),
    ] {
        let fault = try_open("chess", text, 0).err().unwrap().to_string();
        assert!(fault.contains(cause) && !fault.contains("--"), "{text}: {fault}");
    }
}

#[test]
fn any_game_of_a_file_can_be_picked_past_a_broken_one() {
    let text = "[White \"A\"]\n1. e5 *\n\n[White \"B\"]\n1. d4 *\n\n[White \"C\"]\n1. c4 1-0";
    let first = try_open("chess", text, 0).unwrap();
    assert_eq!((first.document.players[0].as_str(), first.warnings.len()), ("B", 1));
    let sound: Vec<Value> =
        first.games.iter().map(|game| json!(game)["is_sound"].clone()).collect();
    assert_eq!(sound, [false, true, true]);
    assert_eq!(try_open("chess", text, 2).unwrap().document.players[0], "C");
}

#[test]
fn nodes_that_are_no_tree_are_refused() {
    let sound = read("chess", "1. e4 e5 *");
    let damages: [fn(&mut Document); 5] = [
        |document| document.nodes[1].parent = Some(2),
        |document| document.nodes[0].parent = Some(2),
        |document| document.nodes[2].id = 1,
        |document| document.nodes[2].ply.mv = "e2e4".to_owned(),
        |document| document.end = 9,
    ];
    for damage in damages {
        let mut document = sound.clone();
        damage(&mut document);
        assert!(save(&document).is_err_and(|fault| fault.kind().is_bad_input()), "{document:?}");
    }
}
