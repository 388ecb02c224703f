use std::io::Cursor;

use plywood_core::random::generator;
use plywood_core::record::Record;
use plywood_core::text::Lines;
use plywood_view::AnyState;
use rand::Rng;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::support::{
    Board, DRAWN, FIRST_WINS, Place, Rules, SECOND_WINS, assert_successors, beyond, board, moves,
    run, run_with,
};

const VARIANTS: [&str; 7] =
    ["german", "english", "international", "russian", "brazilian", "italian", "pool"];
const DIAGONAL: [Place; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

fn rules(variant: &str) -> Rules {
    Rules::of(&format!("draughts {variant}"))
}

/// One piece's moves, a square at a time.
struct Twin<'a> {
    variant: &'a str,
    /// The board without the piece.
    board: Board,
    piece: char,
}

impl Twin<'_> {
    fn size(&self) -> i8 {
        if self.variant == "international" { 10 } else { 8 }
    }

    fn is_forward(&self, way: Place) -> bool {
        self.piece.is_uppercase() || (way.1 > 0) == (self.piece == 'w')
    }

    fn slides(&self) -> bool {
        self.piece.is_uppercase() && !["english", "italian"].contains(&self.variant)
    }

    /// The empty squares in a line: all of them, or only the first.
    fn line(&self, from: Place, way: Place, is_long: bool) -> Vec<Place> {
        let is_open = |at: &Place| {
            [at.0, at.1].iter().all(|line| (0..self.size()).contains(line))
                && !self.board.contains_key(at)
        };
        let steps = 1..if is_long { 10 } else { 2 };
        steps.map(|steps| beyond(from, way, steps)).take_while(is_open).collect()
    }

    /// Where each chain ends, what it takes, and the piece that it leaves there.
    fn chains(&self, at: Place, taken: &[Place]) -> Vec<(Place, Vec<Place>, char)> {
        let (is_free, mut chains) =
            (!["german", "english", "italian"].contains(&self.variant), Vec::new());
        for way in DIAGONAL.into_iter().filter(|&way| is_free || self.is_forward(way)) {
            let run_up = if self.slides() { self.line(at, way, true).len() as i8 } else { 0 };
            let over = beyond(at, way, run_up + 1);
            let is_prey = |other: &char| {
                let is_immune =
                    self.variant == "italian" && other.is_uppercase() && self.piece.is_lowercase();
                !other.eq_ignore_ascii_case(&self.piece) && !is_immune
            };
            if self.board.get(&over).is_some_and(is_prey) && !taken.contains(&over) {
                let mut found = Vec::new();
                for landing in self.line(over, way, self.slides() && is_free) {
                    let piece =
                        if self.variant == "russian" { self.arrived(landing) } else { self.piece };
                    let twin = Twin { board: self.board.clone(), piece, ..*self };
                    found.extend(twin.chains(landing, &[taken, &[over]].concat()));
                }
                let goes_on = |chain: &(_, Vec<_>, _)| chain.1.len() > taken.len() + 1;
                let must_go_on = found.iter().any(goes_on);
                chains.extend(found.into_iter().filter(|chain| goes_on(chain) == must_go_on));
            }
        }
        if chains.is_empty() && !taken.is_empty() {
            chains.push((at, taken.to_vec(), self.arrived(at)));
        }
        chains
    }

    fn arrived(&self, at: Place) -> char {
        let far_rank = if self.piece == 'w' { self.size() - 1 } else { 0 };
        if at.1 == far_rank { self.piece.to_ascii_uppercase() } else { self.piece }
    }

    fn after(&self, to: Place, taken: &[Place], piece: char) -> Board {
        let mut board = self.board.clone();
        board.retain(|at, _| !taken.contains(at));
        board.insert(to, piece);
        board
    }
}

fn slow_successors(state: &AnyState, variant: &str) -> Vec<Board> {
    let (before, mover) = (board(state), state.position().chars().next().unwrap());
    let (mut steps, mut captures) = (Vec::new(), Vec::new());
    for (&from, &piece) in before.iter().filter(|(_, piece)| piece.eq_ignore_ascii_case(&mover)) {
        let mut twin = Twin { variant, board: before.clone(), piece };
        twin.board.remove(&from);
        for way in DIAGONAL.into_iter().filter(|&way| twin.is_forward(way)) {
            steps.extend(
                twin.line(from, way, twin.slides())
                    .into_iter()
                    .map(|to| twin.after(to, &[], twin.arrived(to))),
            );
        }
        for (to, taken, arrived) in twin.chains(from, &[]) {
            let kings: Vec<_> = taken.iter().map(|at| before[at].is_uppercase()).collect();
            let precedence = match variant {
                "international" | "brazilian" => (taken.len(), false, 0, Vec::new()),
                "italian" => (
                    taken.len(),
                    piece.is_uppercase(),
                    kings.iter().filter(|&&it| it).count(),
                    kings,
                ),
                _ => Default::default(),
            };
            captures.push((precedence, from, twin.after(to, &taken, arrived)));
        }
    }
    captures.sort();
    if !["german", "english"].contains(&variant) {
        captures.dedup();
    }
    let Some((highest, ..)) = captures.last().cloned() else { return steps };
    captures.into_iter().filter(|it| it.0 == highest).map(|(.., board)| board).collect()
}

