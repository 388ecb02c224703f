//! The shared alpha-beta against plain minimax, on a made-up game.

use plywood_core::random::mix;
use plywood_core::{
    EngineOptions, History, Limits, Outcome, Position, Request, Score, Search, Seat, Signals, Turn,
};
use plywood_search::alphabeta::{self, Evaluator, Pruning};
use plywood_search::value::{to_score, win_at};

/// A walk over few states, so that paths often meet. Sides may move twice, and games end early.
#[derive(Clone)]
struct Maze {
    seed: u64,
    state: u64,
    ply: u64,
}

impl Maze {
    fn roll(&self, purpose: u64, sides: u64) -> u64 {
        mix(self.key() ^ purpose) % sides
    }

    /// Seats 0 and 2 are a team, against 1 and 3.
    fn seat(&self) -> u8 {
        ((self.ply + u64::from(self.roll(1, 6) == 0)) % 4) as u8
    }
}

impl Position for Maze {
    type Move = u64;
    type Moves = Vec<u64>;

    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.seat()))
    }

    fn legal_moves(&self, out: &mut Vec<u64>) {
        out.extend((0..=self.roll(2, 5)).filter(|_| self.outcome(&[]).is_none()));
    }

    fn play(&mut self, mv: u64) {
        (self.state, self.ply) = (self.roll(100 + mv, 60), self.ply + 1);
    }

    fn side(&self, seat: Seat) -> usize {
        seat.index() % 2
    }

    fn key(&self) -> u64 {
        mix(self.seed << 32 | self.ply << 16 | self.state)
    }

    fn outcome(&self, _: &[u64]) -> Option<Outcome> {
        match self.roll(3, 24) {
            _ if self.ply == 0 => None,
            0 => Some(Outcome::new([0.5, 0.0, 0.5, 0.0], "even seats win")),
            1 => Some(Outcome::new([0.0, 0.5, 0.0, 0.5], "odd seats win")),
            2 => Some(Outcome::draw(4, "drawn")),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Noise;

impl Evaluator<Maze> for Noise {
    fn evaluate(&mut self, maze: &Maze) -> i32 {
        maze.roll(4, 601) as i32 - 300
    }

    fn gain(&self, maze: &Maze, mv: u64) -> i32 {
        i32::from(maze.roll(200 + mv, 7) == 0)
    }

    fn move_index(&self, mv: u64) -> u16 {
        mv as u16
    }
}

fn minimax(maze: &Maze, depth: i32, ply: usize) -> i32 {
    if let Some(outcome) = maze.outcome(&[]) {
        let share = outcome.scores()[usize::from(maze.seat())];
        return share.total_cmp(&0.25) as i32 * win_at(ply);
    }
    let moves = maze.moves().into_iter().filter(|&mv| depth > 0 || Noise.gain(maze, mv) > 0);
    let values = moves.map(|mv| value_of_move(maze, mv, depth, ply));
    values.chain((depth <= 0).then(|| Noise.evaluate(maze))).max().unwrap()
}

fn value_of_move(maze: &Maze, mv: u64, depth: i32, ply: usize) -> i32 {
    let next = maze.after(mv);
    let value = minimax(&next, depth - 1, ply + 1);
    if next.seat() % 2 == maze.seat() % 2 { value } else { -value }
}

fn search(
    maze: &Maze,
    pruning: Pruning,
    limits: Limits,
    threads: usize,
    lines: usize,
) -> Vec<(u64, Score)> {
    let (mut options, signals) = (EngineOptions::default(), Signals::new());
    (options.threads, options.hash_mib) = (threads, 1);
    let mut request = Request::new(limits, &signals);
    request.lines = lines;
    let report = alphabeta::engine(Noise, pruning, &options).unwrap().search(
        &History::new(maze.clone()),
        &request,
        &mut |_| {},
    );
    report.lines.iter().map(|line| (line.pv[0], line.score)).collect()
}

#[test]
fn sound_alpha_beta_returns_the_minimax_value() {
    for seed in 0..300 {
        let (maze, depth) = (Maze { seed, state: 0, ply: 0 }, 1 + (seed % 8) as i32);
        let mut values: Vec<_> =
            maze.moves().into_iter().map(|mv| value_of_move(&maze, mv, depth, 0)).collect();
        values.sort_by_key(|&value| -value);
        for (threads, lines) in [(1, 1), (1, 3), (3, 1)] {
            let found = search(&maze, Pruning::Sound, Limits::depth(depth as u32), threads, lines);
            let expected: Vec<_> =
                values.iter().take(lines).map(|&value| to_score(value)).collect();
            assert_eq!(
                found.iter().map(|line| line.1).collect::<Vec<_>>(),
                expected,
                "seed {seed}, {threads} threads"
            );
            for (mv, score) in found {
                assert_eq!(
                    to_score(value_of_move(&maze, mv, depth, 0)),
                    score,
                    "seed {seed}, move {mv}"
                );
            }
        }
    }
}

#[test]
fn a_search_for_a_mate_is_sound_even_in_a_selective_engine() {
    let mut mates = 0;
    for seed in 0..300 {
        let (maze, mut limits) = (Maze { seed, state: 0, ply: 0 }, Limits::default());
        limits.mate = Some(3);
        let is_won =
            (1..=5).any(|depth| matches!(to_score(minimax(&maze, depth, 0)), Score::Mate(1..)));
        assert_eq!(
            !search(&maze, Pruning::Selective, limits, 1, 1).is_empty(),
            is_won,
            "seed {seed}"
        );
        mates += u32::from(is_won);
    }
    assert!(mates > 20, "only {mates} positions were won");
}

#[test]
fn depth_one_completes_under_any_limit() {
    for seed in 0..50 {
        let maze = Maze { seed, state: 0, ply: 0 };
        let found = search(&maze, Pruning::Selective, Limits::nodes(0), 1, 1);
        assert_eq!(found[0].1, to_score(minimax(&maze, 1, 0)), "seed {seed}");
    }
}
