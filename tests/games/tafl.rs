use plywood_core::random::generator;
use plywood_core::{Seat, Turn};
use plywood_view::AnyState;
use rand::Rng;

use crate::support::{
    Board, DRAWN, FIRST_WINS, Place, Rules, SECOND_WINS, STRAIGHT, assert_successors, beyond,
    board, place, ranks, set_up,
};

/// The rules, a square at a time.
struct Twin {
    size: i8,
    has_shield_walls: bool,
    weak_king: bool,
}

fn is_attacker(piece: char) -> bool {
    piece == 't'
}

impl Twin {
    fn of(words: &str) -> Self {
        let size = if words.contains("brandubh") { 7 } else { 11 };
        Self {
            size,
            has_shield_walls: !words.contains("fetlar"),
            weak_king: words.contains("weak"),
        }
    }

    fn has(&self, (file, rank): Place) -> bool {
        (0..self.size).contains(&file) && (0..self.size).contains(&rank)
    }

    fn is_throne(&self, at: Place) -> bool {
        at == (self.size / 2, self.size / 2)
    }

    fn is_corner(&self, (file, rank): Place) -> bool {
        [file, rank].iter().all(|line| [0, self.size - 1].contains(line))
    }

    fn successors(&self, state: &AnyState) -> Vec<Board> {
        let (before, attacks) = (board(state), state.turn() == Turn::Player(Seat(0)));
        let mut successors = Vec::new();
        for (&from, &piece) in before.iter().filter(|(_, piece)| is_attacker(**piece) == attacks) {
            for way in STRAIGHT {
                let line = (1..).map(|steps| beyond(from, way, steps));
                for to in line.take_while(|&to| self.has(to) && !before.contains_key(&to)) {
                    if piece == 'K' || !(self.is_corner(to) || self.is_throne(to)) {
                        let mut after = before.clone();
                        after.remove(&from);
                        after.insert(to, piece);
                        let captured = STRAIGHT.map(|way| self.captures(&after, to, way)).concat();
                        after.retain(|at, _| !captured.contains(at));
                        successors.push(after);
                    }
                }
            }
        }
        successors
    }

    fn captures(&self, board: &Board, to: Place, way: Place) -> Vec<Place> {
        let side = |at: Place| board.get(&at).map(|&piece| is_attacker(piece));
        let is_friend = |at| side(at) == side(to);
        let is_enemy = |at| side(at).is_some() && !is_friend(at);
        let is_hostile =
            |at| is_friend(at) || self.is_corner(at) || self.is_throne(at) && side(at).is_none();
        let next = beyond(to, way, 1);
        if is_enemy(next) {
            let sides = STRAIGHT.map(|way| beyond(next, way, 1));
            let is_guarded = self.is_throne(next) || sides.iter().any(|&at| self.is_throne(at));
            let is_captured = if board[&next] == 'K' && (is_guarded || !self.weak_king) {
                sides.iter().all(|&at| is_friend(at) || self.is_throne(at))
            } else {
                is_hostile(beyond(to, way, 2))
            };
            if is_captured {
                return vec![next];
            }
        }
        let mut inward = STRAIGHT.into_iter().filter(|_| self.has_shield_walls);
        let Some(inward) = inward.find(|&inward| !self.has(beyond(to, inward, -1))) else {
            return Vec::new();
        };
        let line = (1..).map(|steps| beyond(to, way, steps));
        let mut row: Vec<_> = line.take_while(|&at| is_enemy(at)).collect();
        let end = beyond(to, way, row.len() as i8 + 1);
        let is_wall = way != inward
            && row.len() >= 2
            && row.iter().all(|&at| is_friend(beyond(at, inward, 1)))
            && (is_friend(end) || self.is_corner(end));
        row.retain(|at| is_wall && board[at] != 'K');
        row
    }
}

const VARIANTS: [&str; 4] =
    ["tafl copenhagen", "tafl fetlar", "tafl brandubh", "tafl brandubh weak-king=true"];

#[test]
fn every_variant_agrees_with_a_slow_twin_along_random_games() {
    for words in VARIANTS {
        let games = if words.contains("brandubh") { 6 } else { 1 };
        let twin = Twin::of(words);
        Rules::of(words)
            .wander(games, 100, |state| assert_successors(state, twin.successors(state)));
    }
}