#[test]
fn every_variant_agrees_with_a_slow_twin_along_random_games() {
    for variant in VARIANTS {
        rules(variant)
            .wander(12, 200, |state| assert_successors(state, slow_successors(state, variant)));
    }
}

/// Scattered kings make the long chains, rings and ties that games seldom do.
#[test]
fn every_variant_agrees_with_a_slow_twin_among_kings() {
    for variant in VARIANTS {
        let (rules, mut rng) = (rules(variant), generator(5, 0));
        let mut numbers: Vec<_> = (1..=if variant == "international" { 50 } else { 32 }).collect();
        for _ in 0..400 {
            numbers.shuffle(&mut rng);
            // Those that may be men are so half of the time.
            let last = numbers.len() as u8;
            let mut name = |&at: &u8| {
                let is_man = at > 5 && at <= last - 5 && rng.random();
                format!("{}{at},", if is_man { "" } else { "K" })
            };
            let [white, black] = [&numbers[..2], &numbers[2..12]]
                .map(|side| side.iter().map(&mut name).collect::<String>());
            let text = format!("W:W{white}:B{black}");
            let state = rules.after(&text, "");
            assert_successors(&state, slow_successors(&state, variant));
        }
    }
}

#[test]
fn the_published_counts_are_met() {
    for (variant, depth, leaves) in [
        ("english", 10, 18_391_564),
        ("international", 9, 41_022_423),
        ("russian", 10, 22_444_032),
        ("brazilian", 10, 21_560_022),
        ("italian", 10, 17_761_384),
        ("pool", 10, 22_435_955),
    ] {
        assert_eq!(
            run(&format!("perft draughts --variant {variant} --depth {depth}"))["nodes"],
            leaves
        );
    }
}

#[test]
fn the_variants_differ_in_their_captures() {
    for (variant, position, expected) in [
        ("german", "W:WKa1:Bd4", "a1xe5"),
        ("german", "W:Wc5:Bd4", "c5-b6 c5-d6"),
        ("german", "W:Wa3,g3:Bb4,d6,f4", "a3xe7 g3xc7"),
        // A man that is crowned stops there.
        ("english", "W:W11:B6,7", "11x2"),
        ("english", "W:WK22:B10,11,18,19,1", "22x8 22x24 22x6"),
        ("english", "W:WK26:B14,15,22,23", "26x17x10x19x26 26x19x10x17x26"),
        ("international", "W:WK46:B19", "46x10 46x14 46x5"),
        ("international", "W:W28,35:B22,30,12", "28x8"),
        ("international", "W:W38:B22,23,32,33", "38x38"),
        // A man that reaches the far rank goes on as a king, goes on as a man, or stops.
        ("russian", "W:Wb6:Bc7,f6", "b6:g5 b6:h4"),
        ("pool", "W:Wb6:Bc7,e7", "9x11"),
        ("brazilian", "W:Wb6:Bc7,f6", "b6xd8"),
        // A king lands where it can go on.
        ("russian", "W:WKa1:Bc3,f4", "a1:g3 a1:h2"),
        // The examples of the Italian federation's articles 6.6 to 6.10.
        ("italian", "W:WK21,31:B10,18,27", "31x6"),
        ("italian", "W:WK23,31:B19,26,27", "23x21"),
        ("italian", "W:WK23:B19,K28", "23x32"),
        ("italian", "W:WK30:B10,12,18,K20,K26,27", "30x5"),
        ("italian", "W:WK31:B18,20,K27,K28", "31x13 31x15"),
    ] {
        let mut expected: Vec<_> = expected.split(' ').collect();
        expected.sort();
        assert_eq!(moves(&rules(variant).after(position, "")), expected, "{position}");
    }
    assert_eq!(rules("italian").after("W:Wb1:Ba8", "b1-a2").position(), "B:W25:B1");
    rules("italian").assert_refuses_moves("W:W22:BK18", &[("22x13", "cannot capture a king")]);
    // A man that only passes the far rank is not crowned.
    assert_eq!(rules("international").after("W:W12:B8,9,35", "12x14").position(), "B:W14:B35");
}

