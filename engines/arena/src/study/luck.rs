//! How much of a result the dice explain.
//!
//! A roll's luck is the value of what fell, less the mean value of all that could have. That is
//! nothing on average however poor the values are, so skill cannot pass for luck. Poor values only
//! hide some of it.

use plywood_core::{EngineOptions, Error, InputError, Limits, Request, Seat, Signals, Turn};
use plywood_view::{AnyEngine, AnyGame, AnyState};
use rayon::prelude::*;

use super::Finding;
use crate::played::{Ending, PlayedGame};
use crate::stats::{Figure, Z_95};

/// Fewer games give no correlation worth telling.
const LEAST_GAMES: usize = 10;

/// The squared correlation of the first side's luck with its result. None in a game without dice.
pub fn share(
    game: &AnyGame,
    finding: &Finding,
    signals: &Signals,
) -> Result<Option<Figure>, Error> {
    let mut options = EngineOptions::default();
    options.hash_mib = 1;
    let of_game = |(played, result): (&PlayedGame, f64)| {
        let rolls = rolls(game, played)?;
        if rolls.is_empty() {
            return Ok((0.0, result));
        }
        // All rolls together get as many nodes as the moves had.
        let outcomes: usize = rolls.iter().map(|(state, _)| state.count_moves()).sum();
        let nodes = finding.nodes
            * f64::min(1.0, (played.moves.len() - rolls.len()) as f64 / outcomes as f64);
        let request = Request::new(Limits::nodes(nodes.ceil() as u64), signals);
        let mut judge = Judge { game, engine: game.engine(&options)?, request };
        let lucks = rolls.iter().map(|(state, roll)| judge.luck(state, roll));
        Ok((lucks.sum::<Result<f64, _>>()?, result))
    };
    let games: Vec<_> =
        finding.whole_games().zip(finding.sample.iter().map(|it| it.shares[0])).collect();
    let pairs = games.into_par_iter().map(of_game).collect::<Result<Vec<_>, Error>>()?;
    Ok(explained(&pairs))
}

/// Each position in which chance moved, and its move.
fn rolls<'a>(
    game: &AnyGame,
    played: &'a PlayedGame,
) -> Result<Vec<(AnyState, &'a str)>, InputError> {
    let (mut state, mut rolls) = (game.read_position(&played.start, &mut Vec::new())?, Vec::new());
    for mv in &played.moves {
        if state.turn() == Turn::Chance {
            rolls.push((state.clone(), mv.as_str()));
        }
        state.play(mv)?;
    }
    Ok(rolls)
}

struct Judge<'a> {
    game: &'a AnyGame,
    engine: AnyEngine,
    request: Request<'a, String>,
}

impl Judge<'_> {
    fn luck(&mut self, state: &AnyState, roll: &str) -> Result<f64, InputError> {
        let (mut sum, mut weights, mut fallen) = (0.0, 0.0, 0.0);
        for (mv, weight) in state.weighted_moves() {
            let Some(value) = self.value(&state.after(&mv)?)? else { return Ok(0.0) };
            (sum, weights) = (sum + value * f64::from(weight), weights + f64::from(weight));
            if mv == roll {
                fallen = value;
            }
        }
        Ok(fallen - sum / weights)
    }

    /// The share of the win that the first side can expect, unless chance moves again.
    fn value(&mut self, state: &AnyState) -> Result<Option<f64>, InputError> {
        let game = self.game;
        if let Some(outcome) = state.outcome() {
            let sides: Vec<_> =
                (0..game.seats().len()).map(|seat| game.side(Seat(seat as u8))).collect();
            return Ok(Some(Ending::from(outcome).share_of_side(&sides, 0)));
        }
        let Turn::Player(seat) = state.turn() else { return Ok(None) };
        let report = self.engine.search(state, &self.request, None)?;
        let own = report.lines.first().map(|line| game.expectation(state, line.score));
        let rivals = (game.count_sides() - 1) as f64;
        Ok(own.map(|own| if game.side(seat) == 0 { own } else { (1.0 - own) / rivals }))
    }
}

/// The squared correlation. Its error is the wider half of Fisher's interval.
fn explained(pairs: &[(f64, f64)]) -> Option<Figure> {
    let count = pairs.len() as f64;
    let mean =
        |of: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / count;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let spreads = mean(&|x, _| (x - mean_x).powi(2)) * mean(&|_, y| (y - mean_y).powi(2));
    let correlation = (mean(&|x, y| (x - mean_x) * (y - mean_y)) / spreads.sqrt()).clamp(0.0, 1.0);
    let (value, reach) = (correlation.powi(2), Z_95 / (count - 3.0).sqrt());
    let [low, high] =
        [-reach, reach].map(|step| (correlation.atanh() + step).tanh().max(0.0).powi(2));
    let error = Some(f64::max(value - low, high - value));
    (pairs.len() >= LEAST_GAMES && spreads > 0.0).then_some(Figure { value, error })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_is_that_of_the_variance() {
        // The result is the luck, and as much again that has nothing to do with it.
        let pairs = [(1.0, 2.0), (1.0, 0.0), (-1.0, 0.0), (-1.0, -2.0)].repeat(25);
        let Figure { value, error } = explained(&pairs).unwrap();
        assert!(
            (value - 0.5).abs() < 1e-9 && (error.unwrap() - 0.148).abs() < 0.005,
            "{value} {error:?}"
        );
        assert_eq!(explained(&[(0.0, 1.0), (0.0, 0.0)].repeat(25)), None);
    }
}
