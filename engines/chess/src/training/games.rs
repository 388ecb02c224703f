//! Plays the engine against itself, and labels the positions.

use plywood_core::random::Generator;
use plywood_core::{History, Limits, Position as _, Request, Score, Search, Signals};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::sample::{MAX_LABEL, Sample};
use super::selection;
use super::walks::{Walker, casual_move};
use crate::engine::Engine;
use crate::notation::starts;
use crate::rules::{Move, Position};

/// A game is called a draw after this many plies with no progress, which all look alike.
const MAX_QUIET_PLIES: u32 = 24;

/// A lead of this many centipawns ends most games, since what follows teaches little.
const WINNING_LEAD: i32 = 600;
const PLAYED_OUT_SHARE: f64 = 0.1;

/// Without a teacher, how much of a label comes from the game's result, and what a win counts.
const RESULT_SHARE: f64 = 0.25;
const WIN_CENTIPAWNS: f64 = 700.0;

/// Short searches soon blunder. A teacher needs no result, so a game with this lead goes back to
/// where it was level, a few times. That way it stays close, and lives to see an endgame.
const TAKEN_BACK_LEAD: i32 = 330;
const LEVEL_LEAD: i32 = 110;
const MOST_TAKE_BACKS: u32 = 7;

/// One game in this many is Chess960.
const CHESS960_RARITY: u32 = 12;

/// With a teacher, one turn in this many starts a walk. Walks give variety, where the positions of
/// a search are those that the network will meet.
const WALK_RARITY: u32 = 3;

/// One thread's maker of samples.
pub struct Player<'a> {
    pub engine: Engine,
    pub walker: Option<Walker<'a>>,
    pub book: &'a [Position],
    pub nodes: u64,
    pub rng: Generator,
}

/// A position of a game, with the move chosen there and its value for the mover.
struct Turn {
    position: Position,
    best: Move,
    centipawns: i32,
    /// For a teacher, a few positions of the search.
    searched: Vec<Position>,
}

impl Player<'_> {
    /// Plays one game, and adds its samples.
    pub fn play(&mut self, samples: &mut Vec<Sample>) {
        let (turns, white_result) = self.play_game();
        for Turn { position, best, centipawns, searched } in turns {
            if let Some(walker) = &mut self.walker {
                samples.extend(searched.iter().map(|met| Sample::new(met, (walker.teacher)(met))));
                if self.rng.random_ratio(1, WALK_RARITY) {
                    walker.walk(&position, &mut self.rng, samples);
                }
            } else if !position.in_check() && !position.is_noisy(best) {
                let result = white_result * [1.0, -1.0][position.mover().index()];
                let label = f64::from(centipawns) * (1.0 - RESULT_SHARE)
                    + result * WIN_CENTIPAWNS * RESULT_SHARE;
                samples.push(Sample::new(&position, label as i32));
            }
        }
    }

    /// The turns, and the result for White from -1 to 1.
    fn play_game(&mut self) -> (Vec<Turn>, f64) {
        let mut history = History::new(self.opening());
        let mut level = history.clone();
        let (signals, mut turns) = (Signals::new(), Vec::new());
        let request = Request::new(Limits::nodes(self.nodes), &signals);
        let played_out = self.rng.random_bool(PLAYED_OUT_SHARE);
        let mut take_backs =
            if self.walker.is_some() { self.rng.random_range(0..=MOST_TAKE_BACKS) } else { 0 };
        while history.outcome().is_none() && history.position().quiet_plies() < MAX_QUIET_PLIES {
            let report = self.engine.bare().search(&history, &request, &mut |_| {});
            let searched = selection::from_search(self.engine.take_judged(), &mut self.rng);
            let Some(line) = report.lines.first() else { break };
            let centipawns = match line.score {
                Score::Mate(moves) => MAX_LABEL * moves.signum(),
                Score::Cp(centipawns) => centipawns,
                _ => 0,
            };
            let position = history.position().clone();
            if centipawns.abs() >= TAKEN_BACK_LEAD && take_backs > 0 && !turns.is_empty() {
                (history, take_backs) = (level.clone(), take_backs - 1);
                let Some(mv) = casual_move(history.position(), &mut self.rng) else { break };
                history.play(mv);
                continue;
            }
            if centipawns.abs() >= WINNING_LEAD && !played_out {
                return (
                    turns,
                    f64::from(centipawns.signum()) * [1.0, -1.0][position.mover().index()],
                );
            }
            if centipawns.abs() <= LEVEL_LEAD {
                level.clone_from(&history);
            }
            history.play(line.pv[0]);
            turns.push(Turn { position, best: line.pv[0], centipawns, searched });
        }
        (turns, history.outcome().map_or(0.0, |outcome| outcome.scores()[0] - outcome.scores()[1]))
    }

    fn opening(&mut self) -> Position {
        let (mut position, random_plies) = if self.rng.random_ratio(1, CHESS960_RARITY) {
            (starts::shuffled(&mut self.rng), 2..=7)
        } else if let Some(position) = self.book.choose(&mut self.rng) {
            (position.clone(), 1..=2)
        } else {
            (starts::usual(None), 2..=7)
        };
        for _ in 0..self.rng.random_range(random_plies) {
            if let Some(mv) = casual_move(&position, &mut self.rng) {
                position.play(mv);
            }
        }
        position
    }
}