/// Random games seldom build a shield wall or close the king in, so the pieces are crowded here.
#[test]
fn every_variant_agrees_with_a_slow_twin_in_crowds() {
    for words in VARIANTS {
        let (rules, twin, mut rng) = (Rules::of(words), Twin::of(words), generator(3, 0));
        for round in 0..150 {
            let (mut crowd, middle) = (Board::new(), twin.size / 2);
            for piece in "KtTtTtTtTtt".chars() {
                let at = match round % 3 {
                    0 => (rng.random_range(-2..3) + middle, rng.random_range(-1..2) + middle),
                    _ => (rng.random_range(0..5), i8::from(rng.random_bool(0.8) == (piece == 't'))),
                };
                if piece == 'K' || !(twin.is_corner(at) || twin.is_throne(at)) {
                    crowd.entry(if round % 2 == 0 { at } else { (at.1, at.0) }).or_insert(piece);
                }
            }
            for mover in ["t", "T"] {
                let state = rules.after(&format!("{} {mover}", ranks(&crowd, twin.size)), "");
                if state.outcome().is_none() {
                    assert_successors(&state, twin.successors(&state));
                }
            }
        }
    }
}

/// A position of the large board. Two bystanders keep both sides in moves.
fn position(attackers: &str, defenders: &str, king: &str, mover: &str) -> String {
    let pieces = [('t', "j10"), ('T', "b9"), ('t', attackers), ('T', defenders), ('K', king)];
    format!("{} {mover}", ranks(&set_up(&pieces), 11))
}

#[track_caller]
fn assert_captures(words: &str, position: &str, mv: &str, expected: &str) {
    let rules = Rules::of(words);
    let (before, after) = (board(&rules.after(position, "")), board(&rules.after(position, mv)));
    let from = place(mv.split('-').next().unwrap());
    let gone = before.keys().filter(|&&at| at != from && !after.contains_key(&at));
    assert!(gone.copied().eq(expected.split_whitespace().map(place)), "{position} {mv}");
}

#[test]
fn a_piece_is_captured_between_enemies_and_hostile_squares() {
    for (attackers, defenders, king, mover, mv, captured) in [
        ("c3 e1", "d3", "h8", "t", "e1-e3", "d3"),
        ("c3 g3 e5 e1", "d3 f3 e4", "h8", "t", "e1-e3", "d3 e4 f3"),
        // Moving in between is safe, and two in a row are too.
        ("c3 e3", "d1", "h8", "T", "d1-d3", ""),
        ("b3 e1", "c3 d3", "h8", "t", "e1-e3", ""),
        // The king as the hammer and as the anvil.
        ("d3", "c3", "e2", "T", "e2-e3", "d3"),
        ("d3", "e2", "c3", "T", "e2-e3", "d3"),
        // A corner, but not the edge.
        ("c4", "b1", "h8", "t", "c4-c1", "b1"),
        ("b1", "c4", "h8", "T", "c4-c1", "b1"),
        ("c4", "c1", "h8", "t", "c4-c2", ""),
        // The throne.
        ("d2", "e6", "h8", "t", "d2-d6", "e6"),
        ("d2", "e6", "f6", "t", "d2-d6", ""),
        ("e6", "d2", "h8", "T", "d2-d6", "e6"),
        ("e6", "d2", "f6", "T", "d2-d6", "e6"),
    ] {
        assert_captures("tafl", &position(attackers, defenders, king, mover), mv, captured);
    }
}

#[test]
fn a_shield_wall_falls_when_it_is_closed_at_both_ends() {
    for (attackers, defenders, king, mover, mv, captured) in [
        ("c1 d2 e2 f2 g4", "d1 e1 f1", "h8", "t", "g4-g1", "d1 e1 f1"),
        ("b2 c2 d4", "b1 c1", "h8", "t", "d4-d1", "b1 c1"),
        ("c1 d2 e2 f4", "d1", "e1", "t", "f4-f1", "d1"),
        ("k4 k5", "k3 j4 h6", "j5", "T", "h6-k6", "k4 k5"),
        // A front is missing, or it is the front that comes last.
        ("c1 d2 f2 g4", "d1 e1 f1", "h8", "t", "g4-g1", ""),
        ("c1 d2 f1 e4", "d1 e1", "h8", "t", "e4-e2", ""),
    ] {
        let position = position(attackers, defenders, king, mover);
        assert_captures("tafl", &position, mv, captured);
        assert_captures("tafl fetlar", &position, mv, "");
    }
}

