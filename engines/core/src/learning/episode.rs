//! One game, played by actions. Chance moves by itself.

use std::ops::Range;

use super::{Encoded, Layout, fill};
use crate::random::{Generator, random_move};
use crate::{History, Outcome, Seat, Turn};

/// A game in progress, as a learner sees it.
///
/// After the game's own planes comes one that is filled with the observer's seat, and one that is 1
/// if it is to move. A [stepwise](Layout::is_stepwise) game has further planes, with a byte for each
/// action: its place, from 1, in the move that is under way. Its last action ends a move that could
/// go on, or passes.
pub trait Episode: Send + Sync {
    /// The sizes of its masks and observations.
    fn layout(&self) -> Layout;

    /// The seat to move.
    fn seat(&self) -> Seat;

    /// How the game has ended, if it has. Then no action is legal.
    fn outcome(&self) -> Option<&Outcome>;

    /// The legal actions, in no special order. One may be listed more than once.
    fn actions(&self) -> &[u16];

    /// Whether an action is among them.
    fn allows(&self, action: u16) -> bool {
        self.actions().contains(&action)
    }

    /// Sets the bytes of the legal actions to 1.
    fn mark_actions(&self, mask: &mut [u8]) {
        self.actions().iter().for_each(|&action| mask[usize::from(action)] = 1);
    }

    /// Writes what a seat sees.
    fn observe(&self, seat: Seat, out: &mut [u8]);

    /// Takes a legal action.
    fn step(&mut self, action: u16, rng: &mut Generator);

    /// The moves that players have finished.
    fn plies(&self) -> usize;

    /// The first position, and all moves from there, as text.
    fn past(&self) -> (String, Vec<String>);
}

/// An episode that begins after up to so many random moves from `start`, none of which ends
/// the game. There is none if the game is over there.
pub fn episode<P: Encoded>(
    start: &P,
    random_plies: usize,
    rng: &mut Generator,
) -> Option<Box<dyn Episode>> {
    let mut start = start.clone();
    for _ in 0..random_plies {
        match random_move(&start, rng).map(|mv| start.after(mv)) {
            Some(next) if next.outcome(&[]).is_none() => start = next,
            _ => break,
        }
    }
    if start.outcome(&[]).is_some() {
        return None;
    }
    let mut playing = Playing {
        own: start.layout(),
        history: History::new(start),
        outcome: None,
        plies: 0,
        moves: Vec::new(),
        spellings: Vec::new(),
        rests: Vec::new(),
        entered: Vec::new(),
        actions: Vec::new(),
    };
    playing.await_player(rng);
    Some(Box::new(playing))
}

struct Playing<P: Encoded> {
    /// The game's own layout.
    own: Layout,
    history: History<P>,
    outcome: Option<Outcome>,
    plies: usize,
    entered: Vec<u16>,
    /// The legal moves that begin with `entered`, and the next action of each.
    moves: Vec<P::Move>,
    actions: Vec<u16>,
    /// In a stepwise game: the actions of all legal moves, and those that each of `moves` has left.
    spellings: Vec<u16>,
    rests: Vec<Range<usize>>,
}

impl<P: Encoded> Playing<P> {
    fn await_player(&mut self, rng: &mut Generator) {
        self.outcome = self.history.outcome();
        while self.outcome.is_none()
            && self.history.position().turn() == Turn::Chance
            && let Some(mv) = random_move(self.history.position(), rng)
        {
            self.history.play(mv);
            self.outcome = self.history.outcome();
        }
        let Self { own, history, entered, moves, actions, spellings, rests, .. } = self;
        let (own, position) = (*own, history.position());
        entered.clear();
        moves.clear();
        if self.outcome.is_none() {
            moves.extend_from_slice(&position.moves());
        }
        if !own.is_stepwise {
            actions.resize(moves.len(), 0);
            for (action, &mv) in actions.iter_mut().zip(&*moves) {
                position.spell(mv, own, |only| *action = only as u16);
            }
            return;
        }
        spellings.clear();
        rests.clear();
        for &mv in &*moves {
            let first = spellings.len();
            position.spell(mv, own, |action| spellings.push(action as u16));
            rests.push(first..spellings.len());
        }
        self.list_next_actions();
    }

    fn list_next_actions(&mut self) {
        let end = self.own.actions as u16;
        let next = |rest: &Range<usize>| *self.spellings[rest.clone()].first().unwrap_or(&end);
        self.actions.clear();
        self.actions.extend(self.rests.iter().map(next));
    }

    /// The move that an action completes, if it leaves no more choice.
    fn narrow(&mut self, action: u16) -> Option<P::Move> {
        let first = self.actions.iter().position(|&next| next == action)?;
        if !self.own.is_stepwise || usize::from(action) == self.own.actions {
            return Some(self.moves[first]);
        }
        let [mut of_moves, mut of_rests] = [self.actions.iter(), self.actions.iter()];
        self.moves.retain(|_| of_moves.next() == Some(&action));
        self.rests.retain(|_| of_rests.next() == Some(&action));
        self.rests.iter_mut().for_each(|rest| rest.start += 1);
        self.entered.push(action);
        self.list_next_actions();
        matches!(&self.rests[..], [rest] if rest.is_empty()).then(|| self.moves[0])
    }
}

impl<P: Encoded> Episode for Playing<P> {
    fn layout(&self) -> Layout {
        let Layout { actions, shape: [planes, rows, columns], is_stepwise } = self.own;
        let of_entered = if is_stepwise { actions.div_ceil(rows * columns) } else { 0 };
        let shape = [planes + 2 + of_entered, rows, columns];
        Layout { actions: actions + usize::from(is_stepwise), shape, is_stepwise }
    }

    fn seat(&self) -> Seat {
        match self.history.position().turn() {
            Turn::Player(seat) => seat,
            Turn::Chance => Seat(0),
        }
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    fn actions(&self) -> &[u16] {
        &self.actions
    }

    fn observe(&self, seat: Seat, out: &mut [u8]) {
        out.fill(0);
        let (own, added) = out.split_at_mut(self.own.bytes());
        self.history.position().observe(seat, self.own, own);
        fill(self.own, added, [seat.0.into(), (seat == self.seat()).into()]);
        for (place, &action) in (1..).zip(&self.entered) {
            added[2 * self.own.cells() + usize::from(action)] = place;
        }
    }

    fn step(&mut self, action: u16, rng: &mut Generator) {
        if let Some(mv) = self.narrow(action) {
            self.history.play(mv);
            self.plies += 1;
            self.await_player(rng);
        }
    }

    fn plies(&self) -> usize {
        self.plies
    }

    fn past(&self) -> (String, Vec<String>) {
        let (start, moves) = self.history.past();
        (start.write_position(), start.write_line(moves))
    }
}