#[test]
fn each_ending_has_its_result() {
    rules("german").assert_ends("W:Wc3:Bd4", "c3xe5", &FIRST_WINS, "no piece left");
    // Black starts, and so has the first seat.
    rules("english").assert_ends("W:W32,23,31:B28", "31-26", &SECOND_WINS, "no legal move");
    let twice = "a3-b4 h6-g5 b4-a3 g5-h6 ".repeat(2);
    rules("german").assert_ends("W:WKa3:BKh6", &twice, &DRAWN, "threefold repetition");
    for (variant, position, end) in [
        ("german", "W:WKa3,Kc1:BKh6,Kf8", (80, "quiet-ply limit")),
        ("english", "W:WK29,K30:BK3,K4", (80, "quiet-ply limit")),
        ("russian", "W:WKa3,Kc1:BKh6,Kf8", (30, "quiet-ply limit")),
        ("international", "W:WK47,K48:BK3,K4", (50, "quiet-ply limit")),
        ("international", "W:WK47,48,49:BK3", (32, "endgame limit")),
        ("international", "W:WK47:BK3,4", (10, "endgame limit")),
        ("international", "W:WK47:BK3", (10, "endgame limit")),
    ] {
        assert_eq!(rules(variant).shuffle(position), end, "{position}");
    }
}

#[test]
fn positions_and_moves_are_read_as_programs_write_them() {
    let rules = rules("international");
    for text in [
        "W:W31-33,K50:B1,2",
        "W:B2,1:WK50,33,32,31.",
        "[FEN \"W:W31,32,33,K50:B01,02:H0:F1\"]",
        " w : w 31 - 33, k50 : b 1-2 ",
    ] {
        assert_eq!(rules.after(text, "").position(), "W:W31-33,K50:B1,2");
    }
    let usual = rules.after("", "32-28 19-23 28x19").position();
    for moves in ["1. 32-28 19-23 2.28:19!", "1.32-28 1... 19–23, 28-19", "d4-e5 g7-f6 e5xg7"] {
        assert_eq!(rules.after("", moves).position(), usual);
    }
    let ambiguous = "W:WK47:B14,19,29,31,42";
    assert_eq!(moves(&rules.after(ambiguous, "")), ["47x38x20x9x36", "47x38x24x13x36"]);
    assert_eq!(rules.after(ambiguous, "47x33x24x13x36").position(), "B:WK36:B14");
    rules.assert_refuses_moves(ambiguous, &[("47x36", "ambiguous"), ("47x38", "which is 4")]);
}

#[test]
fn bad_positions_and_moves_are_explained() {
    rules("english").assert_refuses_positions(&[
        ("W:W21-32", "as in B:W21-32:B1-12"),
        ("X:W21:B1", "W or B"),
        ("W:W21:W1", "begins with B"),
        ("W:W33:B1", "White's pieces: there is no square '33'"),
        ("W:W21:B21", "21 holds two"),
        ("W:W4:B5", "write K4"),
        ("W:W20-32:B1", "there are 13"),
        ("W:W25-21:B1", "no range"),
        ("W:W21:B", "cannot have moved last"),
        ("W:W21:B1:Q", "follows the pieces"),
    ]);
    rules("german").assert_refuses_positions(&[("W:Wa2:Bb8", "light"), ("W:Wj2:Bb8", "off the")]);
    rules("german").assert_refuses_moves(
        "",
        &[
            ("c3-e5", "one square diagonally forward"),
            ("c3-c4", "light square"),
            ("b2-c3", "c3 is taken"),
            ("b6-a5", "not the mover's"),
            ("c3-d4 f6-e5 a3-b4", "must capture"),
            ("c3", "cannot read"),
        ],
    );
}

/// `tables verify` derives each value again from the moves, by the rules alone.
#[test]
fn the_tables_of_three_pieces_hold_up_and_give_known_values() {
    let cache = tempfile::tempdir().unwrap();
    for (variant, position, value) in [
        ("english", "W:WK14,K15:BK1", "win"),
        ("english", "W:WK32:BK1", "draw"),
        // Two kings beat one only where it must land right behind its prey.
        ("german", "B:WKa3,Kc1:BKh8", "loss"),
        ("international", "B:WK47,K48:BK5", "draw"),
        ("international", "B:WK46:BK5", "loss"),
    ] {
        let tables = format!("draughts-{variant}-mm-m");
        run_with(cache.path(), &format!("tables build {tables}"), &[]);
        let solve = format!("solve draughts --variant {variant} --fen {position}");
        assert_eq!(run_with(cache.path(), &solve, &[])["value"], value, "{position}");
    }
    run_with(cache.path(), "tables verify", &[]);
}

/// The moves and the scores of each game, or its fault.
fn outline(variant: &str, pdn: &str) -> Vec<String> {
    let (rules, lines) = (rules(variant), Lines::new(Cursor::new(pdn.to_owned())).unwrap());
    let describe = |record: Record| {
        let moves: Vec<_> = record.moves.iter().map(|mv| mv.text.as_str()).collect();
        format!("{} {:?}", moves.join(" "), record.scores.unwrap_or_default())
    };
    let games = rules.0.record_format().unwrap().read(lines);
    games.map(|game| game.map_or_else(|error| error.to_string(), describe)).collect()
}

