//! Games of all sizes and on all terms, whose positions become samples.

use std::sync::Arc;

use plywood_core::random::Generator;
use plywood_core::{
    EngineOptions, History, InputError, Limits, Position as _, Request, Search, Signals,
};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::sample::Sample;
use crate::net::{Judge, Net, Opinion};
use crate::rules::point::{MAX_SIZE, SYMMETRIES};
use crate::rules::recent::RECENT_MOVES;
use crate::{Move, Position, Rules, engine};

/// The share of the games with a handicap, and with a komi far from the usual.
const HANDICAPS: f64 = 0.1;
const ODD_KOMIS: f64 = 0.15;

/// The share of the moves that are any legal one, so that a net also knows what to do after those.
const RANDOM_MOVES: f64 = 0.015;

/// In most games, a side with more than this share of the win is careless in so many of its moves.
/// That keeps the game close, and close positions teach the most.
const CLOSE_GAMES: f64 = 0.75;
const FAR_AHEAD: f32 = 0.8;
const CARELESS_MOVES: f64 = 0.3;
const CARELESSNESS: f32 = 2.5;

/// The share of the positions that are shown without the last moves, as one that was set up is.
const WITHOUT_PAST: f64 = 0.06;

const SEARCHED_LINES: usize = 8;

pub struct Player {
    judge: Judge,
    /// Without a search, the labels are the judge's opinions.
    search: Option<(Box<dyn Search<Position>>, u64)>,
}

impl Player {
    pub fn at_a_glance(teacher: &Arc<Net>) -> Self {
        Self { judge: Judge::new(Arc::clone(teacher)), search: None }
    }

    /// Its labels are the visits of its searches, and the end of each game.
    pub fn searching(net: &Arc<Net>, nodes: u64, seed: u64) -> Result<Self, InputError> {
        let mut options = EngineOptions::default();
        options.seed = seed;
        Ok(Self {
            search: Some((Box::new(engine::with_net(net, &options)?), nodes)),
            ..Self::at_a_glance(net)
        })
    }

    pub fn play(&mut self, rng: &mut Generator, samples: &mut Vec<Sample>) {
        let (mut position, is_close, mut seen) =
            (start(rng), rng.random_bool(CLOSE_GAMES), Vec::new());
        while !position.is_over() && seen.len() < 2 * position.board.area() {
            let mut shown = position.clone();
            if rng.random_bool(WITHOUT_PAST) {
                shown.recent = [None; RECENT_MOVES];
            }
            let features = self.judge.features(&shown);
            let mut opinion =
                self.judge.opinion_of(&shown, &features, rng.random_range(0..SYMMETRIES));
            self.deepen(&position, &mut opinion);
            let is_careless =
                is_close && opinion.win > FAR_AHEAD && rng.random_bool(CARELESS_MOVES);
            let power = if rng.random_bool(RANDOM_MOVES) {
                0.0
            } else if is_careless {
                1.0 / CARELESSNESS
            } else {
                1.0
            };
            let mv = opinion
                .priors
                .choose_weighted(rng, |prior| prior.1.powf(power))
                .map_or(Move::Pass, |prior| prior.0);
            seen.push((features, position.mover, opinion));
            position.play(mv);
        }
        let ending = self.search.is_some().then(|| ending(&position, &mut self.judge));
        for (features, mover, mut opinion) in seen {
            if let Some((lead, owners)) = &ending {
                let sign = mover.sign() as f32;
                (opinion.lead, opinion.owners) =
                    (sign * lead, owners.iter().map(|owner| sign * owner).collect());
                opinion.win = if *lead == 0.0 { 0.5 } else { (opinion.lead > 0.0).into() };
            }
            samples.push(Sample::new(features, position.size(), &opinion));
        }
    }

    /// Puts the shares of a search's visits in the place of the priors.
    fn deepen(&mut self, position: &Position, opinion: &mut Opinion) {
        let (Some((search, nodes)), signals) = (&mut self.search, Signals::new()) else { return };
        let mut request = Request::new(Limits::nodes(*nodes), &signals);
        request.lines = SEARCHED_LINES;
        let lines = search.search(&History::new(position.clone()), &request, &mut |_| {}).lines;
        let visits = |mv| {
            lines
                .iter()
                .find(|line| line.pv[0] == mv)
                .and_then(|line| line.support)
                .map_or(0, |it| it.visits)
        };
        let total: u32 = opinion.priors.iter().map(|prior| visits(prior.0)).sum();
        opinion
            .priors
            .iter_mut()
            .for_each(|(mv, prior)| *prior = visits(*mv) as f32 / total as f32);
    }
}

/// Black's lead, and Black's share of each point.
fn ending(position: &Position, judge: &mut Judge) -> (f32, Vec<f32>) {
    let dead = if position.rules().counts_territory() {
        position.dead_stones_by(judge, 2)
    } else {
        Vec::new()
    };
    let mut owners = vec![0.0; position.board.area()];
    position
        .board
        .without(&dead)
        .visit_area(|point, owner| owners[point.index(position.size())] = owner.sign() as f32);
    (position.lead_without(&dead) as f32, owners)
}

/// Games on 9x9 are short, so that it takes most of them to give two in five of the positions.
fn start(rng: &mut Generator) -> Position {
    let often = |size: &u8| match size {
        9 => 60,
        19 => 12,
        13 => 6,
        5..=8 => 2,
        _ => 1,
    };
    let size = *Vec::from_iter(2..=MAX_SIZE)
        .choose_weighted(rng, often)
        .expect("the weights are positive");
    let others = [Rules::Aga, Rules::NewZealand, Rules::TrompTaylor];
    let rules = match rng.random_range(0..4) {
        0 => Rules::Japanese,
        1 => others[rng.random_range(0..others.len())],
        _ => Rules::Chinese,
    };
    let spread = if rng.random_bool(ODD_KOMIS) { 3 * i32::from(size) } else { 2 };
    let komi = 7.0 + f64::from(rng.random_range(-spread..=spread)) / 2.0;
    let empty =
        Position::new(size, komi).expect("the size and the komi are in range").with_rules(rules);
    let stones = if rng.random_bool(HANDICAPS) {
        rng.random_range(1..=usize::from(size / 2))
    } else {
        return empty;
    };
    // Half of those games are made fair again, by about 13 points a stone.
    let komi = if rng.random() { 0.5 } else { komi + 13.0 * (stones - 1) as f64 };
    let empty = empty.with_komi(komi).expect("the komi is in range");
    empty
        .free_handicap_points(stones)
        .and_then(|points| empty.with_handicap(&points).ok())
        .unwrap_or(empty)
}
