//! `plywood perft --baseline`: a suite of this build's counts, to hold a later build against.

use std::collections::HashSet;

use plywood::{Board, Perft};
use plywood_core::perft::Perft as Counter;
use plywood_core::random::generator;
use plywood_core::{Error, Setup};
use plywood_view::AnyState;
use rayon::prelude::*;

use crate::cli::exit::Exit;
use crate::cli::{list_rules, output};

/// Without a depth, a position's counts end with the first that reaches this, or at this depth.
const ENOUGH_LEAVES: u64 = 20_000;
const USUAL_MOST_DEPTH: u32 = 12;

/// Random games that go on for longer meet nothing new.
const MOST_PLIES: usize = 300;

/// After so many games in a row that end in a known position, there are taken to be no others.
const MOST_REPEATS: usize = 100;

pub struct Baseline<'a> {
    /// Where the games begin.
    pub board: &'a Board,
    /// Whether that is only the usual start, for which any other start of the game may stand.
    pub is_usual: bool,
    pub counter: &'a Counter<'a>,
    pub depth: Option<u32>,
    pub seed: u64,
}

impl Baseline<'_> {
    pub fn print(&self, setup: &Setup, wanted: usize) -> anyhow::Result<Exit> {
        let positions = self.positions(wanted);
        let lines: Result<Vec<_>, _> = positions.par_iter().map(|text| self.line(text)).collect();
        if positions.len() < wanted {
            output::warning(format_args!("random games led to only {} positions", positions.len()));
        }
        let title = format!(
            "# Plywood's own counts, in positions of random games with the seed {}.",
            self.seed
        );
        [title]
            .into_iter()
            .chain(list_rules::write(setup))
            .chain(lines?)
            .try_for_each(output::line)?;
        Ok(Exit::Done)
    }

    /// The start, and then one position of each game.
    fn positions(&self, wanted: usize) -> Vec<String> {
        let mut positions = vec![self.board.state().position()];
        let (mut known, mut repeats) = (HashSet::from([positions[0].clone()]), 0);
        for position in (0..).map(|number| self.position_of_game(number).position()) {
            if positions.len() == wanted || repeats == MOST_REPEATS {
                break;
            } else if known.insert(position.clone()) {
                positions.push(position);
                repeats = 0;
            } else {
                repeats += 1;
            }
        }
        positions
    }

    fn position_of_game(&self, number: u64) -> AnyState {
        let mut rng = generator(self.seed, number);
        let game = self.board.game();
        let start =
            if self.is_usual { game.random_start(&mut rng) } else { self.board.state().clone() };
        let next = |state: &AnyState| {
            let next = state.after(&state.random_move(&mut rng)?).ok()?;
            next.outcome().is_none().then_some(next)
        };
        let mut states: Vec<_> =
            std::iter::successors(Some(start), next).take(MOST_PLIES).collect();
        // Steps of the golden ratio spread even a few positions over all parts of the game.
        let share = (0.2 + 0.618 * number as f64).fract();
        states.swap_remove((share * states.len() as f64) as usize)
    }

    /// The counts are those of the text, which may say less than the game that led to it.
    fn line(&self, position: &str) -> Result<String, Error> {
        let (board, mut line) = (self.board.at(position)?, position.to_owned());
        for depth in 1..=self.depth.unwrap_or(USUAL_MOST_DEPTH).max(1) {
            let leaves = Perft::new().depth(depth).with_counter(&board, self.counter)?.nodes;
            line += &format!(" ;D{depth} {leaves}");
            if leaves == 0 || self.depth.is_none() && leaves >= ENOUGH_LEAVES {
                break;
            }
        }
        Ok(line)
    }
}
