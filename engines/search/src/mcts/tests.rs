use plywood_core::{Outcome, Score, Signals};

use super::*;

/// Players take one to three sticks in turn, and the last stick wins.
#[derive(Clone)]
struct Sticks {
    left: u8,
    mover: u8,
    seats: u8,
}

impl Position for Sticks {
    type Move = u8;
    type Moves = Vec<u8>;

    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.mover))
    }

    fn legal_moves(&self, out: &mut Vec<u8>) {
        out.extend(1..=self.left.min(3));
    }

    fn play(&mut self, taken: u8) {
        self.left -= taken;
        self.mover = (self.mover + 1) % self.seats;
    }

    fn key(&self) -> u64 {
        u64::from(self.left) * 4 + u64::from(self.mover)
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        let last = Seat((self.mover + self.seats - 1) % self.seats);
        (self.left == 0).then(|| Outcome::win(last, self.seats.into(), "last stick"))
    }
}

/// The same, but no two lines transpose.
#[derive(Clone)]
struct Trail(Sticks, u64);

impl Position for Trail {
    type Move = u8;
    type Moves = Vec<u8>;

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn legal_moves(&self, out: &mut Vec<u8>) {
        self.0.legal_moves(out);
    }

    fn play(&mut self, taken: u8) {
        *self = Self(self.0.after(taken), plywood_core::random::mix(self.1 ^ u64::from(taken)));
    }

    fn key(&self) -> u64 {
        self.1
    }

    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        self.0.outcome(earlier)
    }
}

/// The first seat picks a coin that wins 1, 7 or 4 times in ten.
#[derive(Clone)]
struct Coins(Vec<u32>);

impl Position for Coins {
    type Move = u32;
    type Moves = Vec<u32>;

    fn turn(&self) -> Turn {
        if self.0.is_empty() { Turn::Player(Seat(0)) } else { Turn::Chance }
    }

    fn legal_moves(&self, out: &mut Vec<u32>) {
        out.extend([&[1, 7, 4][..], &[0, 1], &[]][self.0.len()]);
    }

    fn chance_weight(&self, winner: u32) -> u32 {
        if winner == 0 { self.0[0] } else { 10 - self.0[0] }
    }

    fn play(&mut self, mv: u32) {
        self.0.push(mv);
    }

    fn key(&self) -> u64 {
        self.0.iter().fold(1, |key, &mv| key * 10 + u64::from(mv))
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        self.0.get(1).map(|&winner| Outcome::win(Seat(winner as u8), 2, "toss"))
    }
}

fn engine<P: Position>(seats: u8, threads: usize) -> Mcts<P, RandomPlayouts> {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mib) = (threads, 1);
    Mcts::new(|| RandomPlayouts::new(seats.into()), &options).unwrap()
}

fn ask<P: Position>(engine: &mut impl Search<P>, position: P, nodes: u64) -> Report<P::Move> {
    let signals = Signals::new();
    let mut request = Request::new(Limits::nodes(nodes), &signals);
    request.lines = 3;
    engine.search(&History::new(position), &request, &mut |_| {})
}

fn search<P: Position>(position: P, seats: u8, threads: usize, nodes: u64) -> Report<P::Move> {
    ask(&mut engine(seats, threads), position, nodes)
}

fn visits<M>(report: &Report<M>) -> u32 {
    report.lines.iter().map(|line| line.support.unwrap().visits).sum()
}

#[test]
fn it_leaves_a_multiple_of_four_sticks() {
    for (left, threads) in [(5, 1), (6, 1), (7, 2), (9, 1), (10, 3), (11, 1)] {
        let report = search(Sticks { left, mover: 1, seats: 2 }, 2, threads, 20_000);
        assert_eq!(report.best(), Some(&(left % 4)), "{left} sticks");
        assert_eq!(report.nodes, 20_000);
    }
}

#[test]
fn each_of_four_seats_plays_for_itself() {
    for mover in 0..4 {
        let report = search(Sticks { left: 3, mover, seats: 4 }, 4, 1, 100);
        assert_eq!((report.lines[0].score, &*report.lines[0].pv), (Score::WinRate(1.0), &[3][..]));
    }
}

#[test]
fn chance_follows_its_weights() {
    let report = search(Coins(Vec::new()), 2, 1, 10_000);
    assert_eq!(report.lines.iter().map(|line| line.pv[0]).collect::<Vec<_>>(), [7, 4, 1]);
    assert!(matches!(report.lines[0].score, Score::WinRate(rate) if (rate - 0.7).abs() < 0.02));
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let report = search(Trail(Sticks { left: 60, mover: 0, seats: 2 }, 0), 2, 1, 100_000);
    assert!((990..=1000).contains(&report.hash_permille), "{}", report.hash_permille);
    assert_eq!(report.nodes, 100_000);
}

#[test]
fn the_tightest_limit_gives_a_move_and_a_seed_repeats() {
    let run = |nodes| search(Sticks { left: 30, mover: 0, seats: 3 }, 3, 1, nodes).lines;
    assert_eq!(run(0).len(), 3);
    assert_eq!(run(500), run(500));
}

#[test]
fn lines_that_transpose_share_their_work() {
    // As a tree this has over 10 billion lines.
    let report = search(Sticks { left: 39, mover: 0, seats: 2 }, 2, 1, 100_000);
    assert!(report.depth > 12 && report.hash_permille < 50, "{report:?}");
}

#[test]
fn the_next_search_inherits_what_lies_below_its_root_until_a_reset() {
    let (mut engine, start) = (engine(2, 1), Sticks { left: 20, mover: 0, seats: 2 });
    let first = ask(&mut engine, start.clone(), 3000);
    let next = start.after(first.lines[0].pv[0]).after(first.lines[0].pv[1]);
    assert!(visits(&first) == 3000 && visits(&ask(&mut engine, next.clone(), 3)) > 300);
    engine.reset(0);
    assert_eq!(visits(&ask(&mut engine, next, 3)), 3);
}
