//! The engine: a net guides the shared tree search. A node, in limits and reports, is one playout.

mod constants;
mod dead;
mod priors;

use std::sync::Arc;

use plywood_core::random::mix;
use plywood_core::{EngineOptions, History, InputError, Insights, Position as _, Score, Seat};
use plywood_search::mcts::{Branch, Guide, Manner, Mcts, Priors, Worth};

use crate::insights::{ExpectedScore, Owners};
use crate::net::{Judge, Net, Opinion};
use crate::rules::point::{Colour, SYMMETRIES};
use crate::{Move, Position};
pub use constants::Constants;

const NET_OPTION: &str = "EvalFile";

/// A clock is spread over a horizon that suits chess. Go has a move to come for every few empty points.
const EMPTY_POINTS_AT_USUAL_PACE: f64 = 70.0;

/// Below the root, a move that is less likely is never tried.
const LEAST_PRIOR: f32 = 0.001;

/// It captures dead stones before it passes, unless that seems to cost more than this of its utility.
const PRICE_OF_CLEANING_UP: f32 = 0.08;

pub fn new(options: &EngineOptions) -> Result<Mcts<Position, NetGuide>, InputError> {
    options.check_names_beside(&[NET_OPTION], &Constants::USUAL.list())?;
    let net =
        options.read_weights(NET_OPTION, Net::from_bytes)?.map_or_else(Net::built_in, Arc::new);
    with_net(&net, options)
}

pub fn with_net(
    net: &Arc<Net>,
    options: &EngineOptions,
) -> Result<Mcts<Position, NetGuide>, InputError> {
    let constants = Constants::USUAL.with(options)?;
    let guide = || NetGuide {
        judge: Judge::new(Arc::clone(net)),
        constants,
        seed: 0,
        owners: Vec::new(),
        looks: 0,
        captures: Vec::new(),
    };
    Mcts::new(guide, options)
}

pub struct NetGuide {
    judge: Judge,
    constants: Constants,
    /// It picks the symmetry in which each position is seen, which also varies the games.
    seed: u64,
    /// The sums of Black's shares of the points over the positions of this search, and their number.
    owners: Vec<f32>,
    looks: u64,
    /// The moves at the root that take dead stones off, if that is due.
    captures: Vec<Move>,
}

impl NetGuide {
    /// The net's opinion, set right where it does not know how our games end. It also gives the
    /// captures that are due before a pass.
    fn consider(&mut self, position: &Position) -> (Opinion, Vec<Move>) {
        let symmetry = (mix(position.key() ^ self.seed) % u64::from(SYMMETRIES)) as u8;
        let mut opinion = self.judge.opinion(position, symmetry);
        let sign = position.mover.sign() as f32;
        self.owners.resize(opinion.owners.len(), 0.0);
        self.owners.iter_mut().zip(&opinion.owners).for_each(|(sum, share)| *sum += sign * share);
        self.looks += 1;
        if position.rules().counts_territory() {
            return (opinion, Vec::new());
        }
        let captures = priors::capture_before_passing(position, &mut opinion);
        priors::end_if_better(position, &mut opinion);
        (opinion, captures)
    }
}

fn worth(Opinion { win, lead, .. }: &Opinion, mover: Colour) -> Worth {
    let mut worth = Worth { lead: mover.sign() as f32 * lead, ..Worth::default() };
    (worth.shares[mover as usize], worth.shares[!mover as usize]) = (*win, 1.0 - win);
    worth
}

fn rounded(number: f32, steps: f64) -> f64 {
    (f64::from(number) * steps).round() / steps + 0.0
}

impl Guide<Position> for NetGuide {
    const PLAYOUTS_A_PLY: u64 = 16;

    fn judge(
        &mut self,
        position: &Position,
        _: &mut Vec<u64>,
        priors: &mut Priors<Position>,
    ) -> Worth {
        let (opinion, _) = self.consider(position);
        priors.extend(opinion.priors.iter().filter(|prior| prior.1 >= LEAST_PRIOR));
        worth(&opinion, position.mover)
    }

    fn begin(
        &mut self,
        root: &History<Position>,
        moves: &[Move],
        priors: &mut Priors<Position>,
    ) -> (Worth, Manner) {
        let (position, opinion);
        (position, self.owners, self.looks) = (root.position(), Vec::new(), 0);
        (opinion, self.captures) = self.consider(position);
        priors.extend(opinion.priors.iter().filter(|prior| moves.contains(&prior.0)));
        if priors.len() == opinion.priors.len() {
            priors::merge_twins(position, priors);
        }
        let total: f32 = priors.iter().map(|prior| prior.1).sum();
        priors.iter_mut().for_each(|prior| prior.1 /= total);

        let Constants { exploration, doubt, caution, greed, large_gain } = self.constants;
        let [exploration, doubt, caution, greed, large_gain] =
            [exploration, doubt, caution, greed, large_gain]
                .map(|thousandths| thousandths as f32 / 1000.0);
        let worth = worth(&opinion, position.mover);
        let manner = Manner {
            exploration,
            doubt,
            caution,
            greed,
            // So a side that is far ahead or behind, as with a handicap, still plays for points.
            expected_lead: worth.lead,
            large_gain: large_gain * f32::from(position.size()),
            pace: (EMPTY_POINTS_AT_USUAL_PACE / position.board.empties().len() as f64).min(1.0),
        };
        (worth, manner)
    }

    fn ending(&mut self, position: &Position, earlier: &[u64]) -> Option<Worth> {
        if !position.is_over() {
            return position.outcome(earlier).map(|draw| Worth::of(&draw));
        }
        let counts_territory = position.rules().counts_territory();
        let dead =
            if counts_territory { position.dead_stones_by(&mut self.judge, 2) } else { Vec::new() };
        Some(Worth {
            lead: position.lead_without(&dead) as f32,
            ..Worth::of(&position.result_without(&dead))
        })
    }

    fn key(&self, position: &Position) -> u64 {
        let game = u64::from(position.size()) << 8 | position.rules() as u64;
        position.key() ^ mix(mix(game) ^ position.terms.for_white().to_bits())
    }

    fn score(&self, worth: &Worth, seat: Seat) -> Score {
        let lead = if seat == Colour::Black.seat() { worth.lead } else { -worth.lead };
        Score::Lead {
            win_rate: rounded(worth.shares[seat.index()], 1e4),
            lead: rounded(lead, 10.0),
        }
    }

    fn conclude(&self, root: &Position, branches: &mut [Branch<Move>]) -> Insights {
        let mut insights = Insights::default();
        let Some(&best) = branches.first() else { return insights };
        let cleans_up = |it: &Branch<Move>| {
            self.captures.contains(&it.mv) && it.utility > best.utility - PRICE_OF_CLEANING_UP
        };
        if let Some(place) = branches.iter().position(cleans_up).filter(|_| best.mv == Move::Pass) {
            branches[..=place].rotate_right(1);
        }
        let points = rounded(root.mover.sign() as f32 * branches[0].worth.lead, 10.0);
        insights.set(ExpectedScore { points, mover: root.mover });
        let row =
            |sums: &[f32]| sums.iter().map(|sum| rounded(sum / self.looks as f32, 100.0)).collect();
        insights.set(Owners(self.owners.chunks(root.size().into()).map(row).collect()));
        insights
    }

    fn reset(&mut self, seed: u64, _: u64) {
        self.seed = mix(seed);
    }
}