#[test]
fn pdn_is_read_with_its_results_notes_and_faults() {
    let pdn = "[GameType \"20,W,10,10,N2,0\"]\n1. 32-28! {a} 19-23 (18-23 $2) 2.28x19(?) 14:23 2-0\n\
               [Result \"1-1\"][FEN \"B:W28:B09\"]\n1... 09-13 *\n\
               [Event \"c\"]\n1. 32-28 19-23\n2. 31-26 0-2\n\
               [GameType \"21\"]\n1. 11-15 1-0\n\
               [GameType \"23,W,8,8,A0,0\"]\n1. c3-d4 *\n\
               1. 31-26 0-0";
    let games = outline("international", pdn);
    let beginnings = [
        "32-28 19-23 28x19 14x23 [1.0, 0.0]",
        "9-13 [0.5, 0.5]",
        "line 7: illegal move '31-26': the mover must capture",
        "line 8: this game is english draughts; give --variant english",
        "line 10: '23,W,8,8,A0,0' is not",
        "31-26 []",
    ];
    assert_eq!(games.len(), beginnings.len(), "{games:?}");
    assert!(games.iter().zip(beginnings).all(|(game, text)| game.starts_with(text)), "{games:?}");
}

#[test]
fn pdn_3_is_read_whole() {
    let pdn = "1. 32-28(?) 19-23* 2. 28x19* 1. 31-27 % a remark\n*1. 31-26 /FEN \"W:W28:B9\"/ 28-23 *\n\
               [FEN \"?:W28:B9\"] 9-13*\n[FEN \"?:W28:B9\"] 28-23 *";
    let games = ["32-28 19-23 28x19 []", "31-27 []", "31-26 28-23 []", "9-13 []", "28-23 []"];
    assert_eq!(outline("international", pdn), games);

    let rules = rules("international");
    let format = rules.0.record_format().unwrap();
    let mut records: Vec<_> = format.read(Lines::of_text(pdn)).map(Result::unwrap).collect();
    records[0].clocks = vec![Some("60".to_owned()), None];
    let written: String = records.iter().map(|record| format.write(record).unwrap()).collect();
    assert_eq!(outline("international", &written), games);
    assert!(written.contains("[TimeControlWhite \"60\"]"), "{written}");
    assert!(written.contains("1. 32-28 $2 19-23 $7 2. 28x19 *"), "{written}");
}

#[test]
fn without_a_game_type_the_squares_and_moves_tell_the_variant() {
    for (pdn, variant) in [
        ("1. 32-28 19-23 *", "international"),
        ("1. 11-15 23-18 *", "english"),
        ("1. 22-18 11-15 *", "german"),
        ("1. c3-d4 *", "german"),
        ("[FEN \"W:Wc5:Bd4,h8\"] 1. c5:e3 *", "russian"),
        ("[FEN \"W:WK29:BK4,15\"] *", "english"),
        ("[FEN \"W:WKa1:BKh8\"] *", "german"),
        ("[FEN \"W:WK29:BK4\"] * [FEN \"W:WK46:BK4\"] *", "international"),
    ] {
        let (usual, found) = (rules("german"), rules(variant));
        let setup = usual.0.record_format().unwrap().stated_setup(Lines::of_text(pdn));
        assert_eq!(setup.variant.as_deref(), Some(variant), "{pdn}");
        let first = found.0.record_format().unwrap().read(Lines::of_text(pdn)).next();
        assert!(first.unwrap().unwrap().warnings[0].contains(variant));
    }
    assert!(outline("german", "1. 32-28 *")[0].ends_with("--variant names another"));
}

#[test]
fn the_record_of_a_tournament_reads_back() {
    for (variant, tag) in VARIANTS
        .into_iter()
        .zip(["\"German", "\"21\"", "\"20\"", "\"25\"", "\"26\"", "\"22\"", "\"23\""])
    {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().display();
        run(&format!("tournament draughts --variant {variant} --bot random --games 6 --out {out}"));
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let mut games: Vec<Value> =
            read("games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["index"].as_u64());
        let expected = games.into_iter().map(|mut game| {
            let moves: Vec<String> = serde_json::from_value(game["moves"].take()).unwrap();
            let scores: Vec<f64> = serde_json::from_value(game["result"]["scores"].take()).unwrap();
            format!("{} {scores:?}", moves.join(" "))
        });
        assert_eq!(outline(variant, &read("games.pdn")), expected.collect::<Vec<_>>());
        assert!(read("games.pdn").contains(tag));
    }
}
