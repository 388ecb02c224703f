use plywood_core::Turn;
use plywood_view::AnyState;

use crate::support::{
    Board, DRAWN, FIRST_WINS, Place, Rules, assert_successors, board, moves, place,
};

const NINE: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
                    a7 a4 a1,b6 b4 b2,c5 c4 c3,d7 d6 d5,d3 d2 d1,e5 e4 e3,f6 f4 f2,g7 g4 g1";
const DIAGONALS: &str = ",a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";
const SIX: &str = "a5 c5 e5,b4 c4 d4,b2 c2 d2,a1 c1 e1,a5 a3 a1,b4 b3 b2,d4 d3 d2,e5 e3 e1,\
                   c5 c4,a3 b3,d3 e3,c2 c1";

/// The rules, read off a list of the board's lines.
fn slow_successors(state: &AnyState, lines: &str, switches: &str) -> Vec<Board> {
    let lines: Vec<Vec<Place>> =
        lines.split(',').map(|line| line.split(' ').map(place).collect()).collect();
    let in_mill = |board: &Board, at: Place| {
        let is_full = |line: &&Vec<Place>| line.iter().all(|on| board.get(on) == board.get(&at));
        lines.iter().filter(is_full).any(|line| line.len() == 3 && line.contains(&at))
    };
    let Turn::Player(seat) = state.turn() else { unreachable!() };
    let (before, own) = (board(state), ['w', 'b'][seat.index()]);
    let has_none_in_hand = state.position().split(' ').nth(2 + seat.index()) == Some("0");
    let (men, enemies): (Vec<Place>, Vec<Place>) = before.keys().partition(|&at| before[at] == own);
    let flies = has_none_in_hand && men.len() == 3 && !switches.contains("flying=false");
    let mut targets: Vec<_> = lines.concat();
    targets.sort();
    targets.dedup();
    targets.retain(|at| !before.contains_key(at));
    let mut successors = Vec::new();
    for to in targets {
        let is_next = |from| {
            let mut pairs = lines.iter().flat_map(|line| line.windows(2));
            pairs.any(|pair| pair == [from, to] || pair == [to, from])
        };
        let may_step = has_none_in_hand || switches.contains("lasker");
        let steps = men.iter().filter(|&&from| may_step && (flies || is_next(from))).map(Some);
        for from in steps.chain((!has_none_in_hand).then_some(None)) {
            let mut after = before.clone();
            after.retain(|at, _| Some(at) != from);
            after.insert(to, own);
            if !in_mill(&after, to) || enemies.is_empty() {
                successors.push(after);
                continue;
            }
            let all_in_mills = enemies.iter().all(|&at| in_mill(&after, at));
            for removed in enemies.iter().filter(|&&at| all_in_mills || !in_mill(&after, at)) {
                successors
                    .push(after.clone().into_iter().filter(|(at, _)| at != removed).collect());
            }
        }
    }
    successors
}

#[test]
fn every_variant_agrees_with_a_slow_twin() {
    let twelve = format!("{NINE}{DIAGONALS}");
    for (words, lines) in [
        ("mills nine", NINE),
        ("mills nine flying=false", NINE),
        ("mills lasker", NINE),
        ("mills twelve", &twelve),
        ("mills six", SIX),
    ] {
        Rules::of(words).wander(8, 150, |state| {
            assert_successors(state, slow_successors(state, lines, words));
        });
    }
}

#[test]
fn a_man_in_a_mill_is_safe_unless_all_are() {
    let removals = |position| {
        let mut moves = moves(&Rules::of("mills").after(position, ""));
        moves.retain(|mv| mv.contains('x'));
        moves.join(" ")
    };
    assert_eq!(removals("ww1/3/3/6/b2/3/bbb w 5 5"), "g7xc3");
    assert_eq!(removals("ww1/3/3/6/3/3/bbb w 6 6"), "g7xa1 g7xd1 g7xg1");
    assert_eq!(removals("ww1/3/3/5w/b2/3/2w w 5 5"), "g7xc3");
}

#[test]
fn each_ending_has_its_result() {
    let nine = Rules::of("mills");
    nine.assert_ends("ww1/3/3/5w/b2/b2/b2 w 0 0", "g4-g7xa1", &FIRST_WINS, "fewer than three men");
    nine.assert_ends("bwb/3/3/w4w/3/1w1/b1b w 0 0", "d2-d1", &FIRST_WINS, "no legal move");
    let (spread, there_and_back) = ("w1w/b1b/3/6/3/b1b/w1w w 0 0", "a7-d7 b6-d6 d7-a7 d6-b6 ");
    nine.assert_ends(spread, &there_and_back.repeat(2), &DRAWN, "threefold repetition");
    assert_eq!(nine.shuffle(spread), (100, "quiet-ply limit"));
    assert_eq!(Rules::of("mills quiet-plies=7").shuffle(spread), (7, "quiet-ply limit"));
    assert_eq!(Rules::of("mills quiet-plies=0").after(spread, there_and_back).outcome(), None);
    let all_but_one = "wbw/bwb/wbw/bwbbwb/wbw/bwb/w1w b 0 1";
    Rules::of("mills twelve").assert_ends(all_but_one, "d1", &DRAWN, "full board");
}

#[test]
fn bad_positions_and_moves_are_explained() {
    let nine = Rules::of("mills");
    nine.assert_refuses_positions(&[
        ("3/3/3/6/3/3/3 w", "4 fields"),
        ("3/3/3/7/3/3/3 w 9 9", "rank 4"),
        ("w2/3/3/6/3/3/3 b 9 9", "White has 10 men"),
        ("3/3/3/6/3/3/3 w 9 ten", "Black's men in hand"),
        ("3/3/3/6/3/3/3 w 4 9", "place in turn"),
        ("ww1/3/3/6/3/3/bb1 w 0 0", "both sides"),
    ]);
    nine.assert_refuses_moves(
        "ww1/3/3/6/b2/3/bbb w 5 5",
        &[
            ("d4", "no point"),
            ("a1", "a1 is taken"),
            ("a7-a4", "placed first"),
            ("g7", "name a man to remove"),
            ("g7xa1", "stands in a mill"),
            ("a4xc3", "closes no mill"),
        ],
    );
}