#[test]
fn the_king_is_captured_on_four_sides_and_never_on_the_edge() {
    let rules = Rules::of("tafl");
    for (attackers, king, mv) in [
        ("b3 c2 c4 d1", "c3", "d1-d3"),
        ("e6 f5 f7 g1", "f6", "g1-g6"),
        ("e5 g5 f1", "f5", "f1-f4"),
    ] {
        rules.assert_ends(
            &position(attackers, "", king, "t"),
            mv,
            &FIRST_WINS,
            "the king is captured",
        );
    }
    for (attackers, king, mover, mv) in [
        ("b3 c2 d1", "c3", "t", "d1-d3"),
        ("c1 e1 d4", "d1", "t", "d4-d2"),
        ("b2 c4", "b1", "t", "c4-c1"),
        ("e5 g5 f4", "f6", "T", "f6-f5 j10-j9"),
    ] {
        assert_eq!(rules.after(&position(attackers, "", king, mover), mv).outcome(), None, "{mv}");
    }
    let weak = Rules::of("tafl weak-king=true");
    weak.assert_ends(
        &position("b3 d1", "", "c3", "t"),
        "d1-d3",
        &FIRST_WINS,
        "the king is captured",
    );
    assert_eq!(weak.after(&position("e5 g1", "", "f5", "t"), "g1-g5").outcome(), None);
}

#[test]
fn the_king_wins_in_a_corner_or_in_a_fort_that_cannot_be_broken() {
    let rules = Rules::of("tafl");
    rules.assert_ends(&position("", "", "a5", "T"), "a5-a1", &SECOND_WINS, "the king has escaped");
    for (defenders, king, mv) in [
        ("d1 e2 f2 g4", "e1", "g4-g1"),
        ("d1 d2 e3 f3 f2 h1", "e1", "h1-f1"),
        ("d1 d2 d3 e3 f3 f2 f1", "e2", "e2-e1"),
    ] {
        let before = position("", defenders, king, "T");
        assert_eq!(rules.after(&before, mv).outcome().unwrap().reason(), "edge fort", "{before}");
        assert_eq!(Rules::of("tafl fetlar").after(&before, mv).outcome(), None);
    }
    for (flaw, attackers, defenders, king) in [
        ("the king cannot move", "", "d1 e2 f1 d2 f2", "e1"),
        ("the king is off the edge", "", "d1 d2 d3 e3 f3 f2 f1", "e2"),
        ("e3 can be captured", "", "d1 d2 e3 f2 f1", "e1"),
        ("an attacker is inside", "g1", "d1 e2 f2 g2 h1", "e1"),
        ("there is a gap", "", "d1 e2 g1", "e1"),
    ] {
        let outcome = rules.after(&position(attackers, defenders, king, "t"), "").outcome();
        assert_eq!(outcome, None, "{flaw}");
    }
}

#[test]
fn a_ring_wins_only_around_every_defender() {
    let ring = |outside| {
        let pieces = [('t', "c3 d2 e2 f3 d4 e7"), ('T', "e3"), ('T', outside), ('K', "d3")];
        format!("{} t", ranks(&set_up(&pieces), 11))
    };
    for words in ["tafl", "tafl fetlar"] {
        Rules::of(words).assert_ends(&ring(""), "e7-e4", &FIRST_WINS, "encirclement");
        assert_eq!(Rules::of(words).after(&ring("h8"), "e7-e4").outcome(), None);
    }
}

#[test]
fn a_side_loses_without_a_move_and_the_defenders_by_repetition() {
    let rules = Rules::of("tafl");
    let cornered = "11/11/11/11/11/11/11/3t7/11/11/2tKt6 t";
    rules.assert_ends(cornered, "d4-d2", &FIRST_WINS, "no legal move");
    let stuck = "11/11/11/11/11/5K5/11/3T7/11/11/2TtT6 T";
    rules.assert_ends(stuck, "d4-d2", &SECOND_WINS, "no legal move");
    let twice = "d1-d2 f4-f3 d2-d1 f3-f4 ".repeat(2);
    rules.assert_ends("", &twice, &FIRST_WINS, "threefold repetition");
    Rules::of("tafl fetlar").assert_ends("", &twice, &DRAWN, "threefold repetition");
}

#[test]
fn bad_positions_and_moves_are_explained() {
    Rules::of("tafl brandubh").assert_refuses_positions(&[
        ("t6/7/7/3K3/7/7/7 t", "only the king may stand on a7"),
        ("1t5/7/7/2KT3/7/7/7 t", "only the king may stand on d4"),
        ("1t5/7/7/2KK3/7/7/7 t", "2 kings"),
        ("1t5/TTTTT2/7/3K3/7/7/7 t", "5 defenders"),
        ("1t5/7/7/3K3/7/7/7 K", "t or T"),
        ("1t5/7/7/3K3/7/7/11 t", "rank 1"),
    ]);
    Rules::of("tafl").assert_refuses_moves(
        "",
        &[
            ("d1-a1", "only the king may stop on a1"),
            ("d1-e2", "along a rank or a file"),
            ("d1-d7", "between d1 and d7"),
            ("d1-d6", "d6 is taken"),
            ("f4-f3", "not the mover's"),
            ("d1-d12", "d12"),
        ],
    );
}
