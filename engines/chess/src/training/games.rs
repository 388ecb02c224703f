//! Plays the engine against itself, and labels the positions.

use plywood_core::random::{Generator, random_move};
use plywood_core::{Game, History, Limits, Position as _, Request, Score, Search, Signals};
use rand::Rng;

use super::sample::{MAX_LABEL, Sample};
use super::teacher::Labeller;
use crate::Chess;
use crate::engine::Engine;
use crate::rules::{Move, MoveList, Position, Role, Stage};

/// A game is called a draw after this many plies with no progress, which all look alike.
const MAX_QUIET_PLIES: u32 = 24;

/// A lead of this many centipawns ends most games, since what follows teaches little.
const WINNING_LEAD: i32 = 600;
const PLAYED_OUT_SHARE: f64 = 0.1;

/// Without a teacher, how much of a label comes from the game's result, and what a win counts.
const RESULT_SHARE: f64 = 0.25;
const WIN_CENTIPAWNS: f64 = 700.0;

/// A teacher's label costs far less than a move, so it also labels a random walk from each position.
const WALK_PLIES: usize = 5;

/// One thread's maker of samples.
pub struct Player<'a> {
    pub engine: Engine,
    pub labeller: Option<Labeller<'a>>,
    pub nodes: u64,
    pub rng: Generator,
}

/// A position of a game, with the move chosen there and its value for the mover.
struct Turn {
    position: Position,
    best: Move,
    centipawns: i32,
}

impl Player<'_> {
    /// Plays one game, and adds its samples.
    pub fn play(&mut self, samples: &mut Vec<Sample>) {
        let (turns, white_result) = self.play_game();
        for Turn { position, best, centipawns } in turns {
            if self.labeller.is_some() {
                self.label_around(&position, samples);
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
        let (signals, mut turns) = (Signals::new(), Vec::new());
        let request = Request::new(Limits::nodes(self.nodes), &signals);
        let played_out = self.rng.random_bool(PLAYED_OUT_SHARE);
        while history.outcome().is_none() && history.position().quiet_plies() < MAX_QUIET_PLIES {
            let report = self.engine.search(&history, &request, &mut |_| {});
            let Some(line) = report.lines.first() else { break };
            let centipawns = match line.score {
                Score::Mate(moves) => MAX_LABEL * moves.signum(),
                Score::Cp(centipawns) => centipawns,
                _ => 0,
            };
            let position = history.position().clone();
            if centipawns.abs() >= WINNING_LEAD && !played_out {
                return (
                    turns,
                    f64::from(centipawns.signum()) * [1.0, -1.0][position.mover().index()],
                );
            }
            history.play(line.pv[0]);
            turns.push(Turn { position, best: line.pv[0], centipawns });
        }
        (turns, history.outcome().map_or(0.0, |outcome| outcome.scores()[0] - outcome.scores()[1]))
    }

    fn opening(&mut self) -> Position {
        let mut position = Chess::default().start();
        for _ in 0..self.rng.random_range(3..=9) {
            if let Some(mv) = casual_move(&position, &mut self.rng) {
                position.play(mv);
            }
        }
        position
    }

    fn label_around(&mut self, start: &Position, samples: &mut Vec<Sample>) {
        let Some(labeller) = &mut self.labeller else { return };
        let mut label = |position: &Position| {
            if !position.in_check() && !position.board().has_insufficient_material() {
                samples.push(Sample::new(position, labeller.label(position)));
            }
        };
        label(&settled(start.clone()));
        let mut position = start.clone();
        for _ in 0..WALK_PLIES {
            let Some(mv) = casual_move(&position, &mut self.rng) else { break };
            position = settled(position.after(mv));
            label(&position);
        }
    }
}

/// A random move that seldom gives material away.
fn casual_move(position: &Position, rng: &mut Generator) -> Option<Move> {
    let first = random_move(position, rng)?;
    if position.exchange_reaches(first, 0) { Some(first) } else { random_move(position, rng) }
}

/// The position once the captures that plainly win material have been made. The search leaves
/// those to quiescence, so the network need not learn them.
fn settled(mut position: Position) -> Position {
    loop {
        let mut captures = MoveList::new();
        position.generate(Stage::Noisy, &mut captures);
        captures.retain(|mv| position.exchange_reaches(*mv, 1));
        let appeal = |&mv: &Move| {
            8 * position.immediate_gain(mv) - Role::worth(position.moved_piece(mv).role())
        };
        let Some(best) = captures.into_iter().max_by_key(appeal) else { return position };
        position.play(best);
    }
}
