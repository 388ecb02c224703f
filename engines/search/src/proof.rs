//! From what tables forecast to what holds under the rules in force.
//!
//! Tables know neither repetition nor counts of plies. Those can delay a win or turn it into a
//! draw, and do nothing else. So a draw needs no proof, and neither does a win that is over before
//! either rule can matter. For the rest, a search follows only moves that the tables still call won.
//!
//! The quickest win never visits a position twice, since its counts were no worse the first time.
//! It can therefore repeat only what the game has already had twice, and a value depends on the
//! position and its counts but not on the way there.

use std::cmp::Reverse;
use std::collections::HashMap;

use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Counts, History, Position, Turn};

/// The positions that a proof may open when an answer is wanted at once: about a second's work.
pub const QUICK: u64 = 300_000;
/// The same for a proof that is waited for. It then needs half a GiB.
pub const THOROUGH: u64 = 12_000_000;

/// The warning of an engine whose proof was not finished.
pub const UNPROVEN: &str = "the tables choose the move, but repetition or a count of plies may draw \
    the game, so the score is the search's";

/// With no count to end them, lines could circle until the stack is full.
const LONGEST_LINE: u32 = 1000;
/// Wins that are delayed by so many plies are looked for before asking whether there is any.
const SHORT_DELAY: u16 = 16;
const OPENED_PER_CHECK: u64 = 32;

/// What tables say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The result, and the fewest plies that it can take.
    pub value: Exact,
    /// The plies that it may take beyond those, if the tables round.
    pub slack: u16,
}

impl From<Exact> for Forecast {
    fn from(value: Exact) -> Self {
        Self { value, slack: 0 }
    }
}

/// The way to look a position up.
pub type Tables<'a, P> = &'a dyn Fn(&P) -> Result<Forecast, Unsolved>;

/// The plies that a winner has: in all, and under each count. With more of each it is no worse off.
#[derive(Clone, Copy)]
struct Room([u16; 3]);

impl Room {
    fn covers(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own >= other)
    }
}

/// The last room in which a position was won, and the last in which it was not.
#[derive(Clone, Copy, Default)]
struct Known {
    enough: Option<Room>,
    too_little: Option<Room>,
}

/// A position, and what the rules or else the tables say of it.
struct Node<P> {
    position: P,
    forecast: Forecast,
    ply: u32,
}

