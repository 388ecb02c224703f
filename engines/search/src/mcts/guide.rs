//! What a game tells the tree: how a position stands, and which moves look good.

use plywood_core::{History, Insights, MAX_SEATS, Outcome, Position, Score, Seat};

/// Judges the positions that one thread reaches.
pub trait Guide<P: Position>: Send {
    /// The tree has no even depth, so a limit of depth buys this many playouts a ply.
    const PLAYOUTS_A_PLY: u64;

    /// The worth of a position in which the game goes on. It lists the moves to try in `priors`, at
    /// least one, each with how likely it is to be the best. `earlier` has the keys of the positions
    /// before, and may be added to.
    fn judge(&mut self, position: &P, earlier: &mut Vec<u64>, priors: &mut Priors<P>) -> Worth;

    /// The same at the start of a search among `moves`, and how to steer that search.
    fn begin(
        &mut self,
        root: &History<P>,
        moves: &[P::Move],
        priors: &mut Priors<P>,
    ) -> (Worth, Manner);

    /// The worth of a position in which the game is over.
    fn ending(&mut self, position: &P, earlier: &[u64]) -> Option<Worth> {
        position.outcome(earlier).map(|outcome| Worth::of(&outcome))
    }

    /// The same for all positions that it takes for the same, in this search and in later ones.
    fn key(&self, position: &P) -> u64 {
        position.key()
    }

    /// A worth as a seat is told it.
    fn score(&self, worth: &Worth, seat: Seat) -> Score {
        Score::WinRate(worth.shares[seat.index()].into())
    }

    /// Has the last word on the order of the root's moves, and tells what else it has learnt.
    fn conclude(&self, _root: &P, _branches: &mut [Branch<P::Move>]) -> Insights {
        Insights::default()
    }

    /// Acts from now on like a new one with this seed, on the thread of this number.
    fn reset(&mut self, seed: u64, thread: u64);
}

/// Moves, each with how likely it is to be the best.
pub type Priors<P> = Vec<(<P as Position>::Move, f32)>;

/// How a game is expected to end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// Each seat's share of the win.
    pub shares: [f32; MAX_SEATS],
    /// The points by which the first seat is ahead of the second, in a game that counts them.
    pub lead: f32,
}

impl Worth {
    /// That of a game that has ended so.
    pub fn of(outcome: &Outcome) -> Self {
        let share = |seat| outcome.scores().get(seat).map_or(0.0, |&share| share as f32);
        Self { shares: std::array::from_fn(share), lead: 0.0 }
    }

    /// Moves it by `weight`, from 0 to 1, towards another.
    pub(super) fn approach(&mut self, other: &Self, weight: f32) {
        for (own, other) in self.shares.iter_mut().zip(other.shares) {
            *own += weight * (other - *own);
        }
        self.lead += weight * (other.lead - self.lead);
    }
}

/// The numbers that steer one search.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// The weight of a move's prior against what its playouts have found.
    pub exploration: f32,
    /// How much worse than its position an untried move is taken to be, once all others are tried.
    pub doubt: f32,
    /// What is taken off a move's utility after one playout, when the best is chosen.
    pub caution: f32,
    /// The part of a utility that is for the lead, and not for the win.
    pub greed: f32,
    /// The lead that earns half of that part.
    pub expected_lead: f32,
    /// With so many points more it earns most of it.
    pub large_gain: f32,
    /// The share of a clock's usual time for a move that it takes.
    pub pace: f64,
}

impl Manner {
    /// What a worth means to a seat, from 0 to 1.
    pub(super) fn utility(&self, worth: &Worth, seat: Seat) -> f32 {
        let gain = (worth.lead - self.expected_lead) / self.large_gain;
        let gain = if seat.index() == 0 { gain } else { -gain };
        let for_lead = 0.5 + 0.5 * gain / (1.0 + gain * gain).sqrt();
        (1.0 - self.greed) * worth.shares[seat.index()] + self.greed * for_lead
    }
}

/// One of the root's moves, and how it has fared.
#[derive(Clone, Copy, Debug)]
pub struct Branch<M> {
    /// The move.
    pub mv: M,
    /// The playouts that began with it.
    pub visits: u32,
    /// What they have found.
    pub worth: Worth,
    /// What that means to the mover, from 0 to 1.
    pub utility: f32,
    pub(super) prior: f32,
    /// By how much `utility` may be too high.
    pub(super) margin: f32,
}