/// Proves the values of the moves of one position.
pub struct Prover<'a, P> {
    root: &'a P,
    tables: Tables<'a, P>,
    /// The keys whose next occurrence draws.
    repeated: Vec<u64>,
    /// For each seat, the fewest plies in which it wins any of those positions.
    nearest_repeat: [u16; 2],
    known: HashMap<u64, Known>,
    /// The positions that may still be opened.
    effort: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a, P: Position> Prover<'a, P> {
    /// A prover that gives up after opening `effort` positions, or once it `must_stop`.
    pub fn new(
        history: &'a History<P>,
        tables: Tables<'a, P>,
        effort: u64,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let mut nearest_repeat = [Counts::ENDLESS; 2];
        for position in history.repeated_positions() {
            match tables(&position).map(|forecast| winner(&position, forecast.value)) {
                Ok(Some((seat, plies))) => nearest_repeat[seat] = nearest_repeat[seat].min(plies),
                Ok(None) => {}
                Err(_) => nearest_repeat = [0; 2],
            }
        }
        let (root, repeated, known) = (history.position(), history.repeated_keys(), HashMap::new());
        Self { root, tables, repeated, nearest_repeat, known, effort, must_stop }
    }

    /// The value of a move by the tables alone, unless it ends the game.
    pub fn forecast(&self, mv: P::Move) -> Result<Exact, Unsolved> {
        Ok(self.node(self.root.after(mv), 1)?.forecast.value.before())
    }

    /// Whether the win or loss that is forecast for a move comes, however late.
    pub fn comes_at_all(&mut self, mv: P::Move) -> Result<bool, Unsolved> {
        self.is_decided(&self.node(self.root.after(mv), 1)?, Counts::ENDLESS)
    }

    /// The value of a move under the rules in force.
    pub fn value(&mut self, mv: P::Move) -> Result<Exact, Unsolved> {
        let node = self.node(self.root.after(mv), 1)?;
        let Some(fewest) = node.forecast.value.plies() else { return Ok(Exact::Draw) };
        // The winner moves last, so a delay is an even number of plies.
        let (mut least, mut delay) = (0, 0);
        while !self.is_decided(&node, fewest + delay)? {
            if delay == SHORT_DELAY && !self.is_decided(&node, Counts::ENDLESS)? {
                return Ok(Exact::Draw);
            }
            (least, delay) = (delay + 2, (2 * delay).max(2));
        }
        while least < delay {
            let middle = least.midpoint(delay) & !1;
            if self.is_decided(&node, fewest + middle)? {
                delay = middle;
            } else {
                least = middle + 2;
            }
        }
        let plies = fewest + delay + 1;
        Ok(if node.forecast.value < Exact::Draw { Exact::Win(plies) } else { Exact::Loss(plies) })
    }

    /// A move of this proven `value`, and the best play after it, as far as the effort lasts.
    pub fn best_play(&mut self, mv: P::Move, value: Exact) -> Vec<P::Move> {
        let (mut line, mut position) = (vec![mv], self.root.after(mv));
        for left in (0..value.plies().unwrap_or(0).saturating_sub(1)).rev() {
            let Ok(Some(next)) = self.best_move(&position, line.len() as u32, left) else { break };
            line.push(next);
            position.play(next);
        }
        line
    }

    /// A move after which the game lasts just `left` plies, and which the mover has no better than.
    fn best_move(&mut self, from: &P, ply: u32, left: u16) -> Result<Option<P::Move>, Unsolved> {
        for &mv in from.moves().iter() {
            let next = self.node(from.after(mv), ply + 1)?;
            let is_best = if left.is_multiple_of(2) {
                next.forecast.value < Exact::Draw && self.is_decided(&next, left)?
            } else {
                left == 1 || !self.is_decided(&next, left - 2)?
            };
            if is_best {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn node(&self, position: P, ply: u32) -> Result<Node<P>, Unsolved> {
        let forecast = match position.outcome(&[]) {
            Some(outcome) => Exact::of_outcome(&position, &outcome).into(),
            None if self.repeated.contains(&position.key()) => Exact::Draw.into(),
            None => (self.tables)(&position)?,
        };
        Ok(Node { position, forecast, ply })
    }

    /// Whether the side that is forecast to win does so within `plies`.
    fn is_decided(&mut self, node: &Node<P>, plies: u16) -> Result<bool, Unsolved> {
        Ok(self.find_win(node, plies)?.is_some())
    }

    /// The length of some way in which it does.
    fn find_win(&mut self, node: &Node<P>, plies: u16) -> Result<Option<u16>, Unsolved> {
        let Node { position, forecast, ply } = node;
        let in_time = winner(position, forecast.value).filter(|&(_, fewest)| fewest <= plies);
        let Some((seat, fewest)) = in_time else { return Ok(None) };
        let (most, counts) = (fewest + forecast.slack, position.counts());
        // The tables' own way leads only through positions that are won sooner.
        let may_repeat = counts.reversible > *ply && self.nearest_repeat[seat] < most;
        if most <= plies.min(counts.safe) && !may_repeat {
            return Ok(Some(most));
        }
        let (key, room) = (position.key(), Room([plies, counts.left[0], counts.left[1]]));
        match self.known.get(&key) {
            Some(&Known { enough: Some(less), .. }) if room.covers(less) => {
                return Ok(Some(less.0[0]));
            }
            Some(&Known { too_little: Some(more), .. }) if more.covers(room) => return Ok(None),
            _ => {}
        }
        let found = self.find_win_by_moves(node, plies)?;
        let known = self.known.entry(key).or_default();
        match found {
            // No count needs more plies than the whole win takes.
            Some(length) => known.enough = Some(Room(room.0.map(|left| left.min(length)))),
            None => known.too_little = Some(room),
        }
        Ok(found)
    }

    fn find_win_by_moves(&mut self, node: &Node<P>, plies: u16) -> Result<Option<u16>, Unsolved> {
        let left = if plies == Counts::ENDLESS { plies } else { plies - 1 };
        let (mover_wins, mut longest) = (node.forecast.value > Exact::Draw, None);
        for next in self.open(node)? {
            let keeps_result = (next.forecast.value < Exact::Draw) == mover_wins;
            let found = if keeps_result { self.find_win(&next, left)? } else { None };
            longest = longest.max(found.map(|length| length + 1));
            // The winner needs one move that works, and the loser one that does not.
            if found.is_some() == mover_wins {
                return Ok(found.and(longest));
            }
        }
        Ok(longest)
    }

    /// What the moves lead to, the mover's best first. Its lists stay out of the recursion's frames.
    #[inline(never)]
    fn open(&mut self, Node { position, ply, .. }: &Node<P>) -> Result<Vec<Node<P>>, Unsolved> {
        self.effort = self.effort.saturating_sub(1);
        if self.effort.is_multiple_of(OPENED_PER_CHECK) && (self.must_stop)() {
            self.effort = 0;
        }
        if self.effort == 0 || *ply > LONGEST_LINE {
            return Err(Unsolved::Unfinished);
        }
        let moves = position.moves();
        let nodes = moves.iter().map(|&mv| self.node(position.after(mv), ply + 1));
        let mut nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        nodes.sort_by_key(|next| next.forecast.value);
        Ok(nodes)
    }
}

/// The seat that wins a position of this value, and in how many plies.
fn winner(position: &impl Position, value: Exact) -> Option<(usize, u16)> {
    let Turn::Player(mover) = position.turn() else { return None };
    Some((mover.index() ^ usize::from(value < Exact::Draw), value.plies()?))
}

/// A move with its value, as far as that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valued<M> {
    /// The move.
    pub mv: M,
    /// Its value, or without a proof the forecast.
    pub value: Exact,
    /// Whether the value holds under the rules in force. If not, it may come later, or be a draw.
    pub is_proven: bool,
}

impl<M> Valued<M> {
    /// The most that the move can be worth.
    pub fn at_best(&self) -> Exact {
        if self.is_proven { self.value } else { self.value.max(Exact::Draw) }
    }

    /// Sorts the better move first: a sure win before a likely one, and a likely loss before a sure one.
    pub fn preference(&self) -> impl Ord + use<M> {
        let result = self.value.cmp(&Exact::Draw) as i8;
        Reverse((result * (1 + i8::from(self.is_proven)), self.value))
    }
}

/// Values the moves that have these forecasts, by `prove`, until the `wanted` best are known.
/// They come back in the order of [`preference`](Valued::preference).
pub fn rank<M: Copy>(
    forecasts: impl IntoIterator<Item = (M, Exact)>,
    wanted: usize,
    mut prove: impl FnMut(M, Exact) -> Result<Exact, Unsolved>,
) -> Result<Vec<Valued<M>>, Unsolved> {
    let unproven = |(mv, value)| Valued { mv, value, is_proven: value == Exact::Draw };
    let mut moves: Vec<_> = forecasts.into_iter().map(unproven).collect();
    moves.sort_by_key(|valued| Reverse(valued.value));
    for index in 0..moves.len() {
        let next = moves[index];
        let as_good = moves.iter().filter(|own| own.is_proven && own.value >= next.at_best());
        if !next.is_proven && as_good.count() < wanted {
            match prove(next.mv, next.value) {
                Ok(value) => moves[index] = Valued { value, is_proven: true, ..next },
                Err(Unsolved::Unfinished) => {}
                Err(cause) => return Err(cause),
            }
        }
    }
    moves.sort_by_key(Valued::preference);
    Ok(moves)
}
